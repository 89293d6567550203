"""From an expression's value to the answer: converting, rounding, or taking a remainder."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from solver.arithmetic.expression import Expression, Operation, leaves
from solver.arithmetic.numbers import round_half_up
from solver.explaining.asking import NO_ASK, Ask, asks_in_two_units, asks_quotient_and_remainder, find_asks
from solver.explaining.counting import (
    counts_whole_things,
    ends_in_grouping,
    is_bounded,
    leftover_division,
    whole_direction,
)
from solver.explaining.dimensions import Dimension, Dimensions
from solver.explaining.outcome import Division, Outcome, Rounding, UnitChange
from solver.explaining.precision import Direction, find_precision, stated_direction
from solver.explaining.solution import Answer
from solver.explaining.story import Story, WrittenUnit
from solver.messages import SuanshuError

Finish = Literal["auto", "exact", "up", "down", "remainder"]


def finish_problem(story: Story, expression: Expression, finish: Finish = "auto") -> Outcome:
    asks = find_asks(story)
    if asks_quotient_and_remainder(asks) and finish in ("auto", "remainder"):
        division = expression if is_division(expression) else leftover_division(story, asks, expression)
        if division:
            return divide(start(story, tuple(asks), asks[0], division), asks[1].unit)
    ask = asks[-1] if asks else NO_ASK
    outcome = start(story, tuple(asks if asks_in_two_units(asks) else asks[-1:]), ask, expression)
    if finish == "auto" and asks and (division := leftover_division(story, asks, expression)):
        return _keep_remainder(replace(outcome, expression=division))
    if finish == "remainder":
        return _keep_remainder(outcome) if ask.wants_leftover else divide(outcome)
    return round_off(_convert(outcome), finish)


def start(story: Story, asks: tuple[Ask, ...], ask: Ask, expression: Expression) -> Outcome:
    """The outcome where the expression's value is the answer as it stands."""
    dimensions = Dimensions(story, ask)
    unit = _answer_unit(story, ask, dimensions.of(expression))
    return Outcome(
        story, asks, ask, expression, dimensions, unit, (Answer(value=expression.value, unit=unit),)
    )


def _answer_unit(story: Story, ask: Ask, dimension: Dimension | None) -> str:
    if ask.unit:
        return ask.unit.written
    if ask.form != "number":
        return ""
    derived = dimension.unit if dimension else None
    times = [each for each in dimension.per if each.kind == "time"] if dimension else []
    if derived and len(times) == 1 and "速度" in ask.before and "每" not in ask.before:
        return f"{derived.written}/{times[0].written}"
    if derived and (derived.kind == ask.kind or not ask.kind):
        return derived.written
    stated = (story.unit(quantity.working_unit) for quantity in story.problem.quantities)
    of_that_kind = {unit.written for unit in stated if unit and unit.kind == ask.kind}
    return of_that_kind.pop() if len(of_that_kind) == 1 else ""


def _convert(outcome: Outcome) -> Outcome:
    """Convert where only the result needs it: 立方厘米 worked out, and 升 asked for."""
    derived, asked = outcome.dimensions.unit_of(outcome.expression), outcome.ask.unit
    if not (derived and asked and derived.meaning.converts_to(asked.meaning)) or derived.equals(asked):
        return outcome
    before = Answer(value=outcome.value, unit=derived.written)
    after = Answer(value=outcome.value * derived.meaning.size / asked.meaning.size, unit=asked.written)
    return replace(outcome, unit=before.unit, answers=(after,), unit_change=UnitChange(before, after))


def is_division(expression: Expression) -> bool:
    if not isinstance(expression, Operation) or expression.operator != "/":
        return False
    return expression.front.value >= 0 and expression.back.value > 0


def divide(outcome: Outcome, remainder_unit: WrittenUnit | None = None) -> Outcome:
    division = split_division(outcome, remainder_unit)
    return replace(outcome, answers=(division.quotient, division.remainder), division=division)


def split_division(outcome: Outcome, remainder_unit: WrittenUnit | None = None) -> Division:
    expression = outcome.expression
    if not isinstance(expression, Operation) or not is_division(expression):
        raise SuanshuError("explaining.remainder_needs_division")
    quotient, remainder = divmod(expression.front.value, expression.back.value)
    worked_in = outcome.dimensions.unit_of(expression.front)
    if worked_in and remainder_unit and worked_in.meaning.converts_to(remainder_unit.meaning):
        remainder_unit = remainder_unit if worked_in.equals(remainder_unit) else worked_in
    unit = remainder_unit or worked_in
    return Division(
        Answer(value=Fraction(quotient), unit=outcome.unit),
        Answer(value=remainder, unit=unit.written if unit else ""),
    )


def _keep_remainder(outcome: Outcome) -> Outcome:
    group = outcome.dimensions.unit_of(outcome.expression)
    outcome = replace(outcome, unit=group.written if group else "")
    division = split_division(outcome, outcome.ask.unit)._replace(remainder_only=True)
    return replace(outcome, answers=(division.remainder,), division=division)


def round_off(outcome: Outcome, finish: Finish) -> Outcome:
    """Round as `finish` says or, left to itself, as the problem does."""
    if finish == "exact":
        return outcome
    plain, is_percent = outcome.story.plain, outcome.ask.form == "percent"
    precision = find_precision(plain, percent=is_percent)
    places = precision.places if precision else 0
    direction: Direction | None = finish if finish in ("up", "down") else stated_direction(plain)
    # A section's 保留两位小数 doesn't make 至少要几条船 6.25.
    if direction is None and (places == 0 or (places > 0 and is_bounded(outcome.ask))):
        direction = _direction_for_whole_things(outcome)
        if direction:
            precision, places = None, 0
    if direction is None and precision is None:
        return outcome
    places += 2 * is_percent
    after = _round(outcome.value, direction or "half_up", places)
    rounding = Rounding(direction or "half_up", places, outcome.value, after)
    if after == outcome.value and (precision is None or precision.places <= 0):
        return outcome
    return replace(outcome, answers=(Answer(value=after, unit=outcome.answers[0].unit),), rounding=rounding)


def _direction_for_whole_things(outcome: Outcome) -> Direction | None:
    if outcome.value <= 0 or not counts_whole_things(outcome.ask):
        return None
    if not ends_in_grouping(outcome.expression, outcome.dimensions) or deals_in_parts(outcome):
        return None
    direction = whole_direction(outcome.story, outcome.ask)
    is_less_than_one_each = outcome.value < 1 and "每" in outcome.ask.before
    return None if is_less_than_one_each else direction


def deals_in_parts(outcome: Outcome) -> bool:
    """Whether the story itself cuts up the things that are asked for: 3/8个披萨."""
    asked = outcome.ask.unit
    used = (leaf for leaf in leaves(outcome.expression) if leaf.value.denominator > 1)
    units = (outcome.dimensions.unit_of(leaf) for leaf in used)
    return asked is not None and any(unit and unit.equals(asked) for unit in units)


def _round(value: Fraction, direction: Direction, places: int) -> Fraction:
    if direction == "half_up":
        return round_half_up(value, places)
    scale = Fraction(10) ** places
    return (ceil if direction == "up" else floor)(value * scale) / scale
