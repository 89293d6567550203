"""Writing a new value the way that the old one was written: 十二, １２, 3/4, 八折, 3公尺5公分."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from solver.core.numbers import decimal_places, write_decimal, write_exact
from solver.core.patterns import regex
from solver.core.problem import Quantity
from solver.language.lexicon import COUNTS_TO_NINE, COUNTS_TO_TEN, ZERO_TO_NINE
from solver.language.quantities.numerals import chinese_numeral, numeral_value
from solver.language.script import fold, is_traditional

# The 百 of 百分之, the 千 of 3千米5米 and the 万 of 1.5万 are no figures of their own.
_FIGURE = regex(
    r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?|[⁰¹²³⁴-⁹]+|[₀-₉]+"
    rf"|[{COUNTS_TO_TEN}](?:[零{COUNTS_TO_TEN}百]|千(?![米克])|万(?=[零{COUNTS_TO_NINE}]))*"
)
_SPOKEN_DECIMALS = regex(f"点([{ZERO_TO_NINE}]+)")
_WIDE = str.maketrans("0123456789.,", "０１２３４５６７８９．，")
_SCRIPTS = ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉")
_GLYPHS = {
    Fraction(unicodedata.normalize("NFKC", each).replace("⁄", "/")): each for each in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}
_LARGEST_NUMERAL = 10**8


class Form(NamedTuple):
    write: Callable[[Fraction], str | None]
    """None for a value that this form can't hold."""
    grain: Fraction
    """The smallest step that it can show; 0 for a fraction."""


class _Figure(NamedTuple):
    start: int
    end: int
    value: Fraction


def form_of(quantity: Quantity, text: str) -> Form | None:
    """None for a number that can only be written as it stands: 一半, 对折, 3万5千."""
    written = _Written(text[quantity.start : quantity.end], is_traditional(text), bool(quantity.unit))
    if quantity.kind == "fraction":
        return _fraction(written)
    if quantity.kind in ("discount", "tenths"):
        return _leading_digits(written, quantity)
    if len(written.figures) == 1 and written.figures[0].value:
        return _single(written, quantity)
    is_pair = len(written.figures) == 2 and all(figure.value.denominator == 1 for figure in written.figures)
    return _compound(written, quantity) if quantity.kind == "compound" and is_pair else None


class _Written:
    """A number's own characters, with the places of its figures."""

    def __init__(self, text: str, traditional: bool, has_unit: bool) -> None:
        self.text, self.plain = text, fold(text)
        self._traditional, self._has_unit = traditional, has_unit
        self.figures: list[_Figure] = []
        for match in _FIGURE.finditer(self.plain):
            if self.figures and match.start() < self.figures[-1].end:
                continue
            decimals = _SPOKEN_DECIMALS.match(self.plain, match.end())
            is_decimal = decimals and not self.plain.startswith(("十", "分", "刻"), decimals.end())
            end = decimals.end() if decimals and is_decimal else match.end()
            spelt = unicodedata.normalize("NFKC", self.plain[match.start() : end]).replace(",", "")
            self.figures.append(_Figure(match.start(), end, numeral_value(spelt) or Fraction(0)))

    def with_figures(self, values: Sequence[Fraction], counts: bool = True) -> str | None:
        text = self.text
        for figure, value in zip(self.figures[::-1], values[::-1], strict=True):
            spelt = self.spell(value, self.text[figure.start : figure.end], counts)
            if spelt is None:
                return None
            text = text[: figure.start] + spelt + text[figure.end :]
        return text

    def spell(self, value: Fraction, like: str, counts: bool) -> str | None:
        plain, places = fold(like), decimal_places(value)
        if places is None or value <= 0:
            return None
        for digits in _SCRIPTS:
            if like[0] in digits:
                return str(value).translate(str.maketrans("0123456789", digits))
        if not plain[0].isascii():
            return self._in_words(value, counts) if bool(places) == ("点" in plain) else None
        whole, _, decimals = plain.partition(".")
        # 2.50 may become 3.00, but 2.5 becomes neither 3.0 nor 2.25.
        if places > len(decimals) or (places < len(decimals) and not decimals.endswith("0")):
            return None
        new_whole, point, new_decimals = write_decimal(value, len(decimals)).partition(".")
        if "," in whole:
            new_whole = f"{int(new_whole):,}"
        elif whole.startswith("0"):
            new_whole = new_whole.zfill(len(whole))
        spelt = new_whole + point + new_decimals
        return spelt if like[0].isascii() else spelt.translate(_WIDE)

    def _in_words(self, value: Fraction, counts: bool) -> str | None:
        if value >= _LARGEST_NUMERAL:
            return None
        myriads, rest = divmod(floor(value), 10**4)
        words = ("两" if myriads == 2 else chinese_numeral(myriads)) + "万" if myriads else ""
        words += "零" * (myriads > 0 and 0 < rest < 1000) + chinese_numeral(rest)
        if decimals := write_exact(value).partition(".")[2]:
            words = (words or "零") + "点" + "".join(ZERO_TO_NINE[int(digit)] for digit in decimals)
        if words == "二" and counts and self._has_unit:
            words = "两"
        return words.translate(str.maketrans("两万点", "兩萬點")) if self._traditional else words


