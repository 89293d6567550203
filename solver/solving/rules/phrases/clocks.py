"""Times of day in either system, the time between two, and the hands of a clock."""

import re
from fractions import Fraction
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.language.day_parts import PART_OF_DAY, since_midnight
from solver.language.units import meanings
from solver.solving.rules.phrases.claims import Said, Slot, asks, in_script, settle
from solver.solving.rules.phrases.figures import angle_name
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Value, Words

_DAY = 24 * 60
_ASKED = regex(rf"(?P<part>{PART_OF_DAY}|_午)?(?P<hour>_|[0-9]+)[时点:](?:(?P<minute>_|[0-9]+)分?)?")
_SYSTEM = (
    "([用以]|改成|改写成|换成|写成)?<:24|12|二十四|十二|普通>(小?时)?(制|计时法|记时法|报时制)(表示|来表示)?"
)
_SECONDS_A_TURN = {"时针": 12 * 3600, "分针": 3600, "秒针": 60}
_TURNS = {"圈": Fraction(1), "周": Fraction(1), "大格": Fraction(1, 12), "小格": Fraction(1, 60)}
_HAND = "(钟面上|钟表上|时钟的)?<:[时分秒]针>"


class Time(NamedTuple):
    minutes: int
    """From the midnight before today."""
    has_part: bool


def _span(seconds: Fraction | int, unit: str = "分钟") -> Value:
    return Value(seconds / meanings(unit)[0].size, unit=meanings(unit)[0])


@phrase("time", f"<:今天|当天|明天|第二天|次日|隔天|><:{PART_OF_DAY}|><count><:[时点]整?|点钟|[时点]半>")
@phrase("time", f"<:今天|当天|明天|第二天|次日|隔天|><:{PART_OF_DAY}|><count>[时点]<count>分")
@phrase("time", f"<:今天|当天|明天|第二天|次日|隔天|><:{PART_OF_DAY}|><count>:<:[0-5][0-9]>")
def _time(at: Context, day: str, part: str, hour: int, rest: str | int) -> Time | None:
    minute = int(rest) if str(rest).isdigit() else 30 * ("半" in str(rest))
    if (
        hour > (12 if part else 24)
        or minute > 59
        or (hour == 12 and part not in ("", "中午", "下午", "晚上"))
    ):
        return None
    hour = int(since_midnight(hour, part))
    return Time(_DAY * (day not in ("", "今天", "当天")) + 60 * hour + minute, bool(part))


