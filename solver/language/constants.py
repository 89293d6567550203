"""The constants that a problem calls for without stating them: the 2 of 来回, the 1000 of 升 and 毫升."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from solver.core.messages import Language, translate
from solver.core.patterns import regex
from solver.core.problem import SHARE_KINDS, Problem, Quantity
from solver.language.constant_cues import cued_constants
from solver.language.lexicon import INTERROGATIVE
from solver.language.script import fold
from solver.language.units import COUNT, Unit, conversion_fact, find_unit, unit_at

_MAY_HALVE_OR_DOUBLE = regex(
    "两|俩|双|半|相遇|相向|中间|平均数|周长|表面积|相等|[一同]样多|给|底.*高|层.*层|长.*宽|(?:共|和|合|一套).*比"
)
_BY_EQUATION = regex("(?<!不)[列用]出?(?:方程|比例(?!尺))|方程解")
_FACTORS = frozenset((2, 3, 4, 7, 10, 12, 24, 60, 100, 1000, 10_000, 100_000))
# A factor that is no constant is taken in steps: 3600 is 60×60.
_STEPS = {3600: (60,), 1440: (24, 60), 86_400: (24, 60), 168: (7, 24), 10**6: (1000, 100, 10_000)}
_STEPS |= {10**7: (10_000, 1000), 10**8: (10_000,), 10**9: (1000,), 500: (1000,), 2000: (1000,)}
_DAY = 86_400
_COUNTS = frozenset((1, 2, 3, 4, 5, 6, 7, 8, 10, 12))
_POWERS = {"area": "平方", "volume": "立方"}
_LEADS_TO_A_UNIT = regex(
    f"每|{INTERROGATIVE}|[时分秒](?=速)|(?<![第0-9十])一(?=[天周年小分秒吨升米千公平立])"
)
_SPEEDS = {"时": "小时", "分": "分钟", "秒": "秒"}
_SHARED = "平均|每[人个]|各|相等|[一同]样|相同"
_AVERAGE = regex("平均(?!分[给成到配装])")


def demands_equation(text: str) -> bool:
    return _BY_EQUATION.search(fold(text)) is not None


class Implied(NamedTuple):
    """Why a constant is called for: a sentence of the catalogue, or a fact that needs no translation."""

    key: str = ""
    number: int = 0
    """The sentence's `{number}`."""
    fact: str = ""
    """`1升＝1000毫升`, in the problem's own script."""

    def render(self, language: Language) -> str:
        return translate(self.key, language, number=self.number) if self.key else self.fact


def implied_constants(problem: Problem) -> dict[Fraction, Implied]:
    """Each constant with its likeliest reason. These are proposals: a right working may use none."""
    text = fold(problem.text)
    pooled = [quantity for quantity in problem.quantities if quantity.kind != "incidental"]
    found: dict[int | Fraction, Implied] = {}
    for factor, fact in _conversions(problem, pooled, text):
        found.setdefault(factor, Implied(fact=fact))
    for value, key in cued_constants(text):
        found.setdefault(value, Implied(key, int(value)))
    # 2/5瓶 is a share of 一瓶.
    if any(
        each.kind in SHARE_KINDS and (not each.unit or f"一{fold(each.unit)}" in text[:12]) for each in pooled
    ):
        found.setdefault(1, Implied("implied.whole"))
    for count, key in _counts(problem, pooled, text):
        if count in _COUNTS:
            found.setdefault(count, Implied(key, count))
    return {Fraction(value): implied for value, implied in found.items()}


def _conversions(problem: Problem, pooled: list[Quantity], text: str) -> Iterator[tuple[int, str]]:
    units = _units(problem, pooled, text)
    # 每天8小时 is a timetable, and no reason to count a day as 24 hours.
    is_timetable = re.search("[每一]天", text) and any("时" in fold(q.working_unit) for q in pooled)
    for (first, a), (second, b) in combinations(units.items(), 2):
        if a.dimension != b.dimension or a.size == b.size or not a.converts_to(b):
            continue
        ratio = max(a.size, b.size) / min(a.size, b.size)
        if is_timetable and a.dimension == "time" and min(a.size, b.size) < _DAY <= max(a.size, b.size):
            continue
        factors = (int(ratio),) if ratio in _FACTORS else _STEPS.get(ratio.numerator, ())
        if ratio.denominator == 1 and factors:
            fact = conversion_fact(first, second, problem.text) or ""
            yield from ((factor, fact) for factor in factors)


def _units(problem: Problem, pooled: list[Quantity], text: str) -> dict[str, Unit]:
    """The units that a working may pass through, by their spelling in the problem."""
    written = [*problem.asked_parts, *problem.asked_unit.split("/")]
    written += [part for quantity in pooled for part in quantity.working_unit.split("/")]
    for match in _LEADS_TO_A_UNIT.finditer(text):
        written.append(_SPEEDS.get(match[0]) or unit_at(problem.text, match.end()))
    spellings = dict.fromkeys(filter(None, written))
    units = {}
    for spelling in spellings if len(spellings) > 1 else ():
        unit = find_unit(spelling, problem.text)
        if unit and (unit.dimension != COUNT or unit.size > 1 or "万" in text):
            units[spelling] = unit
    # Sides in 厘米 give 立方厘米, which no word of the problem need name.
    sides = [spelling for spelling, unit in units.items() if unit.dimension == "length"]
    for dimension in [unit.dimension for unit in units.values() if unit.dimension in _POWERS]:
        for side in sides:
            if power := find_unit(_POWERS[dimension] + side):
                units.setdefault(_POWERS[dimension] + side, power)
    return units


def _counts(problem: Problem, pooled: list[Quantity], text: str) -> Iterator[tuple[int, str]]:
    """How many things the story names: the 三 of 这三天, or the marks that are averaged."""
    stated = {quantity.value for quantity in pooled}
    for quantity in problem.quantities:
        if quantity.kind != "incidental":
            continue
        if quantity.value == 1 and _is_one_of_the_amounts(text, quantity, problem):
            yield 1, "implied.single"
        is_spoken = text[quantity.start] in "二两俩三四五六七八十"
        is_named = text.endswith("第", 0, quantity.start) or quantity.unit in ("", "月", "班", "年", "时")
        if is_spoken and not is_named and quantity.value not in stated and _counts_them(text, quantity):
            yield int(quantity.value), "implied.count"
    if _AVERAGE.search(text):
        units = [quantity.working_unit for quantity in pooled]
        for unit in dict.fromkeys(units):
            count = units.count(unit) - 2 * ("最高" in text and "最低" in text)
            if count > 2 or (count == 2 and len(units) in (2, 4)):
                yield count, "implied.averaged"


def _counts_them(text: str, quantity: Quantity) -> bool:
    """两车 and 两地 nearly always just point."""
    return quantity.value > 2 or re.search(_SHARED, text) is not None


def _is_one_of_the_amounts(text: str, quantity: Quantity, problem: Problem) -> bool:
    """The 一个 of 有3个红球和一个绿球."""
    is_listed = text.endswith(("和", "、", "又", "了", "把"), 0, quantity.start)
    return is_listed and quantity.unit != "" and quantity.unit == problem.asked_unit


def grounded_constants(problem: Problem) -> set[Fraction]:
    """1, the constants that the text implies, and 2 where its wording leaves room to halve or double."""
    plausible = (
        {Fraction(1), Fraction(2)} if _MAY_HALVE_OR_DOUBLE.search(fold(problem.text)) else {Fraction(1)}
    )
    return plausible | set(implied_constants(problem))
