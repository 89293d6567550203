"""Bringing the amounts of one dimension to one working unit, which spares the model most conversions."""

import re
from collections.abc import Iterable
from fractions import Fraction

from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY, MULTIPLIERS
from solver.language.quantities.asked import Asked
from solver.language.quantities.clocks import STRIKES, defies_clock_arithmetic, is_timed_in_minutes
from solver.language.quantities.dates import count_dates_on
from solver.language.quantities.passage import Mention, Passage
from solver.language.quantities.periods import settle_calendar_days
from solver.language.quantities.plan import Amount, Plan, Target
from solver.language.quantities.rates import Single
from solver.language.quantities.shapes import settle_shapes, side_of_asked_area
from solver.language.units import COUNT, Unit, meanings

_HOUR, _DAY = 3600, 86400
_MAP = regex("比例尺|地图|图上|图纸|平面图")
_EQUIVALENCE = regex("(?:=|≈|是|为|约|大约|合|折合|等于|相当于|表示|代表|有|\\(|按|实际|距离|的)+")


def convert_units(
    mentions: list[Mention], passage: Passage, asked: Asked, *, may_add: bool
) -> tuple[list[Mention], bool]:
    """The mentions with their conversions, and whether any mixed units were left unsettled.

    With `may_add`, a 一周 or a 每小时 joins the pool where it has to be counted in a smaller unit.
    """
    plan = Plan(mentions, passage, asked, may_add)
    plan.unsettled = not count_dates_on(mentions, passage)
    settled = settle_shapes(plan)
    for dimension in sorted(plan.dimensions()):
        if dimension == "time":
            _settle_time(plan)
        elif dimension == "length" and _MAP.search(passage.text):
            _settle_map(plan)
        elif dimension not in settled:
            _settle(plan, plan.amounts(dimension), plan.singles(dimension), plan.asked_in(dimension))
    _settle_myriads(plan)
    settle_calendar_days(plan)
    plan.unsettled |= _has_unbridged_units(plan) or defies_clock_arithmetic(passage, asked)
    return plan.finish(), plan.unsettled


def _settle(plan: Plan, amounts: list[Amount], singles: list[Single], asked: Target | None) -> None:
    units = {item.unit.size for item in (*amounts, *singles, asked) if item}
    if (len(units) < 2 and not plan.asked.wants_money) or _states_its_own_conversion(plan, amounts, singles):
        return
    rates = [single for single in singles if single.role == "rate" and not _is_awkward(plan, single, amounts)]
    ones = [single for single in singles if single.role != "period" and single not in rates]
    target = _choose_target(plan, amounts, rates, ones, asked)
    if target is None:
        return
    larger = [single for single in rates + ones if single.unit.size != target.unit.size]
    # Two 每 of different sizes in the story itself are more than the model can be trusted with.
    given_rates = {rate.unit.size for rate in rates if not rate.is_asked and not rate.is_below_a_line}
    if len(given_rates) > 1 and not all(plan.passage.text[each.position] == "一" for each in larger):
        plan.unsettled = True
    else:
        for single in larger or _spanning_period(singles, amounts, target):
            plan.count_out(single, target)
    for amount in amounts:
        # 31天 are so many weeks and some days, which 31/7周 would hide.
        if target == asked and target.unit.name == "周" and not _converts_tidily(amount, target.unit):
            continue
        # In 每千克榨油350克…多少克 the grams are the oil's, and the kilograms the beans'.
        is_yield = asked and amount.unit == asked.unit and _follows_a_rate(plan, amount, rates)
        if not is_yield:
            plan.convert(amount, target)


def _is_awkward(plan: Plan, rate: Single, amounts: list[Amount]) -> bool:
    """After 一周看140页, 3天 would be 3/7周: it is plainer to count the week as 7天."""
    if rate.is_below_a_line:
        return any(amount.unit.name == "秒" for amount in amounts)
    if plan.may_add and rate.mention and rate.unit.size == _HOUR and _are_seconds(amounts):
        return True
    if not plan.may_add or plan.passage.text[rate.position] != "一":
        return False
    others = plan.singles(rate.unit.dimension)
    if rate.unit.name == "周" and any(each.role == "amount" and each.unit.name == "天" for each in others):
        return True
    whole = [amount for amount in amounts if amount.mention.kind != "fraction"]
    return not all(_converts_tidily(amount, rate.unit) for amount in whole)


