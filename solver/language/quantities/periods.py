"""Days beside months or years, which have no fixed number of days."""

from solver.core.patterns import regex
from solver.language.quantities.dates import days_in_named_period
from solver.language.quantities.passage import Mention
from solver.language.quantities.plan import Plan

_DAY = 86400
_AT_THIS_RATE = regex("照这样|照此|按这样|这样的速度|以此")
_OF_UNKNOWN_LENGTH = regex("半年|季度|[这上本]个?月|[二2]月")


def settle_calendar_days(plan: Plan) -> None:
    """每天 beside months needs a number of days, which only a named month gives."""
    asked = plan.asked_in("time")
    days = [amount for amount in plan.amounts("time") if amount.unit.size >= _DAY]
    daily = [single for single in plan.singles("time") if single.role == "rate" and single.unit.size >= _DAY]
    if not (daily or days) or (asked and asked.unit.size >= _DAY):
        return
    period = days_in_named_period(plan.passage) if plan.may_add else None
    if days or plan.has_added:
        # In 6天做了90道，照这样，3月份做几道 the month is a second stretch of days.
        is_new = period and all(amount.mention.value != period.value for amount in days)
        if period and is_new and _is_asked_at_the_same_rate(period, plan):
            plan.add(period)
        return
    is_one_sided = len({single.is_asked for single in daily}) == 1
    stretches = [amount.unit for amount in plan.amounts("calendar")]
    stretches += [single.unit for single in plan.singles("calendar") if single.role != "period"]
    if period and daily[0].unit.size == _DAY and is_one_sided:
        plan.add(period)
    elif stretches:
        # The model knows that a year has 365 days; how many a month has is anyone's guess.
        is_years = all(unit.name == "年" for unit in stretches) and "闰" not in plan.passage.text
        plan.unsettled |= not is_years or daily[0].unit.size != _DAY
    elif _OF_UNKNOWN_LENGTH.search(plan.passage.text):
        plan.unsettled |= is_one_sided


def _is_asked_at_the_same_rate(period: Mention, plan: Plan) -> bool:
    in_question = 0 < plan.asked.position - period.start < len(plan.passage.after(period.start))
    return in_question and _AT_THIS_RATE.search(plan.passage.text) is not None
