"""Times of day. One alone only sets the scene; two are subtracted."""

import re
from fractions import Fraction

from solver.core.patterns import regex
from solver.core.problem import QuantityKind
from solver.language.day_parts import LATE, MORNING, since_midnight
from solver.language.lexicon import COUNTS_TO_TEN, PLURAL_COUNTS
from solver.language.quantities.asked import Asked
from solver.language.quantities.dates import days_in, find_dates, months_passed
from solver.language.quantities.numerals import numeral_value
from solver.language.quantities.passage import Mention, Passage

# Counting on takes time as the square of their number, and no model takes this many.
_MOST_CLOCKS = 40
_NEXT_DAY = regex("(?:第[二2]天|次日|隔天|隔日|翌日|明天|明(?=[早晚]))的?")
_TODAY = regex("今[天日早晚]")
_FIGURE = f"(?:[0-9]{{1,2}}|[零{COUNTS_TO_TEN}]{{1,3}})"
_CLOCK = regex(
    f"(?P<part>{MORNING}|{LATE}|中午|正午)?的?(?<![0-9:/第])(?<![0-9]\\.)(?P<hour>{_FIGURE})"
    "(?::(?P<digital>[0-5][0-9])(?![0-9:%/]|\\.[0-9])(?:分(?![钟别]))?"
    f"|(?P<word>[时点])(?:(?P<half>半)|(?P<quarters>[一三13])刻|零?(?P<minutes>{_FIGURE})(?:分(?!钟)|(?<=[0-9十]{{2}})))?)"
)
_RATIO = regex("比[是为例值]|[的之]比|按|化简|比$")
_LEADS_IN = regex("(?:[从到至于在日]|现在是|时间是|已经是|(?:[时点分]|:[0-9]{2})[-~—])$")
_LEADS_OUT = regex(
    "整|钟|[-~—至]|从|出发|到|抵达|发车|敲|开[始出往门]|起|结束|[上下放][课班学]|[关出]门|离|睡|起床"
)
_SCHEDULE = regex(
    "出发|到达|开始|结束|时间|时刻|[上下放][课班学]|[开关]门|营业|分钟|小时|多久|几[时分]|多少分"
)
_ASKS_THE_TIME = regex("几[时点](?!间)|什么时[候间刻]|\\(\\)时\\(\\)分")
_ASKS_HOW_LONG = regex("(?:[了用共需要过是]|经过|时间[是为有]?)(?:几|\\(\\))时")
STRIKES = regex("钟.*敲|敲.*[钟下响]")
_STROKES = regex(f"[0-9{PLURAL_COUNTS}][下响声]")
_WORKS_FOR = regex("(?:行驶?|走|加工|生产|共)(?![到至驶])|行驶(?![到至])")


def read_clocks(mentions: list[Mention], passage: Passage) -> list[Mention]:
    """Replace the numbers of each time of day by one mention, in hours since midnight."""
    matches = _find_clocks(passage)
    if not matches:
        return mentions
    clocks = [_clock(match, passage) for match in matches]
    if 1 < len(clocks) <= _MOST_CLOCKS:
        _count_on(clocks, matches, passage)
    # A lone 5时到达 may as well be five hours.
    is_bare = not matches[0]["part"] and matches[0][0].endswith("时")
    if len(clocks) == 1 and is_bare and passage.text.startswith("到", matches[0].end()):
        return mentions
    if not _are_computed_with(clocks, passage):
        for clock in clocks:
            clock.kind = "incidental"
    spans = [match.span() for match in matches] + [(clock.start, clock.end) for clock in clocks]
    taken = {position for span in spans for position in range(*span)}
    others = [mention for mention in mentions if taken.isdisjoint(range(mention.start, mention.end))]
    return sorted(others + clocks, key=lambda mention: mention.start)


