"""The numbers that a row's text states, found quickly enough for a set of 230,000 rows."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple, get_args

from solver.core.expression import Number
from solver.core.messages import SuanshuError
from solver.core.problem import QuantityKind
from solver.language.reader import read_problem
from solver.language.script import fold

NumberKind = Literal["whole", "decimal", "fraction", "percent", "numeral", "discount"]
NUMBER_KINDS: tuple[NumberKind, ...] = get_args(NumberKind)

_DIGITS = "[0-9]{1,60}"
_FIGURE = re.compile(
    rf"(?:(?P<whole>{_DIGITS})(?:又\(?|\())?(?P<top>{_DIGITS})/(?P<bottom>[1-9][0-9]{{0,59}})"
    rf"|(?P<decimal>(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,9}}(?![0-9])|{_DIGITS})(?:\.{_DIGITS})?)(?P<percent>%)?"
)
# Only a text with one of these is worth the full reader's time. 六年级, 三角形 and 两地 state no amount.
_MAY_SPELL_A_NUMBER = re.compile(
    "(?<![第期周])[三四五六七八九十](?![年月角边周(、])|[一二两][百千万成打半]|两(?![地人车队数端个])"
    "|半(?![径圆])|分之(?![几多])|[0-9一二对]折|[¼-¾⅐-⅞]|[0-9][万亿百千]零?[0-9]|[0-9][十百千][万亿]"
)
# 5万6000 is one number. A lone 5万 stays 5, as data sets have it in their equations.
_WITH_PLACES = re.compile("[0-9.]+[十百千万亿]零?[0-9万亿][0-9.零十百千万亿]*")
_SPELT_KINDS: dict[QuantityKind, NumberKind] = {
    "fraction": "fraction",
    "percent": "percent",
    "discount": "discount",
    "tenths": "discount",
}


class Figure(NamedTuple):
    start: int
    number: Number
    kind: NumberKind


def find_figures(text: str) -> list[Figure]:
    """In text order, and as stated: a data set's equation was written before any conversion of units."""
    folded = fold(text)
    figures = {match.start(): _in_digits(match) for match in _FIGURE.finditer(folded)}
    if _MAY_SPELL_A_NUMBER.search(folded):
        with suppress(SuanshuError):
            for quantity in read_problem(text).quantities:
                kind = _SPELT_KINDS.get(quantity.kind, "numeral")
                written = folded[quantity.start : quantity.end]
                is_spelt = not re.search("[0-9]", written) or _WITH_PLACES.fullmatch(written)
                if quantity.kind != "incidental" and (is_spelt or quantity.kind in _SPELT_KINDS):
                    figures = {at: f for at, f in figures.items() if not quantity.start <= at < quantity.end}
                    number = Number(quantity.value, quantity.written)
                    figures[quantity.start] = Figure(quantity.start, number, kind)
    return [figures[start] for start in sorted(figures)]


def stated_numbers(text: str) -> list[Number]:
    return [figure.number for figure in find_figures(text)]


def _in_digits(match: re.Match[str]) -> Figure:
    if match["top"]:
        part = f"{match['top']}/{match['bottom']}"
        written = f"{match['whole']}又{part}" if match["whole"] else part
        return Figure(match.start(), Number(int(match["whole"] or 0) + Fraction(part), written), "fraction")
    digits = match["decimal"].replace(",", "")
    if match["percent"]:
        return Figure(match.start(), Number(Fraction(digits) / 100, f"{digits}%"), "percent")
    if "." in digits:
        return Figure(match.start(), Number(Fraction(digits), digits), "decimal")
    return Figure(match.start(), Number(Fraction(int(digits)), digits), "whole")