def _are_seconds(amounts: list[Amount]) -> bool:
    return bool(amounts) and all(amount.unit.name == "秒" for amount in amounts)


def _converts_tidily(amount: Amount, unit: Unit) -> bool:
    return decimal_places(amount.mention.value * amount.unit.size / unit.size) is not None


def _choose_target(
    plan: Plan, amounts: list[Amount], rates: list[Single], ones: list[Single], asked: Target | None
) -> Target | None:
    # A rate's unit comes first: there is no number in 每小时 to convert.
    if rates:
        fixed = [rate for rate in rates if not rate.is_below_a_line]
        return _smallest(fixed or rates)
    if asked and (amounts or ones):
        return asked
    if plan.asked.wants_money and amounts and amounts[0].unit.dimension == "money":
        return max(map(plan.leading_unit, amounts), key=lambda target: target.unit.size)
    for amount in amounts:
        is_rate = amount.mention.value == 1 and re.search("[0-9]", plan.passage.after(amount.mention.end + 1))
        if is_rate:
            return Target(amount.written, amount.unit)
    if amounts and not ones and not plan.asked.unit:
        # With no unit asked for, the answer is expected in the one that most of the figures have.
        sizes = [amount.unit.size for amount in amounts]
        usual = _smallest(
            each for each in amounts if sizes.count(each.unit.size) == max(map(sizes.count, sizes))
        )
        if all(_converts_tidily(amount, usual.unit) for amount in amounts):
            return usual
    return _smallest([*amounts, *ones]) if amounts or ones else None


def _smallest(candidates: Iterable[Amount | Single]) -> Target:
    smallest = min(candidates, key=lambda candidate: candidate.unit.size)
    return Target(smallest.written, smallest.unit)


def _follows_a_rate(plan: Plan, amount: Amount, rates: list[Single]) -> bool:
    clause_start = amount.mention.start - len(plan.passage.before(amount.mention.start))
    return any(clause_start <= rate.position < amount.mention.start for rate in rates)


def _states_its_own_conversion(plan: Plan, amounts: list[Amount], singles: list[Single]) -> bool:
    """1英里约1.6千米, 一年(按10个月算), 每周上5天: the problem's own figure is the one to use."""
    if "工作日" in plan.passage.text and any(single.unit.name == "周" for single in singles):
        return True
    ones = [(single.position, single.unit) for single in singles if single.role != "period"]
    ones += [(amount.mention.start, amount.unit) for amount in amounts if amount.mention.value == 1]
    starts = {amount.mention.start: amount for amount in amounts}
    for position, unit in ones:
        clause = plan.passage.after(position)
        for offset in range(2, len(clause)):
            amount = starts.get(position + offset)
            if amount is None or amount.unit.size == unit.size:
                continue
            between = clause[1 + len(plan.passage.unit_at(position + 1)) : offset]
            is_schedule = (
                unit.dimension in ("time", "calendar") and unit.size >= 12 and unit.size not in (60, 3600)
            )
            if _EQUIVALENCE.fullmatch(between) or (is_schedule and amount.unit.size < unit.size):
                return True
    return False


def _spanning_period(singles: list[Single], amounts: list[Amount], target: Target) -> list[Single]:
    """The 上半年 of 上半年用水90吨，平均每月多少吨, or of 每月用水15吨，上半年用多少吨."""
    rates = [single for single in singles if single.role == "rate"]
    periods = [
        single for single in singles if single.role == "period" and single.unit.size > target.unit.size
    ]
    if amounts or not periods or len({rate.is_asked for rate in rates}) != 1:
        return []
    if not rates[0].is_asked:
        periods = [period for period in periods if period.is_asked]
    # 去年上半年 is half a year.
    return sorted(periods, key=lambda period: period.unit.size * _share(period))[:1]


def _share(period: Single) -> Fraction:
    return period.mention.value if period.mention else Fraction(1)


