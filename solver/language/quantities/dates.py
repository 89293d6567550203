"""The calendar: how many days a named month has, and how far apart two dates are."""

import calendar
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from solver.core.patterns import regex
from solver.core.problem import Conversion
from solver.language.lexicon import ONE_TO_TEN
from solver.language.quantities.numerals import numeral_value
from solver.language.quantities.passage import Mention, Passage

_FIGURE = f"(?:[0-9]{{1,2}}|[{ONE_TO_TEN}]{{1,3}})"
_START = rf"(?<![0-9{ONE_TO_TEN}])(?<![0-9]\.)"
_DATE = regex(
    f"(?:{_START}(?P<month>{_FIGURE})月份?的?|(?P<next>下个?月的?|次月)|(?<=[到至~—-])|[本当同]月)(?P<day>{_FIGURE})[日号]"
)
_MONTHS = regex(
    f"{_START}(?P<first>{_FIGURE})(?:月份?)?(?:(?P<link>[、和与到至~-])(?P<last>{_FIGURE}|[三四五六七八九](?=两)))?"
    "(?:这?两个)?(?<![0-9十]个)月份?"
)
_PART_OF_A_MONTH = regex(f"{_FIGURE}[日号]|[上中下前初底]")
_PART_OF_A_YEAR = regex("第?(?P<quarter>[一二三四1-4])季度|(?P<half>[上下])半年")
_YEAR = regex("(?<![0-9])(?:19|20)[0-9]{2}(?=年)|(?<=民国)[0-9]{2,3}(?=年)")
_REPUBLIC_ERA = 1911
_COMMON_YEAR, _LEAP_YEAR = 2001, 2004
_COUNTS_DAYS = regex("天|每日|[几少]日(?![出回到开结])")


class Date(NamedTuple):
    start: int
    """Where the day's number starts."""
    month: int
    day: int


def find_dates(text: str) -> list[Date]:
    """The 9日 of 3月2日到9日 takes the month before it."""
    dates: list[Date] = []
    for match in _DATE.finditer(text) if "月" in text else ():
        month = _whole(match["month"]) if match["month"] else dates[-1].month if dates else 0
        month = month % 12 + 1 if month and match["next"] else month
        if 1 <= month <= 12 and 1 <= _whole(match["day"]) <= 31:
            dates.append(Date(match.start("day"), month, _whole(match["day"])))
    return dates


def counted_dates(text: str) -> list[Date]:
    """The dates, if the days between them are wanted. Dates in different years are counted in years."""
    dates = find_dates(text)
    years = sorted(set(map(int, _YEAR.findall(text))))
    if len({(date.month, date.day) for date in dates}) < 2 or not _COUNTS_DAYS.search(text):
        return []
    turns_the_year = len(years) == 2 and years[1] - years[0] == 1 and dates[-1].month < dates[0].month
    return dates if len(years) < 2 or turns_the_year else []


def months_passed(first: Date, later: Date) -> list[int]:
    return [(first.month + step - 1) % 12 + 1 for step in range((later.month - first.month) % 12)]


def days_in(month: int, text: str) -> int | None:
    """None for a February whose year is not told."""
    told = _year_told(text) if month == 2 else _COMMON_YEAR
    return None if told is None else calendar.monthrange(told, month)[1]


@lru_cache(maxsize=1)  # asked again for every date
def _year_told(text: str) -> int | None:
    years = [int(year) + (_REPUBLIC_ERA if len(year) < 4 else 0) for year in _YEAR.findall(text)]
    return _LEAP_YEAR if "闰年" in text else _COMMON_YEAR if "平年" in text else max(years, default=None)


def count_dates_on(mentions: list[Mention], passage: Passage) -> bool:
    """After 3月25日, count 4月5日 as the 36th, so that the two subtract. False if February is in doubt."""
    dates = counted_dates(passage.text)
    pooled = {mention.start: mention for mention in mentions if mention.in_pool}
    is_sure = True
    for date in dates[1:]:
        months = months_passed(dates[0], date)
        if months and (mention := pooled.get(date.start)):
            is_sure &= all(days_in(month, passage.text) for month in months)
            lengths = [days_in(month, passage.text) or 28 for month in months]
            value = sum(lengths) + mention.value
            facts = [f"{month}月有{length}天" for month, length in zip(months, lengths, strict=True)]
            facts.append("＋".join(map(str, [*lengths, mention.value])) + f"＝{value}")
            mention.conversion = Conversion(value=value, unit=mention.unit, facts=tuple(facts))
    return is_sure


def days_in_named_period(passage: Passage) -> Mention | None:
    """The one stretch of months that the problem names (4月份, 七、八月, 第三季度), as its number of days."""
    text = passage.text
    named = [(match, _listed_months(match)) for match in _MONTHS.finditer(text)]
    named += [(match, _months_of(match)) for match in _PART_OF_A_YEAR.finditer(text)]
    if len({months for _, months in named}) != 1:
        return None
    match, months = named[-1]
    if (
        not months
        or _PART_OF_A_MONTH.match(text, match.end())
        or text.endswith(("每", "一个"), 0, match.start())
    ):
        return None
    lengths = [days_in(month, text) or 0 for month in months]
    return Mention(*match.span(), Fraction(sum(lengths)), "compound", unit="天") if all(lengths) else None


def _listed_months(match: re.Match[str]) -> tuple[int, ...]:
    first = _whole(match["first"])
    last = _whole(match["last"]) if match["last"] else first
    if not 1 <= first <= last <= 12:
        return ()
    return (first, last) if match["link"] in ("、", "和", "与") else tuple(range(first, last + 1))


def _months_of(match: re.Match[str]) -> tuple[int, ...]:
    length, place = (3, _whole(match["quarter"])) if match["quarter"] else (6, 1 + (match["half"] == "下"))
    return tuple(range(length * (place - 1) + 1, length * place + 1))


def _whole(figure: str) -> int:
    return int(numeral_value(figure) or 0)
