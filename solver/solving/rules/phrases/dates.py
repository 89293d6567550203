"""The calendar: leap years, the days of a month, and days of the week."""

from calendar import isleap, monthrange
from datetime import date

from solver.solving.rules.phrases.claims import asks
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.values import Kind, Value, Words

_WEEKDAYS = "一二三四五六日"
_WEEK = "(星期|周|礼拜)"
_COMMON, _LEAP = 2023, 2024


@phrase("year", "(公元|西元)?<:[12][0-9][0-9][0-9]>年")
def _year(at: Context, digits: str) -> Value:
    return Value.of(int(digits), digits + "年")


@phrase("year", "<:平|闰>年")
def _kind_of_year(at: Context, word: str) -> Value:
    return _year(at, str(_LEAP if word == "闰" else _COMMON))


@phrase("year", "(这一?年|该年|)")
def _that_year(at: Context) -> Value | None:
    return at.subject if isinstance(at.subject, Value) and at.subject.written.endswith("年") else None


@phrase("noun", "<:平|闰>年", "<:>年份")
def _years(at: Context, word: str) -> Kind:
    def passes(value: Value) -> bool:
        if not 1000 <= value.number < 3000:
            raise ValueError("no year")
        return not word or isleap(int(value.number)) == (word == "闰")

    return Kind(passes)


@asks("<year>是<a>年")
def _leap(at: Context, year: Value) -> Words:
    return Words("闰" if isleap(year.whole) else "平", wrong="[平闰]")


@phrase("months", "<count>月份?")
def _month(at: Context, month: int) -> range | None:
    return range(month, month + 1) if 1 <= month <= 12 else None


@phrase("months", "第<count>季度?")
def _quarter(at: Context, quarter: int) -> range | None:
    return range(3 * quarter - 2, 3 * quarter + 1) if 1 <= quarter <= 4 else None


@phrase("months", "<:上半年|下半年|全年|一年|>")
def _half(at: Context, word: str) -> range:
    return range(7 if word == "下半年" else 1, 7 if word == "上半年" else 13)


@asks("<year>的<months>(一共|共)?(有|是)<a>[天日]")
def _days(at: Context, year: Value, months: range) -> int:
    return sum(monthrange(year.whole, month)[1] for month in months)


@asks("(每年|一年中)?的<months>(一共|共|都)?(有|是)<a>[天日]")
def _days_in_any_year(at: Context, months: range) -> int | None:
    return None if 2 in months else _days(at, Value.of(_COMMON), months)


@phrase("date", "<year><count>月<count>[日号]")
def _date(at: Context, year: Value, month: int, day: int) -> tuple[date, bool]:
    return date(year.whole, month, day), True


@phrase("date", "(今年|某年|同年|这一?年)?的<count>月<count>[日号]")
def _date_in_any_year(at: Context, month: int, day: int) -> tuple[date, bool]:
    return date(_COMMON, month, day), False


def _weekday(start: str, days: int) -> Words:
    name = _WEEKDAYS[(_WEEKDAYS.index(start.replace("天", "日")) + days) % 7]
    return Words(name, "天" * (name == "日"), f"[{_WEEKDAYS}天]")


@asks(f"今天是{_WEEK}<:[{_WEEKDAYS}天]>(那么)?(再过|过|再经过)?<count>天<:[以之]?[前后]|>是{_WEEK}<a>")
def _after_days(at: Context, start: str, days: int, side: str) -> Words:
    return _weekday(start, -days if "前" in side else days)


@asks(f"<date>是{_WEEK}<:[{_WEEKDAYS}天]>(那么)?<date>是{_WEEK}<a>")
def _on_date(at: Context, first: tuple[date, bool], start: str, second: tuple[date, bool]) -> Words | None:
    (one, is_dated), (other, has_year) = first, second
    other = other if has_year else other.replace(year=one.year)
    is_unsure = not is_dated and (has_year or (one.month <= 2) != (other.month <= 2))
    return None if is_unsure else _weekday(start, (other - one).days)


@asks("<months>[和与、]<months>(这两个月)?(一共|共)有?<a>[天日]")
def _days_in_both(at: Context, first: range, second: range) -> int | None:
    months = {*first, *second}
    is_plain = len(months) == 2 and 2 not in months
    return sum(monthrange(_COMMON, month)[1] for month in months) if is_plain else None
