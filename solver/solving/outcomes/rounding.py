"""Which way an answer rounds: the teacher's word, then the problem's, then the expression's own."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from solver.core.numbers import round_half_up
from solver.core.program import Finish
from solver.solving.outcomes.counting import (
    clear_direction,
    counts_whole_things,
    ends_in_grouping,
    is_bounded,
    whole_direction,
)
from solver.solving.outcomes.outcome import Amount, Outcome, Rounding
from solver.solving.story.precision import Direction, find_precision, stated_direction

DIRECTIONS: dict[str, Direction] = {"floor": "down", "ceil": "up"}


def round_off(outcome: Outcome, finish: Finish, *, by_teacher: bool = False) -> Outcome:
    """Round as `finish` says or, left to itself, as the problem and the expression do."""
    if finish == "exact":
        return outcome
    story, is_percent = outcome.story, outcome.ask.form == "percent"
    precision = find_precision(story, percent=is_percent)
    places = precision.places if precision else 0
    direction: Direction | None = finish if finish in ("up", "down") else stated_direction(story)
    proposed = DIRECTIONS.get(outcome.proposed.operator) if outcome.proposed else None
    if proposed and by_teacher and finish == "auto":
        direction, precision, places, is_percent = proposed, None, 0, False
    # A section's 保留两位小数 doesn't make 至少要几条船 6.25.
    elif direction is None and (places == 0 or (places > 0 and is_bounded(outcome.ask))):
        direction = _whole_direction(
            outcome, proposed if places == 0 or counts_whole_things(outcome.ask) else None
        )
        if direction:
            precision, places = None, 0
    if direction is None and precision is None:
        return outcome
    places += 2 * is_percent
    after = _round(outcome.value, direction or "half_up", places)
    rounding = Rounding(direction or "half_up", places, outcome.value, after)
    if after == outcome.value and (precision is None or precision.places <= 0):
        return outcome
    return replace(outcome, answers=(Amount(value=after, unit=outcome.answers[0].unit),), rounding=rounding)


def _whole_direction(outcome: Outcome, proposed: Direction | None) -> Direction | None:
    if proposed is None:
        return _direction_for_whole_things(outcome)
    if outcome.ask.form not in ("number", "times"):
        return None
    return clear_direction(outcome.ask) or proposed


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
    used = (leaf for leaf in outcome.leaves if leaf.value.denominator > 1)
    units = (outcome.dimensions.unit_of(leaf) for leaf in used)
    return asked is not None and any(unit and unit.equals(asked) for unit in units)


def _round(value: Fraction, direction: Direction, places: int) -> Fraction:
    if direction == "half_up":
        return round_half_up(value, places)
    scale = Fraction(10) ** places
    return (ceil if direction == "up" else floor)(value * scale) / scale
