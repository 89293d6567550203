"""Results that can't be right, or are unlikely to be."""

import re
from collections.abc import Iterator

from solver.core.messages import Message, message
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.solving.outcomes.counting import (
    can_be_cut,
    counts_whole_things,
    is_bounded,
    may_count_days,
    shares_out_whole_things,
    whole_direction,
)
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.rounding import DIRECTIONS, deals_in_parts
from solver.solving.story.precision import find_precision

_AT_MOST_WHOLE = regex(
    "(?:出勤|合格|成活|发芽|命中|及格|达标|出油|出粉|出米|正确|含[盐糖水]|近视|优秀|出席)率|浓度|可能性"
    "|占[全总]|[少降减节省][了低约少省价]{0,2}$|便宜了?$|还剩|(?:这[本条批项根堆块]|全[书长班校程]|总)[^的]{0,4}的$"
)
_MAY_BE_NEGATIVE = "零下|负|温|℃|海拔|-[0-9]"
_DIVISIBLE = ("圈", "周", "份", "度", "级", "转", "杯", "碗", "桶")
_PACKS = ("盒", "箱", "包", "袋", "瓶", "条", "张", "块")
_OLDEST = 130


def doubt_result(outcome: Outcome) -> Iterator[Message]:
    story, ask, value = outcome.story, outcome.ask, outcome.value
    if any(step.value < 0 for step in outcome.steps) and not story.has(_MAY_BE_NEGATIVE):
        yield message("explaining.negative" if value < 0 else "explaining.negative_step")
    elif value == 0 and not outcome.division:
        yield message("explaining.nothing")
    elif _splits_a_whole_thing(outcome):
        # An average, a number of days and a share of a cake may all have a fraction.
        is_whole = ask.unit is not None and ask.unit.counts and not _may_be_a_fraction(outcome)
        key = "explaining.part_of_a_thing" if is_whole else "explaining.fractional_count"
        yield message(key, unit=outcome.answers[0].unit)
    elif _never_ends_unexpectedly(outcome):
        yield message("explaining.never_ends")
    is_share = ask.form in ("percent", "fraction", "tenths") and _AT_MOST_WHOLE.search(ask.before)
    if value > 1 and not ask.unit and (is_share or ask.form == "discount"):
        yield message("explaining.over_the_whole")
    if ask.kind == "岁" and (value > _OLDEST or (value.denominator > 1 and "平均" not in ask.words)):
        yield message("explaining.unlikely_age")
    if _is_outside_what_it_averages(outcome):
        yield message("explaining.unlikely_average")
    yield from _doubt_rounding(outcome)


def _is_outside_what_it_averages(outcome: Outcome) -> bool:
    """Only where the scores or heights are all that the expression holds."""
    if not re.search("平均(?:分|成绩|身高|体重|年龄|气温)?[是为=]?$", outcome.ask.before):
        return False
    amounts = outcome.leaves
    units = {outcome.dimensions.unit_of(leaf) for leaf in amounts}
    values = [leaf.value for leaf in amounts]
    return len(units) == 1 and None not in units and not min(values) <= outcome.value <= max(values)


def _splits_a_whole_thing(outcome: Outcome) -> bool:
    if outcome.value.denominator == 1 or outcome.rounding or outcome.division or deals_in_parts(outcome):
        return False
    if outcome.story.has("用(?:最简|带|假)?[分小]数"):
        return False
    if outcome.ask.unit is None and outcome.ask.form == "number" and "平均" not in outcome.ask.words:
        derived = outcome.story.unit(outcome.answers[0].unit)
        return derived is not None and derived.counts
    return counts_whole_things(outcome.ask) or may_count_days(outcome.story, outcome.ask)


def _may_be_a_fraction(outcome: Outcome) -> bool:
    ask = outcome.ask
    is_a_rate = "平均" in ask.words or "每" in ask.before or "相当于" in ask.before
    # 吃了几盒 is answered with 1/3盒.
    is_part_of_a_pack = outcome.value < 1 and ask.unit is not None and ask.unit.meaning.name in _PACKS
    return (
        is_part_of_a_pack
        or is_a_rate
        or (ask.unit is not None and ask.unit.meaning.name in _DIVISIBLE)
        or can_be_cut(outcome.story)
    )


def _never_ends_unexpectedly(outcome: Outcome) -> bool:
    """Problems in whole numbers and decimals are set so as to come out even, or say how to round."""
    if decimal_places(outcome.value) is not None or outcome.ask.form != "number":
        return False
    has_fractions = any("/" in leaf.written for leaf in outcome.leaves)
    return outcome.ask.kind == "money" or not (
        has_fractions or outcome.story.has("分数|单独|独做|合[做作修]|平均?分|平均[剪截锯]")
    )


def _doubt_rounding(outcome: Outcome) -> Iterator[Message]:
    rounding, division = outcome.rounding, outcome.division
    story, ask, proposed = outcome.story, outcome.ask, outcome.proposed
    if rounding and proposed and rounding.direction != "half_up":
        worded = whole_direction(story, ask)
        if DIRECTIONS.get(proposed.operator) != rounding.direction or worded not in (
            None,
            rounding.direction,
        ):
            yield message("explaining.rounding_direction")
        elif not (counts_whole_things(ask) or worded or is_bounded(ask) or find_precision(story)):
            yield message("explaining.unasked_rounding")
    if rounding and rounding.direction == "down" and shares_out_whole_things(outcome.story, outcome.ask):
        yield message("explaining.uneven_shares")
    if rounding and rounding.direction == "up" and rounding.places == 0 and rounding.before < 1:
        yield message("explaining.less_than_one")
    # 每天看8页，还剩几页 has more likely lost its number of days.
    if (
        division
        and division.remainder_only
        and (proposed is None or proposed.operator != "mod")
        and (outcome.value == 0 or outcome.story.has("每[天日周月次]|每小时"))
    ):
        yield message("explaining.read_as_remainder")
    if rounding is None or rounding.direction != "half_up" or outcome.story.has("四舍五入"):
        return
    # Material that must suffice is rounded up in some textbooks, and to the nearest in others.
    if rounding.after < rounding.before and re.search("至少|最少", outcome.ask.words):
        yield message("explaining.may_round_up")
