"""Answers, equations and grades as people and spreadsheets write them."""

import re
from decimal import Decimal
from fractions import Fraction

from solver.core.expression import Expression, post_order
from solver.core.numbers import bits
from solver.language.lexicon import HOW_MANY, ONE_TO_NINE
from solver.language.script import fold
from solver.language.units import MULTIPLIERS
from solver.papers.files.spreadsheet import undo_date
from solver.research.data.rows import read_answer, read_equation

_UNKNOWN = re.compile(r"^[x?]?\s*=\s*")
_SCIENTIFIC = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?e[-+]?[0-9]{1,2}")
_GROUPED = re.compile(r"(?<![0-9.,/])[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:\s[0-9]{3})+(?!/))(?![0-9,])")
_UNIT = r"[^\W\d_又分点半多余万亿千百十][^\W\d_半多余]{0,4}|千[^\W\d_]{1,3}|分[^\W\d_之]{0,3}"
_WITH_UNIT = re.compile(
    rf"(?:答:)?[$¥]?(?P<number>.*?[0-9%)])\s*\(?(?P<myriad>[万亿]?)(?:(?:{_UNIT})(?:/\w{{1,3}})?|°)?\)?。?"
)
_CLOCK = re.compile("[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9])?")
_REMAINDER = re.compile(r"(?:…+|\.{3,}|余)\s*[0-9].*")
_MOST_BITS = 1000
_GRADE = re.compile(rf"(?:grade|g|小学?)?\s*([0-9]{{1,2}}|[{ONE_TO_NINE}])(?:\.0)?(?:年级.?.?)?")


def answer_in(cell: str, text: str) -> Fraction | None:
    """`14`, `3/4`, `25%`, `1,200元`, or the quotient of `6……2`."""
    written = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), _UNKNOWN.sub("", fold(cell)))
    if _SCIENTIFIC.fullmatch(written):
        return Fraction(Decimal(written))
    written = undo_date(cell, "/") or _REMAINDER.sub("", written).strip()
    # 2024-03-04 is what a spreadsheet left of a fraction, and no subtraction.
    if re.match(r"[0-9]{1,4}([-/])[0-9]{1,2}\1[0-9]{1,4}\b", written):
        return None
    if _CLOCK.fullmatch(written) and "比" not in text:
        return None
    if (plain := _value(written.replace("_", " "))) is not None:
        return plain
    found = _WITH_UNIT.fullmatch(written)
    if found is None or (value := _value(found["number"])) is None:
        return None
    # To 多少万元, the answer 3万元 is 3.
    is_asked_in_myriads = re.search(rf"(?:{HOW_MANY}|\)|_)\s*{found['myriad']}", fold(text))
    return value * MULTIPLIERS[found["myriad"]] if found["myriad"] and not is_asked_in_myriads else value


def equation_in(cell: str) -> Expression | None:
    """`3*4`, `x=3*4` or `3×4＝12（元）`. An equation in an unknown is no list of steps, and gives None."""
    steps, *results = _UNKNOWN.sub("", fold(cell)).split("=")
    if any(answer_in(result.strip(), "") is None for result in results):
        return None
    equation = read_equation(steps.strip())
    return equation if equation and all(_is_writable(node.value) for node in post_order(equation)) else None


def grade_in(cell: str) -> int | None:
    found = _GRADE.fullmatch(fold(cell))
    if found is None:
        return None
    return int(found[1]) if found[1].isdigit() else ONE_TO_NINE.index(found[1]) + 1


def _value(written: str) -> Fraction | None:
    value = read_answer(written)
    return value if value is not None and _is_writable(value) else None


def _is_writable(value: Fraction) -> bool:
    return bits(value) <= _MOST_BITS