def _find_clocks(passage: Passage) -> list[re.Match[str]]:
    if not re.search(f"[0-9{COUNTS_TO_TEN}][:时点]", passage.text):
        return []
    candidates = [match for match in _CLOCK.finditer(passage.text) if _is_an_hour(match, passage)]
    sure = {match for match in candidates if _is_clock(match, passage)}
    return [match for match in candidates if match in sure or _keeps_company(match, passage)] if sure else []


def _is_an_hour(match: re.Match[str], passage: Passage) -> bool:
    hour = numeral_value(match["hour"])
    return hour is not None and hour <= 24 and not passage.text.startswith(("间", "候"), match.end())


def _keeps_company(match: re.Match[str], passage: Passage) -> bool:
    """Beside a sure time of day, 9点 and 9:15 are times too. 9时 may still be nine hours."""
    before = passage.before(match.start())
    if match["word"] == "时":
        if match["minutes"]:
            return not re.search("[了用过需要息]$", before)
        goes_on_as_hours = re.match("[后内行走共能可就一的]|加工|生产", passage.after(match.end()))
        return not before and not goes_on_as_hours and not re.search("[每/]时", passage.text)
    return match[0] != "一点" and not _RATIO.search(before)


def _is_clock(match: re.Match[str], passage: Passage) -> bool:
    before, after = passage.before(match.start()), passage.after(match.end())
    if match["part"]:
        # 上午3时行了90千米 tells how long; but not after 从…到.
        return not _WORKS_FOR.match(after) or not match[0].endswith("时") or before.endswith(tuple("从到至"))
    if match["digital"]:
        is_timed = (
            match["digital"].startswith("0") or _SCHEDULE.search(passage.text) or _LEADS_IN.search(before)
        )
        return bool(is_timed) and not _RATIO.search(before) and not after.startswith("的比")
    if match["word"] == "点" and (match["half"] or match["minutes"] or match["quarters"]):
        return True
    if match["word"] == "时" and re.search("[每/]时", passage.text) and not before.endswith(("从", "于")):
        return False
    if match["minutes"] and re.search("(?:了|用|经过|需要?)$", before):
        return False
    return bool(_LEADS_IN.search(before) or _LEADS_OUT.match(after)) and match[0] != "一点"


def _clock(match: re.Match[str], passage: Passage) -> Mention:
    minutes = numeral_value(match["digital"] or match["minutes"] or "0") or Fraction(0)
    minutes += 30 if match["half"] else 15 * (numeral_value(match["quarters"] or "0") or 0)
    hours = (numeral_value(match["hour"]) or 0) + minutes / 60
    is_bare_hour = match.end("word") == match.end() and match["word"] == "时"
    end = match.end("hour") if is_bare_hour else match.end()
    kind: QuantityKind = "compound" if minutes else "digits" if match["hour"].isdigit() else "numeral"
    return Mention(match.start("hour"), end, hours, kind, unit=passage.in_script("时", "時"))


def _count_on(clocks: list[Mention], matches: list[re.Match[str]], passage: Passage) -> None:
    """Count every time from the first one's midnight: 下午3时 is 15时, and 第二天6时 is 30时."""
    stated = [clock.value for clock in clocks]
    hours = [
        since_midnight(clock.value, match["part"] or "") for clock, match in zip(clocks, matches, strict=True)
    ]
    starts = [match.start() for match in matches]
    is_a_pair = len(clocks) == 2
    days = 0
    for index in range(1, len(clocks)):
        previous, is_bare = hours[index - 1], not matches[index]["part"]
        passed, starts[index] = _days_between(matches[index - 1], matches[index], passage)
        days += passed
        hours[index] += 24 * days
        if (
            is_bare
            and not passed
            and stated[index] < 12
            and _is_after_noon(hours[index], previous, matches, index)
        ):
            hours[index] += 12
        elif (
            is_a_pair and not passed and hours[index] < previous and _runs_overnight(matches, hours, passage)
        ):
            hours[index] += 24
    # Within one afternoon, 2时 and 5时 subtract as they are.
    if all(hour == value + 12 for hour, value in zip(hours, stated, strict=True)):
        return
    for clock, hour, start in zip(clocks, hours, starts, strict=True):
        if hour != clock.value:
            clock.value, clock.start, clock.kind = hour, start, "compound"


