"""Sums with times of day, which a teacher works in hours and minutes."""

import re
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.core.printer import SCHOOL_SIGNS
from solver.language.day_parts import LATE
from solver.language.lexicon import COUNTS_TO_TEN, ONE_TO_NINE
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story, per_story
from solver.solving.story.wanted import asks_in_two_units

_LATE = f"{LATE}|中午"
_FIGURE = f"[0-9零{COUNTS_TO_TEN}]{{1,3}}"
_HOUR = regex(f"[^0-9]{{0,8}}?{_FIGURE}(?:(?P<clock>:[0-5][0-9]|点(?![{ONE_TO_NINE}]+个?小时))|时)")
_SETS_A_TIME = regex(
    f"{_LATE}|上午|早[上晨]|[清凌]晨|[从到至]{_FIGURE}时|[时分半](?:整|出发|到|开[始门出]|结束|[上下放][课班学])"
)
_MINUTE, _HOUR_IN_MINUTES, _DAY_IN_MINUTES = 60, 60, 24 * 60


class Elapsed(NamedTuple):
    readings: tuple[str, ...]
    """`下午3:15＝15时15分`"""
    equation: str
    """`11时20分－8时30分＝2时50分`"""
    conversion: str
    """`2时50分＝170分`; empty where the equation already ends in the form that is needed."""


def find_elapsed(outcome: Outcome, node: Expression) -> Elapsed | None:
    """For a step that takes one time of day from another, or moves one by a stated length of time."""
    story = outcome.story
    if not isinstance(node, Operation) or node.operator not in ("+", "-") or node.value <= 0:
        return None
    first, second = _find_time(story, node.front), _find_time(story, node.back)
    if (
        first is None
        or second is None
        or first.unit != second.unit
        or not (first.is_clock or second.is_clock)
    ):
        return None
    total = first.minutes + second.minutes if node.operator == "+" else first.minutes - second.minutes
    result = _write(story, total)
    working = _write(story, first.minutes) + SCHOOL_SIGNS[node.operator] + _write(story, second.minutes)
    if node.operator == "-" and second.minutes < _DAY_IN_MINUTES < first.minutes < 2 * _DAY_IN_MINUTES:
        parts = (_DAY_IN_MINUTES, second.minutes, first.minutes - _DAY_IN_MINUTES)
        working = "{}－{}＋{}".format(*(_write(story, minutes) for minutes in parts))
    hours, minutes = divmod(total, _HOUR_IN_MINUTES)
    is_in_working_unit = not (hours and minutes) and node.value == (hours or minutes)
    is_the_answer = node is outcome.expression and asks_in_two_units(outcome.asks)
    return Elapsed(
        tuple(f"{time.late}＝{_write(story, time.minutes)}" for time in (second, first) if time.late),
        f"{working}＝{result}",
        ""
        if is_in_working_unit or is_the_answer
        else f"{result}＝{write_exact(node.value)}{first.written_unit}",
    )


def shown_leaves(outcome: Outcome) -> list[Number]:
    """The leaves whose values a working shows, which those of a sum with times of day are not."""
    timed = [step for step in outcome.steps if find_elapsed(outcome, step)]
    hidden = {id(leaf) for step in timed for leaf in (step.front, step.back)}
    return [leaf for leaf in outcome.leaves if id(leaf) not in hidden]


class _Time(NamedTuple):
    minutes: int
    unit: str
    written_unit: str
    is_clock: bool
    late: str
    """The story's words for a time that is counted on past noon."""


def _find_time(story: Story, node: Expression) -> _Time | None:
    if not isinstance(node, Number) or node.quantity is None:
        return None
    is_in_working_unit = node.value == story.problem.quantities[node.quantity].working_value
    return _read_time(story, node.quantity) if is_in_working_unit else None


@per_story
def _read_time(story: Story, index: int) -> _Time | None:
    quantity, (start, end) = story.problem.quantities[index], story.spans[index]
    written = quantity.working_unit
    unit = story.unit("分钟" if written == "分" else written)
    if unit is None or unit.kind != "time" or unit.meaning.size > _MINUTE * _HOUR_IN_MINUTES:
        return None
    minutes = quantity.working_value * unit.meaning.size / _MINUTE
    if minutes.denominator > 1:
        return None
    # 2时30分 is also a length of time, so it needs words around it that set a time.
    hour = _HOUR.match(story.plain, start, end + 1)
    is_clock = bool(hour and (hour["clock"] or _SETS_A_TIME.search(story.plain, max(start - 2, 0), end + 3)))
    is_late = is_clock and minutes < _DAY_IN_MINUTES and re.match(_LATE, story.plain[start:end])
    return _Time(
        int(minutes), unit.meaning.name, written, is_clock, story.quote_quantity(index) if is_late else ""
    )


def _write(story: Story, total: int) -> str:
    hours, minutes = divmod(total, _HOUR_IN_MINUTES)
    written = story.say("explaining.hours", hours=hours) if hours or not minutes else ""
    return written + story.say("explaining.minutes", minutes=minutes) if minutes else written
