"""Numbers, sums and measures on one scale, so that they can be compared."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.core.numbers import recurring_value, write_exact
from solver.core.patterns import regex
from solver.language.lexicon import NUMERALS, ONE_TO_NINE
from solver.language.quantities.numerals import numeral_value
from solver.language.terms import read_term, symbols, value
from solver.language.units import Unit, convertible_pair, find_unit, unit_at

_AMOUNT = regex(
    rf"(?:[0-9]+[又 ])?[0-9]+(?:[./][0-9]+)?%?[万亿]?|[{NUMERALS}点]+?(?=千[米克瓦]|[^{NUMERALS}点]|$)|半"
)
_RUNS_ON = regex(r"([0-9]+)\.([0-9]*?)([0-9]+?)\3+(?:…+|\.{3,6})")
# 3万5000, but not 3万5, which is said for 35000.
_IN_PERIODS = regex("(?:([0-9]+)亿)?(?:([0-9]{1,4})万)?([0-9]{4})?")
_SHARE = regex(rf"([{NUMERALS}]+)分之([{NUMERALS}点]+)")
_DISCOUNT = regex(f"([{ONE_TO_NINE}1-9])(?:([{ONE_TO_NINE}1-9])?折|成([{ONE_TO_NINE}])?)")
_PI = "(3.14159265358979)"


class Sizes(NamedTuple):
    values: list[Fraction]
    unit: str = ""
    """The smallest of those that were written."""


def discount_value(text: str) -> Fraction | None:
    """Of 七五折, 8折 and 三成五."""
    if not (found := _DISCOUNT.fullmatch(text)):
        return None
    tens, ones = (numeral_value(digit or "0") or 0 for digit in (found[1], found[2] or found[3]))
    return Fraction(10 * tens + ones, 100)


def read_sizes(texts: Sequence[str], around: str) -> Sizes | None:
    """None unless all are plain, or all are measures of one kind. `around` settles units such as 分."""
    plain = [amount for text in texts if (amount := _plain(text)) is not None]
    if plain:
        return Sizes(plain) if len(plain) == len(texts) else None
    parts = [list(_parts(text)) for text in texts]
    written = list(dict.fromkeys(unit for each in parts for _, _, unit in each if unit))
    if not (units := _agreeing(written, around)):
        return None
    smallest = min(units, key=lambda unit: units[unit].size)
    sizes = {unit: meaning.size / units[smallest].size for unit, meaning in units.items()}
    values = [amount for each in parts if (amount := _measure(each, sizes)) is not None]
    return Sizes(values, smallest) if len(values) == len(texts) else None


def _plain(text: str) -> Fraction | None:
    if found := _RUNS_ON.fullmatch(text):
        return recurring_value(*found.groups())
    if share := _SHARE.fullmatch(text):
        bottom, top = 100 if share[1] == "百" else numeral_value(share[1]), numeral_value(share[2])
        return top / bottom if top and bottom else None
    if text and (periods := _IN_PERIODS.fullmatch(text)):
        return Fraction(
            sum(int(each or 0) * 10**power for each, power in zip(periods.groups(), (8, 4, 0), strict=True))
        )
    if re.fullmatch(f"[{NUMERALS}点]+", text):
        return numeral_value(text)
    text = re.sub(
        r"([0-9.]+)([万亿])(?![0-9])", lambda big: f"({big[1]}×{10 ** (4 if big[2] == '万' else 8)})", text
    )
    term = read_term(re.sub("(?<=[0-9])π", "×π", text).replace("π", _PI))
    return discount_value(text) if term is None else None if symbols(term) else value(term)


def _parts(text: str) -> Iterator[tuple[str, Fraction | None, str]]:
    """What comes before each number, the number and its unit; last, the rest."""
    position = 0
    while number := _AMOUNT.search(text, position):
        start = number.end() + (
            text[number.end() :].startswith("个") and bool(unit_at(text, number.end() + 1))
        )
        unit = unit_at(text, start)
        yield (
            text[position : number.start()],
            Fraction(1, 2) if number[0] == "半" else _plain(number[0]),
            unit,
        )
        position = start + len(unit)
    yield text[position:], None, ""


def _agreeing(written: list[str], around: str) -> dict[str, Unit] | None:
    if len(written) == 1:
        return {written[0]: unit} if (unit := find_unit(written[0], around)) else None
    units: dict[str, Unit] = {}
    for other in written[1:]:
        pair = convertible_pair(written[0], other, around)
        if not pair or units.setdefault(written[0], pair[0]) != pair[0]:
            return None
        units[other] = pair[1]
    return units


def _measure(parts: list[tuple[str, Fraction | None, str]], sizes: dict[str, Fraction]) -> Fraction | None:
    """With u for the unit, a sum of measures is a multiple of u."""
    text, was_measure = "", False
    for before, number, unit in parts[:-1]:
        if number is None or not re.fullmatch("[-+×÷()的]?[()]?", before):
            return None
        amount = f"({write_exact(number * sizes[unit])})×u" if unit else f"({write_exact(number)})"
        if was_measure and unit and not before:
            text = f"{text[:-1]}+{amount})"
        elif text and not before:
            return None
        else:
            text += f"{before.replace('的', '×')}({amount})"
        was_measure = bool(unit)
    term = read_term(text + parts[-1][0]) if re.fullmatch(r"\)?", parts[-1][0]) else None
    once, twice = (None if term is None else value(term, {"u": Fraction(size)}) for size in (1, 2))
    return once if once is not None and twice == 2 * once else None
