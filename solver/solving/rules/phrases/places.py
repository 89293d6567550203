"""Digits and their places."""

import re
from dataclasses import replace
from fractions import Fraction
from math import floor

from solver.core.numbers import write_exact
from solver.solving.rules.phrases.amounts import AND, is_inexact_division
from solver.solving.rules.phrases.claims import Said, Slot, asks, in_words, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Value, Words

_WHOLE_PLACES = [
    "个",
    "十",
    "百",
    "千",
    "万",
    "十万",
    "百万",
    "千万",
    "亿",
    "十亿",
    "百亿",
    "千亿",
    "兆",
    "十兆",
    "百兆",
    "千兆",
]
POWERS = {name: power for power, name in enumerate(_WHOLE_PLACES)}
POWERS |= {"十分": -1, "百分": -2, "千分": -3, "万分": -4}
PLACE = "|".join(sorted(POWERS, key=len, reverse=True))
_NAMES = {power: name for name, power in POWERS.items()}
DIGIT = "(上|上面)?的(数字|数)?"


def _name(power: int, suffix: str = "") -> Words:
    if power not in _NAMES:
        raise ValueError("no such place")
    return Words(_NAMES[power] + suffix, wrong=f"({PLACE}){suffix}")


def counting_unit(power: int) -> Value:
    name = _name(power).right
    return Value(Fraction(10) ** power, name.replace("个", "一") if power >= 0 else "")


def digits_of(value: Value) -> str:
    """A quotient of whole numbers is taken without its remainder."""
    if is_inexact_division(value):
        return str(floor(value.number))
    written = value.written if re.fullmatch(r"[0-9.]+", value.written) else write_exact(value.number)
    if value.unit or not re.fullmatch(r"[0-9.]+", written):
        raise ValueError("it has no digits")
    return written


def digit_at(value: Value, power: int) -> int:
    if value.unit or value.number < 0:
        raise ValueError("it has no digits")
    return floor(value.number / Fraction(10) ** power) % 10


def _place_of(value: Value, digit: int) -> int:
    front, _, back = digits_of(value).partition(".")
    (index,) = (index for index, each in enumerate(front + back) if each == str(digit))
    return len(front) - 1 - index


@phrase("place", f"<:{PLACE}>位")
def _place(at: Context, name: str) -> int:
    return POWERS[name]


@phrase("place", "从?[右]([边面]|往左|到左|向左)?[起数]第<count>位")
def _from_the_right(at: Context, count: int) -> int:
    return count - 1


@phrase("clause", "(在?数位顺序表[中里])?从右(边|面|往左|到左|向左)?[起数]")
def _counting_from_the_right(at: Context) -> Said:
    return Said(names={"right": Value.of(1)})


@phrase("place", "第<count>位")
def _nth(at: Context, count: int) -> int | None:
    return count - 1 if "right" in at.names else None


@phrase("place", "小数点(右[边面]|后面?)的第<count>位", "小数部分的第<count>位")
def _after_the_point(at: Context, count: int) -> int:
    return -count


@phrase("place", "<place>的<:左|右>[边面](一位|的第?一位)?")
def _beside(at: Context, power: int, side: str) -> int:
    return power + (1 if side == "左" else -1)


@phrase("place", "(一个)?<count>位数(它)?的最高位")
def _highest(at: Context, digits: int) -> int:
    return digits - 1


@asks("(在?数位顺序表[中里])?<place>是<a>位")
def _named(at: Context, power: int) -> Words:
    return _name(power)


@asks("(在?数位顺序表[中里])?<place>是<a>")
def _named_in_full(at: Context, power: int) -> Words:
    return _name(power, "位")


@asks("(一个数的)?最高位是<place>(的数|这个数|它)是(一个)?<a>位数")
def _length_from_place(at: Context, power: int) -> Value | None:
    return in_words(power + 1) if power >= 0 else None


@phrase("clause", f"{AND}<place>相邻的(两个)?数位(分别)?是<:.+>[和与、]<:.+>")
def _adjacent_places(at: Context, power: int, first: str, second: str) -> Reading | Said:
    names = [_name(power + side, "位" * (first != "_位")) for side in (1, -1)]
    if "_" not in first:
        return Said(is_true={first, second} == {each.right for each in names})
    return settle(
        at,
        [(Slot(each.removesuffix("位")), name) for each, name in zip((first, second), names, strict=False)],
        None,
    )


