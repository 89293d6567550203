"""估算: `398×21≈`, `362÷6≈`, and the option that is nearest to a result."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from solver.core.answers import Answer
from solver.core.expression import Number, Operation, leaves, operations
from solver.core.messages import message
from solver.core.numbers import round_half_up, write_exact
from solver.core.patterns import regex
from solver.core.problem import Problem
from solver.core.solution import Working
from solver.language.script import fold
from solver.language.sums import read_sum
from solver.language.terms import TERM, Term, read_term, symbols, value, write_term
from solver.solving.methods.effort import figures
from solver.solving.rules.headings import ROUNDS_FIRST
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.unknowns import OPEN
from solver.solving.story.precision import Direction, find_precision, stated_direction
from solver.solving.story.text import Story

_ESTIMATE = regex(
    rf"(?P<told>(?:估算|估一估|估计)(?:一下)?[:,]?)?(?P<sum>{TERM}?)(?:的(?:和|差|乘?积|商|结果|得数))?"
    rf"(?:(?P<about>≈|大?约(?:是|等于|为)|(?P<nearest>最?接近))|=|是)?{OPEN}?"
)
_ABOUT = regex(
    r"[^0-9_]*(?P<number>[0-9]{2,})(?P<unit>[^0-9_,]{0,3}?),?(?:大?约[是为]|(?:的)?近似数是|最?接近|≈)_(?P=unit)?"
)
_STATED_PRECISION = regex("保留|精确|四舍五入|概数|近似|[到至取].{1,2}位")
_THEN_EXACTLY = regex("[再并后].{0,5}(?<![估验])算|准确|精算")
_NEAR = Fraction(1, 19)
_ROUNDINGS: dict[Direction, Callable[[Fraction], Fraction | int]] = {
    "up": ceil,
    "down": floor,
    "half_up": lambda number: round_half_up(number, 0),
}


def solve(query: Query) -> Finding | None:
    asked = _ESTIMATE.fullmatch(query.text)
    if not asked or not (asked["told"] or asked["about"] or "estimate" in query.item.methods):
        return None
    term = read_term(asked["sum"])
    if (
        not isinstance(term, Operation)
        or symbols(term)
        or not value(term)
        or _STATED_PRECISION.search(query.context)
    ):
        return None
    if query.item.choices and query.is_whole:
        return _nearest_option(query, term)
    is_told = bool(asked["told"]) or "estimate" in query.item.methods
    has_decimals = any(leaf.value.denominator > 1 for leaf in leaves(term))
    if asked["nearest"] or "/" in asked["sum"] or (has_decimals and not is_told):
        return None
    if (rounded := _rounded(term)) is None or rounded[0].value <= 0:
        return None
    rough, is_usual = rounded
    line = f"{write_term(term)}≈{write_term(rough)}＝{write_exact(rough.value)}"
    # From grade 5 on, ≈ after a division more often wants the quotient to some number of places.
    is_usual &= is_told or term.operator != "/" or (query.item.grade or 0) < 5
    doubts = (
        ()
        if is_usual
        else (message("rules.other_estimates", exact=write_exact(round_half_up(term.value, 2))),)
    )
    estimate = Finding((Answer(value=rough.value),), Working(steps=(line,)), doubts)
    if _THEN_EXACTLY.search(query.context) and (exact := query.solve(asked["sum"] + "=")):
        estimate = Finding.joined([estimate, exact])
    return replace(estimate, methods=("estimate",))


def round_number(query: Query) -> Finding | None:
    """2980元约是_元: the nearest option, if it is the number rounded to some place."""
    if not query.is_whole or not (asked := _ABOUT.fullmatch(query.text)):
        return None
    texts = [query.about(each.text).text.removesuffix(asked["unit"]) for each in query.item.choices]
    if (
        len(texts) < 2
        or not all(map(str.isdecimal, texts))
        or _STATED_PRECISION.search(query.text.replace("近似", ""))
    ):
        return None
    number, amounts = Fraction(asked["number"]), list(map(Fraction, texts))
    roundings = {round_half_up(number, -places) for places in range(1, len(asked["number"]) + 1)}
    nearest = min(amounts, key=lambda each: abs(each - number))
    if [each for each in amounts if each in roundings] != [nearest]:
        return None
    answer = Answer(value=nearest, choice=amounts.index(nearest) + 1)
    return Finding((answer,), Working(steps=(f"{number}≈{nearest}",)), methods=("estimate",))


def rounded_first(query: Query) -> Finding | None:
    """先取概數到百位，再計算: a sum or difference of the rounded numbers."""
    if not (order := ROUNDS_FIRST.search(query.context)) or not isinstance(
        term := read_sum(query.as_item().body), Operation
    ):
        return None
    story = Story(Problem(text=order[0], quantities=()))
    precision = find_precision(story)
    if not precision or any(step.operator not in "+-" for step in operations(term)):
        return None
    rounding, unit = _ROUNDINGS[stated_direction(story) or "half_up"], Fraction(10) ** -precision.places
    rough = _with_leaves(term, (rounding(leaf.value / unit) * unit for leaf in leaves(term)))
    line = f"{write_term(term)}≈{write_term(rough)}＝{write_exact(rough.value)}"
    return Finding((Answer(value=rough.value),), Working(steps=(line,)), methods=("estimate",))


def _leading_place(number: Fraction) -> int:
    """The places, as `round_half_up` counts them, that leave one figure."""
    return 1 - len(str(int(number))) if number >= 1 else 1 + _leading_place(number * 10)


def _rounded(term: Operation) -> tuple[Term, bool] | None:
    """The easy sum, and whether it is the one that any textbook would choose."""
    signs, numbers = {step.operator for step in operations(term)}, [leaf.value for leaf in leaves(term)]
    if min(numbers) <= 0:
        return None
    if signs == {"/"} and len(numbers) == 2:
        return _compatible(*numbers)
    if signs <= {"+", "-"}:
        coarse = max(map(_leading_place, numbers))
        is_near = all(
            abs(round_half_up(each, coarse) - each) * Fraction(10) ** (coarse + 1) <= 1 for each in numbers
        )
        places = [coarse if is_near or coarse >= -1 else coarse + 1] * len(numbers)
        is_usual = is_near or coarse >= -1
    elif signs == {"*"}:
        places = list(map(_leading_place, numbers))
        gaps = [
            abs(round_half_up(each, place) / each - 1) for each, place in zip(numbers, places, strict=True)
        ]
        is_usual = all(
            gap <= (_NEAR if each > 100 else 2 * _NEAR) for gap, each in zip(gaps, numbers, strict=True)
        )
    else:
        return None
    return _with_leaves(term, map(round_half_up, numbers, places)), is_usual


def _with_leaves(term: Term, numbers: Iterator[Fraction]) -> Term:
    if isinstance(term, Number):
        return Number(next(numbers))
    return Operation(term.operator, _with_leaves(term.front, numbers), _with_leaves(term.back, numbers))


def _compatible(dividend: Fraction, divisor: Fraction) -> tuple[Term, bool] | None:
    """The nearest dividend that the rounded divisor goes into by a fact of the times tables."""
    rough = round_half_up(divisor, _leading_place(divisor))
    if dividend < rough:
        return None
    quotient = round_half_up(dividend / rough, _leading_place(dividend / rough))
    finer = round_half_up(dividend / rough, 1 + _leading_place(dividend / rough))
    is_usual = abs(quotient * rough / dividend - 1) <= _NEAR and abs(rough / divisor - 1) <= 2 * _NEAR
    is_usual &= quotient < 100 or figures(finer) == 1
    return Operation("/", Number(quotient * rough), Number(rough)), is_usual


def _nearest_option(query: Query, term: Operation) -> Finding | None:
    options = [read_term(fold(option.text).replace(" ", "").rstrip("。")) for option in query.item.choices]
    amounts = [amount for option in options if option and (amount := value(option)) is not None]
    if len(amounts) < max(len(options), 2):
        return None
    (gap, place), (next_gap, _) = sorted(
        (abs(each - term.value), place) for place, each in enumerate(amounts)
    )[:2]
    exact = write_exact(round_half_up(term.value, 2))
    line = f"{write_term(term)}{'＝' if round_half_up(term.value, 2) == term.value else '≈'}{exact}"
    doubts = (message("rules.other_estimates", exact=exact),) * (2 * gap > next_gap)
    return Finding(
        (Answer(value=amounts[place], choice=place + 1),),
        Working(steps=(line,)),
        doubts,
        methods=("estimate",),
    )