def _single(written: _Written, quantity: Quantity) -> Form:
    """One figure, perhaps scaled (45%, 1.5万, 3打) or with something added (两个半, 下午3)."""
    figure = written.figures[0]
    is_scaled = quantity.kind != "compound" and "半" not in written.plain
    scale = quantity.value / figure.value if is_scaled else Fraction(1)
    added = quantity.value - figure.value * scale
    places = len(re.split("[.点]", written.plain[figure.start : figure.end] + ".")[1].rstrip("0"))
    return Form(lambda value: written.with_figures([(value - added) / scale]), scale / 10**places)


def _compound(written: _Written, quantity: Quantity) -> Form | None:
    first, second = (figure.value for figure in written.figures)
    if not first or "刻" in written.plain:
        return None
    if fold(quantity.unit) == "时":
        large, small = Fraction(1), Fraction(1, 60)
    elif quantity.value.denominator > 1:  # 两块五
        large, small = Fraction(1), (quantity.value - first) / second
    else:
        large, small = (quantity.value - second) / first, Fraction(1)
    added = quantity.value - first * large - second * small
    is_digital = ":" in written.plain

    def write(value: Fraction) -> str | None:
        larges, rest = divmod(value - added, large)
        if is_digital and larges > 0 and (minutes := rest / small).denominator == 1:
            hours, last = written.figures
            clock = f"{larges}{written.text[hours.end : last.start]}{int(minutes):02}"
            return written.text[: hours.start] + clock + written.text[last.end :]
        # 3米零5厘米 can't become 3米零50厘米.
        keeps_its_zero = "零" not in written.plain or len(str(rest / small)) == len(str(second))
        return written.with_figures([Fraction(larges), rest / small]) if keeps_its_zero else None

    return Form(write, small)


def _fraction(written: _Written) -> Form | None:
    has_glyph = written.text[-1] in _GLYPHS.values()
    has_whole = len(written.figures) == (1 if has_glyph else 3)
    if not has_glyph and len(written.figures) not in (2, 3):
        return None

    def write(value: Fraction) -> str | None:
        whole, part = divmod(value, 1) if has_whole else (0, value)
        if part.denominator == 1 or (has_whole and not whole):
            return None
        if has_glyph:
            return f"{whole or ''}{_GLYPHS[part]}" if part in _GLYPHS else None
        terms = (
            [part.denominator, part.numerator]
            if "之" in written.plain
            else [part.numerator, part.denominator]
        )
        return written.with_figures([Fraction(term) for term in [whole] * has_whole + terms], counts=False)

    return Form(write, Fraction(0))


def _leading_digits(written: _Written, quantity: Quantity) -> Form | None:
    """八折, 85折, 7.5折 and 三成五 name the first digits of a share."""
    plain = written.plain
    if plain[0] in "对半十" or not 0 < quantity.value < 1:
        return None
    has_hundredths = (quantity.value * 10).denominator > 1

    def write(value: Fraction) -> str | None:
        if not (Fraction(1, 10) <= value < 1 and (value * 100).denominator == 1):
            return None
        digits = "0123456789" if plain[0].isascii() else ZERO_TO_NINE
        tens, ones = (digits[digit] if digit else "" for digit in divmod(int(value * 100), 10))
        if quantity.kind == "tenths" and "." not in plain:
            return f"{tens}成{ones}"
        point = written.text[1] if plain[1] in ".点" and ones else ""
        return f"{tens}{point}{ones}{written.text[-1]}"

    return Form(write, Fraction(1, 100 if has_hundredths or quantity.kind == "discount" else 10))
