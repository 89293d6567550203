"""Answers, equations and grades as people and spreadsheets write them."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Expression, post_order
from solver.core.messages import SuanshuError
from solver.core.numbers import bits
from solver.core.program import Program
from solver.language.answers import read_answers
from solver.language.folding import HAN
from solver.language.lexicon import BLANK, HOW_MANY, MULTIPLIERS, ONE_TO_NINE
from solver.language.script import fold
from solver.language.units import find_unit
from solver.models.formulation import UNKNOWNS
from solver.papers.files.spreadsheet import undo_date
from solver.papers.sheets import split_problem
from solver.research.data.formulations import read_formulation
from solver.research.data.rows import read_answer, read_equation

_UNKNOWN = re.compile(r"^[x?]?\s*=\s*")
_SCIENTIFIC = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?e[-+]?[0-9]{1,2}")
_GROUPED = re.compile(r"(?<![0-9.,/])[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+|(?:\s[0-9]{3})+(?!/))(?![0-9,])")
_UNIT = r"[^\W\d_又分点半多余万亿千百十][^\W\d_半多余]{0,4}|千[^\W\d_]{1,3}|分[^\W\d_之]{0,3}"
_WITH_UNIT = re.compile(
    rf"(?:答:)?[$¥]?(?P<number>.*?[0-9%)])\s*\(?(?P<myriad>[万亿]?)(?:(?:{_UNIT})(?:/\w{{1,3}})?|°)?\)?。?"
)
_CLOCK = re.compile("[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9])?")
# A decimal comma, or a date that a spreadsheet made of a fraction.
_DAMAGED = re.compile(r"[0-9]+,[0-9]+|[0-9]{1,4}([-/])[0-9]{1,2}\1[0-9]{1,4}\b.*")
_IMPLIED_TIMES = re.compile(r"(?<=[0-9)%])\s*(?=[xy])|(?<=[0-9])(?=\([^()]*[xy])")
_UNIT_AFTER_BLANK = re.compile(rf"{BLANK} ?({HAN}{{1,4}})")
_MOST_BITS = 1000
_GRADE = re.compile(rf"(?:grade|g|小学?)?\s*([0-9]{{1,2}}|[{ONE_TO_NINE}])(?:\.0)?(?:年级.?.?)?")


def answers_in(cell: str, text: str) -> tuple[Answer, ...]:
    """`14`, `6……2`, `3；4`, `√`, `16:15`, `B` or `小红`. Empty unless every part of the cell is an answer."""
    if (number := _number_in(cell, text)) is not None:
        return (Answer(value=number),)
    if _DAMAGED.fullmatch(fold(cell)):
        return answers_in(cell.replace("，", "；"), text) if "，" in cell else ()
    units = _UNIT_AFTER_BLANK.findall(fold(text))
    if units[1:] and (blanks := re.fullmatch("".join(rf"([0-9]+) ?{each}" for each in units), fold(cell))):
        cell = ";".join(blanks.groups())  # 2时15分 fills both blanks of （ ）时（ ）分.
    item, found = split_problem(text)[0], list[Answer]()
    for part in re.split("[;；]", cell):
        number = _number_in(part.strip(), text)
        # As text, so that no number is picked out of 20多 or 3和4.
        found += [Answer(value=number)] if number is not None else read_answers(part, item, "text")
    return tuple(found) if all(_is_an_answer(each, text) for each in found) else ()


def _is_an_answer(answer: Answer, text: str) -> bool:
    """Words are one only where the problem offers them, and letters where it has them."""
    if answer.choice or answer.kind not in ("text", "expression"):
        return answer.number is None or _is_writable(answer.number)
    written, folded = fold(answer.plain), fold(text)
    if answer.kind == "expression":
        return {letter for letter in written if letter.isalpha()} <= set(folded) and any(
            map(str.isalpha, written)
        )
    return written.isalpha() and (written in folded or find_unit(written) is not None)


def _number_in(cell: str, text: str) -> Fraction | None:
    """`14`, `3/4`, `25%` or `1,200元`."""
    written = _GROUPED.sub(lambda number: re.sub(r"\D", "", number[0]), _UNKNOWN.sub("", fold(cell)))
    if _SCIENTIFIC.fullmatch(written):
        return Fraction(Decimal(written))
    written = undo_date(cell, "/") or written.strip()
    if _DAMAGED.fullmatch(written) or (_CLOCK.fullmatch(written) and "比" not in text):
        return None
    if (plain := _value(written.replace("_", " "))) is not None:
        return plain
    found = _WITH_UNIT.fullmatch(written)
    if found is None or (value := _value(found["number"])) is None or _ends_in_a_variable(written, text):
        return None
    # To 多少万元, the answer 3万元 is 3.
    is_asked_in_myriads = re.search(rf"(?:{HOW_MANY}|\)|_)\s*{found['myriad']}", fold(text))
    return value * MULTIPLIERS[found["myriad"]] if found["myriad"] and not is_asked_in_myriads else value


def _ends_in_a_variable(written: str, text: str) -> bool:
    """The a of 7a元, where the problem has a元. After a number or 多少, a letter is a unit."""
    letter = re.search("[0-9]([a-z])(?![a-z]{2})", written)
    bare = re.sub(rf"(?:[0-9)_]|{HOW_MANY}) ?[a-z]+|[a-z]{{2,}}|单位.?[a-z]", "", fold(text))
    return letter is not None and letter[1] in bare


def program_in(cell: str) -> Program | None:
    """An expression for each thing asked, after any linear equations in x and y, with semicolons between."""
    outputs = [_equation_in(part) for part in re.split("[;；]", cell)]
    if all(outputs):
        return Program(outputs=tuple(filter(None, outputs)))
    written = _IMPLIED_TIMES.sub("*", fold(cell).replace(",", ";"))
    with suppress(SuanshuError, ZeroDivisionError):
        formulation = read_formulation(written)
        unknowns = tuple(leaf for letter, leaf in UNKNOWNS.items() if letter in written)
        solved = replace(formulation, outputs=formulation.outputs or unknowns).solved()
        if solved.equations and all(
            _is_writable(n.value) for tree in solved.trees() for n in post_order(tree)
        ):
            return None if solved.comparisons else solved.program
    return None


def _equation_in(cell: str) -> Expression | None:
    """`3*4`, `x=3*4` or `3×4＝12（元）`."""
    steps, *results = _UNKNOWN.sub("", fold(cell)).split("=")
    if any(_number_in(result.strip(), "") is None for result in results):
        return None
    equation = read_equation(steps.strip())
    if equation and results and "x" in steps and equation.value != _number_in(results[-1].strip(), ""):
        return None  # The x of 2x-3=7 is no multiplication sign.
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