def _is_after_noon(hours: Fraction, previous: Fraction, matches: list[re.Match[str]], index: int) -> bool:
    """The bare 5:00 of 下午2:00到5:00, or of 9:00到5:00. After 21:00 it is the next morning's."""
    earlier = matches[index - 1]
    on_24_hour_clock = (numeral_value(earlier["hour"]) or 0) > 12 or matches[index]["hour"].startswith("0")
    is_afternoon = any(re.fullmatch(LATE, match["part"] or "") for match in matches[:index]) and previous > 12
    if on_24_hour_clock or hours >= previous:
        return False
    # 8:00上课，7:40到校 only tells the earlier time second.
    return hours + 12 > previous - 3 if is_afternoon else previous - hours > 2 and hours < 7


def _runs_overnight(matches: list[re.Match[str]], hours: list[Fraction], passage: Passage) -> bool:
    between = passage.text[matches[0].end() : matches[1].start()]
    is_a_range = re.fullmatch("[^,。]{0,4}[到至~—-]", between) is not None
    return (
        hours[0] >= 17
        and hours[1] <= 12
        and (is_a_range or re.search("睡|到达|抵达|夜", passage.text) is not None)
    )


def _days_between(earlier: re.Match[str], later: re.Match[str], passage: Passage) -> tuple[int, int]:
    """How many midnights the words between two times pass, and where the later time's words start."""
    text = passage.text
    if word := _NEXT_DAY.search(text, earlier.end(), later.end()):
        return 1, word.start() if word.end() == later.start() else later.start()
    if "昨" in text[: earlier.end()] and _TODAY.search(text, earlier.end(), later.end()):
        return 1, later.start()
    dates = find_dates(text[: later.start()])
    if len(dates) > 1 and dates[-2].start < earlier.start() < dates[-1].start:
        months = sum(days_in(month, text) or 28 for month in months_passed(dates[-2], dates[-1]))
        return max(months + dates[-1].day - dates[-2].day, 0), later.start()
    return 0, later.start()


def _are_computed_with(clocks: list[Mention], passage: Passage) -> bool:
    if STRIKES.search(passage.text):
        # Where the strokes aren't given, the hours stand for them.
        return not _STROKES.search(passage.text)
    return len(clocks) > 1 or _ASKS_THE_TIME.search(passage.text) is not None


def is_timed_in_minutes(mentions: list[Mention], passage: Passage) -> bool:
    """Whether 多长时间 is better answered in minutes: 7:40 to 8:15 is 35分钟, and not 7/12时."""
    hours = [mention.value for mention in mentions if mention.in_pool and mention.unit in ("时", "時")]
    if len(hours) < 2 or not re.search("多[长少]的?时间|多久|时间[是为有]?多[长少]", passage.text):
        return False
    elapsed = (
        abs(Fraction(sum(hours[1::2]) - sum(hours[::2]))) if len(hours) % 2 == 0 else hours[-1] - hours[0]
    )
    return len(_find_clocks(passage)) > 1 and (elapsed < 1 or Fraction(2 * elapsed).denominator > 1)


def defies_clock_arithmetic(passage: Passage, asked: Asked) -> bool:
    """Whether two times come in an order that can't be explained, or the answer is a time with minutes."""
    times = _find_clocks(passage)
    text = passage.text
    tells_the_time = times and _ASKS_THE_TIME.search(text) and not _ASKS_HOW_LONG.search(text)
    if tells_the_time and len(asked.units) < 2 and re.search("分|半|刻|:[0-9]|[.][0-9]", text):
        return True
    if len(times) != 2:
        return False
    clocks = [_clock(match, passage) for match in times]
    _count_on(clocks, times, passage)
    is_days_later = re.search("第[三四3-9]天|后天", text) is not None
    return clocks[0].value - clocks[1].value > 2 or is_days_later
