"""Numbers as they are read aloud and written in full."""

import re
from fractions import Fraction

from solver.core.numbers import decimal_places, write_exact
from solver.language.lexicon import ZERO_TO_NINE

RECURS = "\u0307"
_GROUPS = ("", "万", "亿", "万亿")
_LONGEST_CYCLE = 18


def read_aloud(written: str, *, is_taiwanese: bool = False) -> str:
    """`30050.06`, `3/8`, `25%` or `-3`. Raises ValueError for anything else."""
    if written.startswith("-"):
        return "负" + read_aloud(written[1:])
    if written.endswith("%"):
        return "百分之" + read_aloud(written[:-1])
    if fraction := re.fullmatch("(?:([0-9]+)[又 ])?([0-9]+)/([0-9]+)", written):
        whole = read_aloud(fraction[1]) + "又" if fraction[1] else ""
        return f"{whole}{read_aloud(fraction[3])}分之{read_aloud(fraction[2])}"
    if not (found := re.fullmatch(r"([0-9]{1,16})(?:\.([0-9]+))?", written)):
        raise ValueError("not a plain number")
    words = _read_whole(int(found[1]))
    if is_taiwanese:
        words = words.replace("万亿", "兆")
    return words + ("点" + "".join(ZERO_TO_NINE[int(digit)] for digit in found[2]) if found[2] else "")


def _read_whole(number: int) -> str:
    """Zeros at the end of a group of four are silent, and any other run of them is one 零."""
    digits, words, is_gap = str(number), "", False
    for index, digit in enumerate(digits):
        group, place = divmod(len(digits) - 1 - index, 4)
        if digit != "0":
            words += "零" * is_gap + ZERO_TO_NINE[int(digit)] + ("", "十", "百", "千")[place]
        is_gap = digit == "0"
        if place == 0 and int(digits[max(index - 3, 0) : index + 1]):
            words, is_gap = words + _GROUPS[group], False
    if words.count("亿") == 2:
        words = words.replace("万亿", "万", 1)
    return words.removeprefix("一") if words.startswith("一十") else words or "零"


def cycle_of(number: Fraction) -> tuple[str, str]:
    """What comes before the digits that repeat, and those digits."""
    if decimal_places(number) is not None or number < 0:
        raise ValueError("it doesn't recur")
    whole, rest = divmod(number.numerator, number.denominator)
    digits, seen = "", dict[int, int]()
    while rest not in seen:
        if len(digits) > _LONGEST_CYCLE:
            raise OverflowError
        seen[rest] = len(digits)
        digit, rest = divmod(rest * 10, number.denominator)
        digits += str(digit)
    return f"{whole}.{digits[: seen[rest]]}", digits[seen[rest] :]


def write_recurring(number: Fraction) -> str:
    """With a dot over the first and the last digit that repeat."""
    if decimal_places(number) is not None:
        return write_exact(number)
    start, cycle = cycle_of(number)
    return start + cycle[0] + RECURS + (cycle[1:] + RECURS if cycle[1:] else "")
