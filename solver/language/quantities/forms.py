"""Every way to write a number. What the number does in its sentence is for `roles` to say."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from math import gcd

from solver.core.numbers import recurring_value, write_exact
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN, FORMAL_ONE_TO_TEN, NUMERALS, ONE_TO_NINE
from solver.language.quantities.numerals import DIGITS, numeral_value
from solver.language.quantities.passage import Mention, Passage
from solver.language.units import COUNT

_DIGIT = f"[{ONE_TO_NINE}]"
_INTEGER = "[0-9]++"
_DECIMAL = r"[0-9]++(?:\.[0-9]++)?+"
_SPOKEN_WHOLE = f"[{NUMERALS}廿卅]{{1,24}}"
_SPOKEN = f"{_SPOKEN_WHOLE}(?:点[零〇{ONE_TO_NINE}]{{1,8}}+(?![十分刻])[万亿]?)?"
_ANY = f"(?:{_DECIMAL}|{_SPOKEN})"
_GLYPH = "[¼-¾⅐-⅞]"
_WHOLE_PART = f"(?:(?P<whole>{_INTEGER})又?)?"
_MATH_OPEN, _MATH_CLOSE = r"(?:\${1,2}|\\\()", r"(?:\${1,2}|\\\))"

_QUOTIENT = regex("商(?![店品场家人贩城厦量定业标])")
# Most numbers are this plain, and need not be tried against every form.
_PLAIN_DIGITS = regex(f"{_DECIMAL}(?=[.?。]|,[^0-9]|千[米克]|分钟|(?![又分折成十百千万亿]|个半)[一-鿿])")

Reader = Callable[[re.Match[str], Passage], Mention | None]
_FORMS: list[tuple[re.Pattern[str], Reader]] = []


def _form(*patterns: str) -> Callable[[Reader], Reader]:
    """At each position the forms are tried in this file's order, until a reader accepts its match."""

    def register(reader: Reader) -> Reader:
        _FORMS.extend((regex(pattern), reader) for pattern in patterns)
        return reader

    return register


def read_number(passage: Passage, position: int) -> Mention | None:
    if match := _PLAIN_DIGITS.match(passage.text, position):
        return _digits(match, passage)
    for pattern, reader in _FORMS:
        if (match := pattern.match(passage.text, position)) and (mention := reader(match, passage)):
            return mention
    return None


def _percent(match: re.Match[str], hundredths: Fraction) -> Mention:
    return Mention(*match.span(), hundredths / 100, "percent", f"{write_exact(hundredths)}%")


@_form("([0-9]++)\\.([0-9]{0,20}?)([0-9]\u0307(?:[0-9]{1,20}\u0307){0,20})")
def _recurring(match: re.Match[str], passage: Passage) -> Mention:
    """Dots stand over the digits that recur, or over the first and the last of them."""
    value = recurring_value(match[1], match[2], match[3].replace("\u0307", ""))
    return Mention(*match.span(), value, "fraction", write_exact(value))


def _latex_argument(name: str) -> str:
    """`{12}`, or one digit without braces."""
    return rf"\{{?(?P<{name}>(?<=\{{){_DECIMAL}(?=\}})|(?<!\{{)[0-9])\}}?"


@_form(
    rf"{_MATH_OPEN}?{_WHOLE_PART}{_MATH_OPEN}?\\[dtc]?frac ?"
    rf"{_latex_argument('top')} ?{_latex_argument('bottom')}{_MATH_CLOSE}?",
    rf"{_WHOLE_PART}\((?P<top>{_INTEGER})/(?P<bottom>{_INTEGER})\)",
    rf"{_WHOLE_PART}\(\((?P<top>{_INTEGER})\)/\((?P<bottom>{_INTEGER})\)\)",
    rf"(?P<whole>{_ANY})又(?P<top>{_INTEGER})/(?P<bottom>{_INTEGER})",
    rf"(?:(?P<whole>{_ANY})又)?(?P<bottom>{_ANY})[分份]之(?P<top>{_DECIMAL}|{_SPOKEN}(?<!千(?=[米克])))",
    rf"{_WHOLE_PART}(?P<top>[⁰¹²³⁴-⁹]{{1,6}})/(?P<bottom>[₀-₉]{{1,6}})",
)
def _fraction(match: re.Match[str], passage: Passage) -> Mention | None:
    parts = match.groupdict()
    whole, top, bottom = (
        numeral_value(unicodedata.normalize("NFKC", parts.get(name) or "0"))
        for name in ("whole", "top", "bottom")
    )
    if whole is None or top is None or not bottom:
        return None
    if parts["bottom"] == "百" and not whole:
        return _percent(match, top)
    written = f"{f'{whole}又' if whole else ''}{write_exact(top)}/{write_exact(bottom)}"
    return Mention(*match.span(), whole + top / bottom, "fraction", written)