@phrase("n", "<place>的计数单位")
def _unit_of_place(at: Context, power: int) -> Value:
    return counting_unit(power)


@phrase("n", "<it>的计数单位")
def _unit_of_decimal(at: Context, value: Value) -> Value | None:
    places = len(digits_of(value).partition(".")[2])
    return replace(counting_unit(-places), topic=value) if places else None


@phrase("n", f"<it>(中|里)?的<place>{DIGIT}")
def _digit_of(at: Context, value: Value, power: int) -> Value:
    return Value(Fraction(digit_at(value, power)), topic=value)


@phrase("n", "<it>的<:整数|小数>部分")
def _part(at: Context, value: Value, word: str) -> Value | None:
    return Value(Fraction(floor(value.number)), topic=value) if word == "整数" else None


@asks("<it>是(一个|个)?<a>位数")
def _length(at: Context, value: Value) -> Value | None:
    return None if "." in (digits := digits_of(value)) else in_words(len(digits))


@asks("<it>(是|有)(一个|个)?<a>位小数")
def _places(at: Context, value: Value) -> Value | None:
    """Where a product ends in 0, books differ on whether it counts."""
    front, sign, back = value.operands or (value, "", value)
    places = [len(digits_of(each).partition(".")[2]) for each in (value, front, back)]
    is_shortened = sign == "*" and places[0] != places[1] + places[2]
    return None if is_shortened or not places[0] else in_words(places[0])


@asks("<it>的最高位[是在]<a>位上?")
def _top(at: Context, value: Value) -> Words | None:
    return _name(len(digits_of(value).partition(".")[0]) - 1) if value.number >= 1 else None


@asks("<it>的最高位[是在]<a>")
def _top_in_full(at: Context, value: Value) -> Words | None:
    return (name := _top(at, value)) and _name(POWERS[name.right], "位")


@phrase(
    "digit", "在?<it>(这个数)?(中|里|中的|里的|[的]|其中的)(数字)?<:[0-9]>", "(其中的?)?<it>(数字)?<:[0-9]>"
)
def _digit_in(at: Context, value: Value, digit: str) -> tuple[Value, int]:
    return value, int(digit)


@phrase("clause", "<digit>(是在|在|位于)<a>位上?")
def _where(at: Context, digit: tuple[Value, int], slot: Slot) -> Reading:
    return settle(at, [(slot, _name(_place_of(*digit)))], digit[0])


@phrase("clause", "<digit>(是在|在|位于)<a>位上?(表示|代表)<a>个<a>")
def _where_and_what(at: Context, digit: tuple[Value, int], *slots: Slot) -> Reading:
    power = _place_of(*digit)
    return settle(at, list(zip(slots, (_name(power), digit[1], counting_unit(power)), strict=True)), digit[0])


@phrase("clause", "<digit>(表示|代表)的?(是)?<a>个<a>")
def _what(at: Context, digit: tuple[Value, int], count: Slot, unit: Slot) -> Reading:
    return settle(at, [(count, digit[1]), (unit, counting_unit(_place_of(*digit)))], digit[0])


@phrase("clause", "<digit>(是在|在|位于)<a>位上?(表示|代表)<:[^个]+>")
def _where_and_worth(at: Context, digit: tuple[Value, int], place: Slot, worth: str) -> Reading:
    power = _place_of(*digit)
    return settle(
        at, [(place, _name(power)), (Slot(worth), Value(digit[1] * Fraction(10) ** power))], digit[0]
    )


@phrase("clause", "<digit>所?(表示|代表)(的数值)?的?(是)?<:[^个]+>", "<digit>的数值是<:[^个]+>")
def _worth(at: Context, digit: tuple[Value, int], worth: str) -> Reading:
    return settle(at, [(Slot(worth), Value(digit[1] * Fraction(10) ** _place_of(*digit)))], digit[0])


@phrase("clause", f"<it>的<place>{DIGIT}是<a>表示<a>个<a>")
def _digit_and_worth(at: Context, value: Value, power: int, *slots: Slot) -> Reading:
    digit = digit_at(value, power)
    return settle(at, list(zip(slots, (digit, digit, counting_unit(power)), strict=True)), value)


@asks("小数点的左[边面]第<count>位是<a>位(小数点)?的右[边面]第<count>位是<a>位")
def _either_side(at: Context, left: int, right: int) -> tuple[Words, Words]:
    return _name(left - 1), _name(-right)