def _digits(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _settle_time(at: Context, words: str, minutes: int, *, in_halves: bool = False) -> Reading | None:
    minutes = minutes if minutes == _DAY else minutes % _DAY
    hour, minute = divmod(minutes, 60)
    part = (
        "上午"
        if hour < 12
        else "中午"
        if hour == 12
        else "下午"
        if at.is_traditional or hour < 19
        else "晚上"
    )
    if "_" not in words:
        theirs: Time | None = at.sole("time", words)
        is_vague = theirs and not theirs.has_part and in_halves
        return None if is_vague or not theirs else Reading(Said(is_true=theirs.minutes == minutes))
    if words == "_":
        written = part + _digits(minutes - 720 * (hour > 12)) if in_halves else ""
        return Reading(Said((Answer(kind="time", value=_digits(minutes), written=written),)))
    if not (asked := _ASKED.fullmatch(words)) or (minute and not asked["minute"]):
        return None
    shown = hour - 12 * (hour > 12 and bool(asked["part"] or in_halves))
    if asked["part"] not in (None, "_午") and at.sole("time", f"{asked['part']}{shown}时") != (
        60 * hour,
        True,
    ):
        return None
    pairs: list[tuple[Slot, Value | Words | list[Value] | int]] = [(Slot(asked["hour"]), shown)]
    if asked["part"] == "_午":
        pairs.insert(0, (Slot("_"), Words("上下"[hour >= 12])))
    if asked["minute"] == "_":
        pairs.append((Slot("_"), Value.of(minute, f"{minute:02}" * (":" in words))))
    elif int(asked["minute"] or 0) != minute:
        return None
    return settle(at, pairs, None)


@phrase("clause", f"<time>{_SYSTEM}(是|记作|记成|写作|写成)<a>", "<time><:>(也?就)?(是|也可以说是)<a>")
def _restated(at: Context, time: Time, system: str, slot: Slot) -> Reading | None:
    """Without 上午 or the like on either side, 3时 may be three hours."""
    if not (system or time.has_part or re.match(f"{PART_OF_DAY}|_午", slot.words)):
        return None
    in_halves = system in ("12", "十二", "普通") or (not system and not time.has_part)
    return _settle_time(at, slot.words, time.minutes, in_halves=in_halves)


@phrase("clause", "[从由]?<time>(到|至|~|-)<time>(之间|中间)?(一共|总共|共)?(是?经过了?|是|有|相隔)<a>")
def _elapsed(at: Context, start: Time, end: Time, slot: Slot) -> Reading | None:
    if end.minutes <= start.minutes:
        return None
    length = _span(60 * (end.minutes - start.minutes))
    step = "{}时{}分－{}时{}分＝{}时{}分".format(
        *(
            part
            for minutes in (end.minutes, start.minutes, end.minutes - start.minutes)
            for part in divmod(minutes, 60)
        )
    )
    return settle(at, [(slot, length)], length, in_script(at, step))


@phrase(
    "clause", "(现在是|从)?<time>再?(经过|过)了?<n><:后?>是<a>", "(现在是)?<time>的?<n><:[之以]?[前后]>是<a>"
)
def _later(at: Context, start: Time, length: Value, side: str, slot: Slot) -> Reading | None:
    length.compared(_span(0))
    end = start.minutes + length.size / 60 * (-1 if "前" in side else 1)
    if end.denominator > 1 or not 0 <= end <= _DAY or (not start.has_part and start.minutes < 780 <= end):
        return None
    return _settle_time(at, slot.words, int(end))


@phrase("movement", f"{_HAND}[走转]动?了?<count>个?<:圈|周|大格|小格>")
def _moved(at: Context, hand: str, count: int, mark: str) -> Value:
    return _span(
        _SECONDS_A_TURN[hand] * count * _TURNS[mark], {"时": "小时", "分": "分钟", "秒": "秒"}[hand[0]]
    )


@phrase("movement", f"{_HAND}从(数字)?<count>[走转]到(数字)?<count>")
def _moved_between(at: Context, hand: str, start: int, end: int) -> Value | None:
    return _moved(at, hand, (end - start) % 12, "大格") if start != end and max(start, end) <= 12 else None


@asks("<movement>(的时间|经过的时间)?(是|走了|经过了?|要|需要|用了|表示)<a>")
def _time_taken(at: Context, length: Value) -> Value:
    return length


@asks(f"<movement>{_HAND}(会|就|正好|刚好|要)?[走转]了?<a>个?<:圈|周|大格|小格>")
@asks(f"<it>{_HAND}(会|就|正好|刚好|要)?[走转]了?<a>个?<:圈|周|大格|小格>")
def _other_hand(at: Context, length: Value, hand: str, mark: str) -> Value:
    length.compared(_span(0))
    return Value(length.size / _SECONDS_A_TURN[hand] / _TURNS[mark])


_HANDS = "(钟面上)?<time>时?(钟面上)?的[时分]针[和与][时分]针"


def _angle(time: Time) -> Fraction:
    angle = Fraction(11 * time.minutes, 2) % 360
    return min(angle, 360 - angle)


@asks(f"{_HANDS}(所?[组形]?成的(较小的?)?夹?角|的夹角)是<a>[度°]")
def _degrees(at: Context, time: Time) -> Value:
    return Value(_angle(time))


@asks(f"{_HANDS}(所?[组形]?成的(较小的?)?夹?角是|的夹角是|[组形]?成)<a>角")
def _kind_of_angle(at: Context, time: Time) -> Words:
    return angle_name(_angle(time))