@_form(rf"(?P<whole>{_INTEGER}) (?P<top>{_INTEGER})/(?P<bottom>{_INTEGER})(?!\.[0-9])")
def _spaced_mixed_number(match: re.Match[str], passage: Passage) -> Mention | None:
    return _fraction(match, passage) if int(match["top"]) < int(match["bottom"]) else None


@_form(f"{_WHOLE_PART}(?P<glyph>{_GLYPH})")
def _fraction_glyph(match: re.Match[str], passage: Passage) -> Mention:
    part = unicodedata.normalize("NFKC", match["glyph"]).replace("⁄", "/")
    whole = int(match["whole"] or 0)
    return Mention(*match.span(), whole + Fraction(part), "fraction", f"{whole}又{part}" if whole else part)


@_form(rf"(?<![/0-9])(?P<top>{_INTEGER})/(?P<bottom>{_INTEGER})(?!\.[0-9]|[/%]|的?商)")
def _slashed_fraction(match: re.Match[str], passage: Passage) -> Mention | None:
    """A fraction, unless the slash is plainly a division sign."""
    top, bottom = int(match["top"]), int(match["bottom"])
    before, after = passage.before(match.start()), passage.after(match.end())
    is_plain = top < bottom <= 100 and gcd(top, bottom) == 1
    in_a_sum = before.endswith(tuple("+-*")) or after.startswith(tuple("+-*="))
    is_whole = bottom > 0 and top > bottom and top % bottom == 0
    looks_divided = (
        is_whole or top > 100 or _QUOTIENT.search(passage.text) or (in_a_sum and "*" in before + after)
    )
    if looks_divided and not is_plain and not passage.unit_at(match.end()):
        return None
    return _fraction(match, passage)


@_form(rf"({_DECIMAL})\\?([%‰])", rf"\$({_DECIMAL})\\?(%)\$")
def _percentage(match: re.Match[str], passage: Passage) -> Mention:
    return _percent(match, Fraction(match[1]) / (10 if match[2] == "‰" else 1))


_FOLDING = regex("绳|纸|线|布|带|丝|折痕|剪|对折[0-9一两二三四再]")


@_form(rf"({_DECIMAL}|{_DIGIT}点?{_DIGIT}?)折(?![叠痕线成])", "(对)折", "(半)价")
def _discount(match: re.Match[str], passage: Passage) -> Mention | None:
    figure = match[1]
    around = passage.before(match.start()) + match[0] + passage.after(match.end())
    is_priced = re.search("[打价售卖买元]", around) is not None
    if figure == "对" and "打对折" not in around and (_FOLDING.search(around) or not is_priced):
        return None
    if not is_priced and re.search("绳|井", around):
        return None
    value = Fraction(
        5 if figure in "对半" else "".join(str(DIGITS.get(c, c)) for c in figure.replace("点", "."))
    )
    # 8折, 7.5折 and 75折 all name the leading digits of the share that is paid.
    while value >= 1 and value != 10:
        value /= 10
    value = min(value, Fraction(1))
    return Mention(*match.span(), value, "discount", passage.in_script(f"{write_exact(value * 100)}%", ""))


@_form(rf"({_DECIMAL}|{_DIGIT}|[两十])成(?![人本绩为员功品活年群立交熟])(?:(半|{_DIGIT}|[1-9](?![0-9.])))?")
def _tenths(match: re.Match[str], passage: Passage) -> Mention | None:
    tenths = numeral_value(match[1])
    if tenths is None or tenths > 10 or passage.before(match.start()).endswith(("第", "星期", "周")):
        return None
    hundredths = tenths * 10 + (5 if match[2] == "半" else numeral_value(match[2] or "0") or 0)
    return Mention(*match.span(), hundredths / 100, "tenths", f"{write_exact(hundredths)}%")


@_form("一半(?![径圆])")
def _a_half(match: re.Match[str], passage: Passage) -> Mention:
    return Mention(*match.span(), Fraction(1, 2), "half", "1/2")


@_form("(?<![上下前后大多])半(?![场边路途夜程球导票])", "(?<=[前后])半(?=个?小时|分钟)", "半(?=数)")
def _half_a_unit(match: re.Match[str], passage: Passage) -> Mention | None:
    unit = passage.unit_at(match.end())
    if passage.text.startswith("数", match.end()):
        return Mention(match.start(), match.end() + 1, Fraction(1, 2), "half", "1/2")
    return Mention(*match.span(), Fraction(1, 2), "half") if unit and unit not in "圆圓" else None


