"""Results that can't be right, or are unlikely to be."""

import re
from collections.abc import Iterator

from solver.arithmetic.expression import leaves, operations
from solver.arithmetic.numbers import decimal_places
from solver.explaining.counting import counts_whole_things, may_count_days, shares_out_whole_things
from solver.explaining.dimensions import PURE
from solver.explaining.finishing import deals_in_parts
from solver.explaining.outcome import Outcome
from solver.explaining.rates import find_per
from solver.messages import Message, message

_AT_MOST_WHOLE = re.compile(
    "(?:出勤|合格|成活|发芽|命中|及格|达标|出油|出粉|出米|正确|含[盐糖水]|近视|优秀|出席)率|浓度|可能性"
    "|占[全总]|[少降减节省][了低约少省价]{0,2}$|便宜了?$|还剩|(?:这[本条批项根堆块]|全[书长班校程]|总)[^的]{0,4}的$"
)
_MAY_BE_NEGATIVE = "零下|负|温|℃|海拔|-[0-9]"
_OLDEST = 130


def doubt_result(outcome: Outcome) -> Iterator[Message]:
    story, ask, value = outcome.story, outcome.ask, outcome.value
    if any(step.value < 0 for step in operations(outcome.expression)) and not story.has(_MAY_BE_NEGATIVE):
        yield message("explaining.negative")
    elif value == 0 and not outcome.division:
        yield message("explaining.nothing")
    elif _splits_a_whole_thing(outcome):
        yield message("explaining.part_of_a_thing", unit=outcome.answers[0].unit)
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
    amounts = leaves(outcome.expression)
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


def _never_ends_unexpectedly(outcome: Outcome) -> bool:
    """Problems in whole numbers and decimals are set so as to come out even, or say how to round."""
    if decimal_places(outcome.value) is not None or outcome.ask.form != "number":
        return False
    has_fractions = any("/" in leaf.written for leaf in leaves(outcome.expression))
    return outcome.ask.kind == "money" or not (
        has_fractions or outcome.story.has("分数|单独|独做|合[做作修]|平均?分|平均[剪截锯]")
    )


def _doubt_rounding(outcome: Outcome) -> Iterator[Message]:
    rounding, division = outcome.rounding, outcome.division
    if rounding and rounding.direction == "down" and shares_out_whole_things(outcome.story, outcome.ask):
        yield message("explaining.uneven_shares")
    if rounding and rounding.direction == "up" and rounding.places == 0 and rounding.before < 1:
        yield message("explaining.less_than_one")
    # 每天看8页，还剩几页 has more likely lost its number of days.
    if (
        division
        and division.remainder_only
        and (outcome.value == 0 or outcome.story.has("每[天日周月次]|每小时"))
    ):
        yield message("explaining.read_as_remainder")
    if rounding is None or rounding.direction != "half_up" or outcome.story.has("四舍五入"):
        return
    # Material that must suffice is rounded up in some textbooks, and to the nearest in others.
    if rounding.after < rounding.before and re.search("至少|最少", outcome.ask.words):
        yield message("explaining.may_round_up")


def doubt_units(outcome: Outcome) -> Iterator[Message]:
    for clash in outcome.dimensions.clashes[:1]:
        first, second = clash.first.written, clash.second.written
        if clash.needs_conversion or {clash.first.kind, clash.second.kind} <= {"length", "area", "volume"}:
            yield message("explaining.mixed_units", first=first, second=second)
        else:
            yield message("explaining.unlike_units", first=first, second=second)
    if outcome.story.problem.unsettled_units and not (outcome.dimensions.clashes or outcome.unit_change):
        yield message("explaining.unsettled_units")
    ask, result = outcome.ask, outcome.dimensions.of(outcome.expression)
    if outcome.division and outcome.division.remainder_only:
        asked, left = ask.unit, outcome.story.unit(outcome.answers[0].unit)
        if asked and left and not asked.counts and not asked.equals(left):
            yield message("explaining.mixed_units", first=left.written, second=asked.written)
        return
    if result is None or result == PURE or result.unit is None:
        return
    wants_share = ask.form in ("percent", "fraction") and ask.unit is None
    if outcome.dimensions.contradicts_question(outcome.expression) or (
        wants_share and not result.unit.counts
    ):
        asked_for = (
            outcome.story.text[ask.slot.start : ask.slot.end] or outcome.story.text[slice(*ask.clause)]
        )
        yield message("explaining.wrong_dimension", derived=result.unit.written, asked=asked_for)
    for asked in find_per(outcome.story, ask.slot):
        for worked in result.per:
            if asked.kind == worked.kind == "time" and not any(asked.equals(each) for each in result.per):
                yield message("explaining.mixed_units", first=worked.written, second=asked.written)
                return
