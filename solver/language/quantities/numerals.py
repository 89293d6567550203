"""The values of Chinese numerals: 两百零五, 一百二, 三点五, 3万5千."""

from fractions import Fraction

from solver.core.patterns import regex
from solver.language.lexicon import MULTIPLIERS, PLAIN_FOR_FORMAL, ZERO_TO_NINE

_WRITTEN_PLACES = ((1000, "千"), (100, "百"), (10, "十"), (1, ""))
DIGITS = {character: value for value, character in enumerate(ZERO_TO_NINE)} | {"〇": 0, "两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_VARIANTS = str.maketrans({"廿": "二十", "卅": "三十"}) | PLAIN_FOR_FORMAL
_PIECE = regex(r"[0-9]+(?:\.[0-9]+)?|.")


def numeral_value(written: str) -> Fraction | None:
    """None where the characters are no one number: 三四 (three or four), 五一, 十十."""
    if written.isascii() and written.isdigit():
        return Fraction(int(written))
    if written in DIGITS:
        return Fraction(DIGITS[written])
    whole, _, decimals = written.translate(_VARIANTS).partition("点")
    if not decimals:
        return _whole_value(whole)
    places = decimals.rstrip("万亿")
    value = _whole_value(whole)
    if value is None or not places or any(character not in DIGITS for character in places):
        return None
    value += Fraction("0." + "".join(str(DIGITS[character]) for character in places))
    return value * MULTIPLIERS.get(decimals[len(places) :], 1)


def _whole_value(written: str) -> Fraction | None:
    total = section = Fraction(0)
    pending: Fraction | None = None
    last_place = 0
    after_zero = False
    for piece in _PIECE.findall(written):
        if piece in _PLACES:
            if 0 < last_place <= _PLACES[piece]:
                return None
            section += (1 if pending is None else pending) * _PLACES[piece]
            pending, last_place, after_zero = None, _PLACES[piece], False
        elif piece in MULTIPLIERS:
            section += pending or 0
            if total < MULTIPLIERS[piece]:
                total, section = Fraction(0), (total + section) or Fraction(1)
            total += section * MULTIPLIERS[piece]
            section, pending, last_place, after_zero = Fraction(0), None, MULTIPLIERS[piece], False
        elif pending is not None:
            return None
        elif piece in "零〇":
            after_zero = True
        elif piece in DIGITS or piece[0] in "0123456789":
            pending = Fraction(DIGITS.get(piece, piece))
        else:
            return None
    # A last digit takes the next place down: 一百二 is 120, and 两万五 is 25000.
    if pending is not None and pending < 10 and last_place > 10 and not after_zero:
        pending *= last_place // 10
    return total + section + (pending or 0)


def chinese_numeral(number: int) -> str:
    """1 to 9999, as it is read aloud."""
    words, is_gap = "", False
    for size, name in _WRITTEN_PLACES:
        digit = number // size % 10
        if digit:
            words += "零" * is_gap + ("两" if digit == 2 and size >= 100 else ZERO_TO_NINE[digit]) + name
        is_gap = bool(words) and not digit
    return words[1:] if words.startswith("一十") else words