@_form(f"({_INTEGER}|{_SPOKEN_WHOLE})个半(?![圆径球场导])")
def _and_a_half(match: re.Match[str], passage: Passage) -> Mention | None:
    whole = numeral_value(match[1])
    if whole is None:
        return None
    unit = passage.unit_at(match.end())
    meaning = passage.meaning(unit)
    if meaning is None or meaning.dimension == COUNT:
        unit = passage.as_written(match.end() - 2, match.end() - 1)
    return Mention(*match.span(), whole + Fraction(1, 2), "numeral", unit=unit)


_LIST_CUE = regex("分别|依次|如下|各[是为有]|数据|数列|[两二三四五2-5][个次]数|成绩")


def _has_sibling(match: re.Match[str], unit: str, passage: Passage) -> bool:
    """In 分别是1,200元和3,500元 the list is made by the 和, and not by the comma."""
    after = passage.after(match.end() + len(unit))
    return bool(re.match("[和与、][0-9]", after) or passage.before(match.start()).endswith(tuple("和与、")))


_FIRST_GROUP = "(?<![0-9][,:/ ])[1-9][0-9]{0,2}"
_LATER_GROUPS = "(?P<mark>[, ])[0-9]{3}(?:(?P=mark)[0-9]{3})*+"


@_form(rf"{_FIRST_GROUP}{_LATER_GROUPS}(?:\.[0-9]++)?+(?![0-9%/]|[, ][0-9])")
def _grouped_digits(match: re.Match[str], passage: Passage) -> Mention | None:
    """12,500 is one number, and 120,135,150 a list."""
    groups = match[0].split(match["mark"])
    if not any(group.startswith("0") for group in groups):
        unit = passage.unit_at(match.end())
        is_even = len(groups[0]) == 3
        goes_on = re.match("[、和与及][0-9]{1,3}(?![0-9,])", passage.text[match.end() : match.end() + 6])
        is_cued = _LIST_CUE.search(passage.before(match.start())) and not _has_sibling(match, unit, passage)
        if goes_on or is_cued or (is_even and len(groups) > 2):
            return None
        # A full-width comma or a space usually parts two numbers.
        is_weak_mark = "," not in passage.as_written(*match.span())
        ends_clause = unit and not passage.after(match.end() + len(unit))
        if is_weak_mark and (is_even or not (unit == "元" or ends_clause)):
            return None
    return Mention(*match.span(), Fraction("".join(groups)), "digits")


_PLACE = "(?:[十百千]?[万亿]|千(?![米克瓦卡升焦帕])|百(?!分))"


@_form(
    rf"(?:{_DECIMAL}{_PLACE}(?:零(?=[0-9]))?){{1,4}}(?:{_DECIMAL}(?![/%]))?",
    f"[壹贰叁肆伍陆柒捌玖拾][零{FORMAL_ONE_TO_TEN}佰仟万]{{0,20}}(?=[元圆角])",
    f"[壹贰叁肆伍陆柒捌玖][拾佰仟][零{FORMAL_ONE_TO_TEN}佰仟万]{{0,20}}",
)
def _digits_with_places(match: re.Match[str], passage: Passage) -> Mention | None:
    # A lone 万 or 亿 goes with the unit until the question has been read.
    value = None if re.fullmatch(f"{_DECIMAL}[万亿]", match[0]) else numeral_value(match[0])
    return None if value is None else Mention(*match.span(), value, "digits")


@_form(_DECIMAL)
def _digits(match: re.Match[str], passage: Passage) -> Mention | None:
    before = passage.text[max(match.start() - 4, 0) : match.start()]
    if match[0] in ("2", "3") and before.endswith(("m", "m^", "米^", "m**", "米**", "m^{")):
        return None
    is_price = before.endswith(("$", "¥")) and "$" not in passage.after(match.end())[:1]
    unit = "元" if is_price and not re.match(r"[-+*×÷=\\万亿]", passage.after(match.end())) else ""
    if "." in match[0]:
        return Mention(*match.span(), Fraction(match[0]), "digits", match[0], unit)
    return Mention(*match.span(), Fraction(int(match[0])), "digits", unit=unit)


@_form(f"(?<!几)(?=[{COUNTS_TO_TEN}廿卅]|零点){_SPOKEN}", "(?<=每)[百千万](?:千(?=[米克]))?", "[俩仨]")
def _numeral(match: re.Match[str], passage: Passage) -> Mention | None:
    written = match[0].replace("俩", "两").replace("仨", "三")
    # 两千米 is two kilometres, and 三两 three taels; but 三万五千米 is so many metres.
    takes_thousand = written[-1] == "千" and len(passage.unit_at(match.end() - 1)) > 1
    if (takes_thousand and "万" not in written) or (len(written) > 1 and written[-1] == "两"):
        written = written[:-1]
    value = numeral_value(written) if written else None
    return None if value is None else Mention(match.start(), match.start() + len(written), value, "numeral")
