"""Times of day. One alone only sets the scene; two are subtracted."""

import re
from fractions import Fraction

from solver.reading.problem import QuantityKind
from solver.reading.quantities.numerals import numeral_value
from solver.reading.quantities.passage import Mention, Passage

_MORNING = "上午|早上|早晨|清晨|凌晨|早"
_LATE = "下午|傍晚|晚上|夜里|夜间|晚"
_FIGURE = "(?:[0-9]{1,2}|[零一二两三四五六七八九十]{1,3})"
_CLOCK = re.compile(
    f"(?P<part>{_MORNING}|{_LATE}|中午)?(?<![0-9.:/第])(?P<hour>{_FIGURE})"
    "(?::(?P<digital>[0-5][0-9])(?![0-9:%/]|\\.[0-9])"
    f"|(?P<word>[时点])(?:(?P<half>半)|(?P<quarters>[一三13])刻|(?P<minutes>{_FIGURE})(?:分(?!钟)|(?<=[0-9十]{{2}})))?)"
)
_RATIO = re.compile("比[是为例值]|[的之]比|按|化简|比$")
_LEADS_IN = re.compile("(?:[从到至于在日]|现在是|时间是|已经是|(?:[时点分]|:[0-9]{2})[-~—])$")
_LEADS_OUT = re.compile(
    "整|钟|[-~—至]|从|出发|到|抵达|发车|敲|开[始出往门]|起|结束|[上下放][课班学]|[关出]门|离"
)
_SCHEDULE = re.compile("出发|到达|开始|结束|时间|时刻|[上下放][课班学]|[开关]门|营业|分钟|小时")
_ASKS_THE_TIME = re.compile("几[时点](?!间)|什么时[候间刻]")


def read_clocks(mentions: list[Mention], passage: Passage) -> list[Mention]:
    """Replace the numbers of each time of day by one mention, in hours since midnight."""
    matches = _find_clocks(passage)
    if not matches:
        return mentions
    clocks = [_clock(match, passage) for match in matches]
    if len(clocks) > 1:
        _count_past_noon(clocks, matches)
    # A lone 5时到达 may as well be five hours.
    is_bare = not matches[0]["part"] and matches[0][0].endswith("时")
    if len(clocks) == 1 and is_bare and passage.text.startswith("到", matches[0].end()):
        return mentions
    if not _are_computed_with(clocks, passage):
        for clock in clocks:
            clock.kind = "incidental"
    taken = {position for match in matches for position in range(*match.span())}
    others = [mention for mention in mentions if taken.isdisjoint(range(mention.start, mention.end))]
    return sorted(others + clocks, key=lambda mention: mention.start)


def _find_clocks(passage: Passage) -> list[re.Match[str]]:
    if not re.search("[0-9一二两三四五六七八九十][:时点]", passage.text):
        return []
    return [match for match in _CLOCK.finditer(passage.text) if _is_clock(match, passage)]


def _is_clock(match: re.Match[str], passage: Passage) -> bool:
    hour = numeral_value(match["hour"])
    if hour is None or hour > 24 or passage.text.startswith(("间", "候"), match.end()):
        return False
    before, after = passage.before(match.start()), passage.after(match.end())
    if match["part"]:
        return not after.startswith(("行", "走", "加工", "生产", "共")) or match["word"] != "时"
    if match["digital"]:
        is_timed = (
            match["digital"].startswith("0") or _SCHEDULE.search(passage.text) or _LEADS_IN.search(before)
        )
        return bool(is_timed) and not _RATIO.search(before) and not after.startswith("的比")
    if match["word"] == "点" and (match["half"] or match["minutes"] or match["quarters"]):
        return True
    if match["word"] == "时" and re.search("[每/]时", passage.text) and not before.endswith(("从", "于")):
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


def _count_past_noon(clocks: list[Mention], matches: list[re.Match[str]]) -> None:
    """下午3时 is 15时 beside a time before noon."""
    first = matches[0]["part"] or ""
    if re.fullmatch(_LATE, first) and all(re.fullmatch(_LATE, match["part"] or first) for match in matches):
        return
    for clock, match in zip(clocks, matches, strict=True):
        part = match["part"] or ""
        if (re.fullmatch(_LATE, part) and clock.value < 12) or (part == "中午" and clock.value < 3):
            clock.value += 12
            clock.start, clock.kind = match.start(), "compound"


def _are_computed_with(clocks: list[Mention], passage: Passage) -> bool:
    if "敲" in passage.text:
        return False
    return len(clocks) > 1 or _ASKS_THE_TIME.search(passage.text) is not None


def defies_clock_arithmetic(passage: Passage) -> bool:
    """Whether the times pass midnight, or the answer is a time of day with minutes."""
    times = _find_clocks(passage)
    if times and _ASKS_THE_TIME.search(passage.text) and re.search("分|半|刻|:[0-9]|[.][0-9]", passage.text):
        return True
    if len(times) != 2:
        return False
    clocks = [_clock(match, passage) for match in times]
    _count_past_noon(clocks, times)
    between = passage.text[times[0].end() : times[1].start()]
    return clocks[1].value < clocks[0].value or re.search("第二天|次日|隔天|翌日|明天", between) is not None