def _settle_time(plan: Plan) -> None:
    """Hours and days are settled apart: in 每天8小时，做5天 a day is not 24 hours."""
    amounts, singles, asked = plan.amounts("time"), plan.singles("time"), plan.asked_in("time")
    if STRIKES.search(plan.passage.text):
        # 12时 is then twelve strokes, and 每小时 only says when they come.
        amounts = [amount for amount in amounts if amount.unit.size != _HOUR]
        singles = [single for single in singles if single.unit.size != _HOUR]
    if (
        asked is None
        and not plan.asked.unit
        and is_timed_in_minutes([each.mention for each in amounts], plan.passage)
    ):
        asked = Target(plan.passage.in_script("分钟", "分鐘"), meanings("分钟")[0])
    short_amounts = [amount for amount in amounts if amount.unit.size < _DAY]
    long_amounts = [amount for amount in amounts if amount.unit.size >= _DAY]
    short_singles = [single for single in singles if single.unit.size < _DAY]
    long_singles = [single for single in singles if single.unit.size >= _DAY]
    asks_short = asked is not None and asked.unit.size < _DAY
    is_daily = any(single.role == "rate" for single in long_singles)
    is_daily |= bool(short_amounts) and re.search("(?:开放|营业|上班)的?时间", plan.passage.text) is not None
    has_long = bool(long_amounts) or any(single.role == "amount" for single in long_singles)
    runs_all_day = bool(short_singles) != asks_short and not short_amounts
    has_days_and_hours = any(plan.leading_unit(amount).unit.size >= _DAY for amount in short_amounts)
    if has_long and not is_daily and (runs_all_day or has_days_and_hours):
        _settle(plan, amounts, singles, asked)
        return
    _settle(plan, short_amounts, short_singles, asked if asks_short else None)
    _settle(plan, long_amounts, long_singles, None if asks_short else asked)
    # 24小时不间断 only says that the days are whole ones.
    is_hourly = bool(short_amounts or short_singles) and "24小时不" not in plan.passage.text
    if is_hourly and not is_daily and (long_amounts or (asked and not asks_short and short_singles)):
        plan.unsettled = True
    if is_daily and short_singles and not short_amounts and not asks_short:
        plan.unsettled = True


def _settle_map(plan: Plan) -> None:
    """Under a scale the lengths share a unit. But 图上3厘米表示60千米 is a rate, and stays."""
    amounts, asked = plan.amounts("length"), plan.asked_in("length")
    text = plan.passage.text
    has_scale = re.search("[0-9]:[0-9]|比例尺[是为]?\\(?1/", text) is not None
    if not amounts or not (has_scale or "比例尺" in text[plan.asked.position - 12 :]):
        return
    if side := side_of_asked_area(plan):
        plan.convert_all(amounts, side)
        return
    sizes = {amount.unit.size for amount in amounts}
    if len(sizes) == 1 and (asked is None or asked.unit.size >= max(sizes)):
        # 6厘米×50000 is worked in centimetres, and only its result is converted.
        return
    plan.convert_all(amounts, asked or _smallest(amounts))


def _settle_myriads(plan: Plan) -> None:
    """Asked in 万人, 8000人 is 0.8万人. Measures such as 万吨 are settled with their dimension."""
    asked = plan.asked_in(COUNT)
    if asked is None or asked.unit.name[:1] not in MULTIPLIERS:
        return
    for amount in plan.amounts(COUNT):
        if amount.unit.converts_to(asked.unit):
            plan.convert(amount, asked)
        elif amount.unit.size != asked.unit.size and amount.unit.size * amount.mention.value >= 1000:
            plan.unsettled |= f"每{amount.unit.name}" not in plan.passage.text


def _has_unbridged_units(plan: Plan) -> bool:
    """Units of one kind with no fixed rate between them, and dozens that were left unopened."""
    present = plan.dimensions()
    text = plan.passage.text
    counts = {amount.unit.name for amount in plan.amounts(COUNT)} | {plan.asked.unit} - {""}
    has_dozens = "打" in counts
    has_pieces = any(name != "打" and name in "个個支枝瓶罐只隻条條颗顆双雙本张張" for name in counts)
    return (
        {"catty", "mass"} <= present
        or {"old_length", "length"} <= present
        or re.search(f"{HOW_MANY}千[字人元]", text) is not None
        or (has_dozens and has_pieces and not re.search("12|十二", text))
    )
