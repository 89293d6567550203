"""Rules that keep each step of a working the kind of step that it was."""

from collections.abc import Iterator
from fractions import Fraction

from solver.classroom.practice.ranges import around, ceiling, narrow_spread
from solver.classroom.practice.search import Rule
from solver.core.expression import APPLY, WHOLE_DIVISIONS, Expression, Number, Operation, amounts, operations
from solver.core.numbers import decimal_places
from solver.solving.outcomes.outcome import Outcome

_MOST_PLACES = 4
_STEP_SPREAD, _ANSWER_SPREAD = Fraction(3), Fraction(2)
_RATE_SPREAD = Fraction(1, 2)
_SMALL_CHANGE = 4
# Sums within 10, 20 or 100 are set for pupils who know no larger numbers.
_YOUNG_LIMITS = (10, 20, 100)


def step_rules(expression: Expression, is_rounded: bool, is_percentage: bool) -> Iterator[Rule]:
    """`is_rounded`: the last step's value is rounded, or split into a quotient and a remainder."""
    steps = operations(expression)
    nodes: tuple[Expression, ...] = (*amounts(expression), *steps)
    values = [node.value for node in nodes]
    limit = next((each for each in _YOUNG_LIMITS if max(values) <= each), None)
    is_young = all(value.denominator == 1 for value in values) and all(
        step.operator in "+-" for step in steps
    )
    for step in steps:
        is_last = step is expression
        yield _of_like_size(step, _ANSWER_SPREAD if is_last else _STEP_SPREAD)
        if is_last and is_rounded and step.value.denominator > 1:
            yield Rule((step,), lambda new: new.denominator > 1)
        else:
            yield _as_tidy(step, is_last and is_percentage)
        if step.operator in WHOLE_DIVISIONS:
            yield _keeps_remainder(step)
        if step.operator in ("gcd", "lcm"):
            yield _keeps_common_factors(step)
    if limit and is_young:
        yield Rule(nodes, lambda *new: max(new) <= limit)
        yield from map(_keeps_carrying, steps) if limit > _YOUNG_LIMITS[0] else ()


def plausibility_rules(outcome: Outcome, step: Operation, term: Expression) -> Iterator[Rule]:
    """An age, a speed or a price that is worked out is held nearly as close as one that is stated."""
    story, old, is_last = outcome.story, step.value, step is outcome.expression
    dimension = outcome.dimensions.of(step)
    unit = story.unit(outcome.unit) if is_last else outcome.dimensions.unit_of(step)
    words = outcome.ask.words if is_last else ""
    if dimension and dimension.per_times:
        words += "速度"
    spread = narrow_spread(story, unit, words)
    is_rate = bool(dimension and dimension.per) or "每" in words
    if old > 0 and (spread or is_rate) and "比" not in words:
        low, high = around(old, 2 * spread if spread else _RATE_SPREAD)
        yield Rule((term,), lambda new: low <= new <= high or (old.denominator == 1 and abs(new - old) <= 2))
    is_a_total = unit is not None and unit.kind in ("time", "calendar") and not is_rate
    if not is_a_total and (most := ceiling(story, unit, old)):
        yield Rule((term,), lambda new: new <= most)


def _of_like_size(step: Operation, spread: Fraction) -> Rule:
    old = step.value
    if old <= 0:
        return Rule((step,), lambda new: new < 0) if old else Rule((step,), lambda _: True, Fraction(0))
    low, high = around(old, spread)
    leeway = _SMALL_CHANGE if old.denominator == 1 else 0
    # A step that comes to 1 makes the next one pointless.
    return Rule(
        (step,),
        lambda new: (
            new > 0
            and (low <= new <= high or abs(new - old) <= leeway)
            and (new >= 1 if old == 1 else new != 1 and (new < 1) == (old < 1))
        ),
    )


def _as_tidy(step: Operation, is_percentage: bool) -> Rule:
    old, used = step.value, amounts(step)
    if old.denominator == 1:
        return Rule((step,), lambda _: True, Fraction(1))
    places = decimal_places(old)
    has_fractions = any("/" in leaf.written for leaf in used) or any(map(_is_a_days_share, operations(step)))
    if places is None or places > _MOST_PLACES or (has_fractions and not is_percentage):
        return Rule((step,), lambda new: 1 < new.denominator <= max(2 * old.denominator, 20))
    # 1＋20% may become 1＋25%, and 3.14×5 may become 3.14×6.
    is_share = is_percentage or (old < 2 and any("%" in leaf.written for leaf in used))
    stated = (decimal_places(leaf.value) or 0 for leaf in used if "%" not in leaf.written)
    places = max(places, 2 * is_share, *stated)
    return Rule((step,), lambda new: new.denominator > 1, Fraction(1, 10**places))


def _is_a_days_share(step: Operation) -> bool:
    return step.operator == "/" and isinstance(step.front, Number) and step.front.value == 1


def _keeps_carrying(step: Operation) -> Rule:
    """14－9 teaches borrowing, and 19－8 doesn't."""

    def carries(front: Fraction, back: Fraction) -> bool:
        return not 0 <= APPLY[step.operator](front % 10, back % 10) < 10

    old = carries(step.front.value, step.back.value)
    return Rule((step.front, step.back), lambda *new: carries(*new) == old)


def _keeps_remainder(step: Operation) -> Rule:
    quotient = Operation("/", step.front, step.back)
    if quotient.value.denominator == 1:
        return Rule((quotient,), lambda _: True, Fraction(1))
    return Rule((quotient,), lambda new: new.denominator > 1 and (new > 1) == (quotient.value > 1))


def _keeps_common_factors(step: Operation) -> Rule:
    """Numbers that were coprime stay so, and neither comes to divide the other."""
    terms = (Operation("gcd", step.front, step.back), step.front, step.back)

    def kind(common: Fraction, front: Fraction, back: Fraction) -> tuple[bool, bool]:
        return common == 1, common in (front, back)

    old = kind(*(term.value for term in terms))
    return Rule(terms, lambda *new: kind(*new) == old)
