"""How far an amount may move and still be believed. The teacher's own number is taken to be plausible."""

import re
from fractions import Fraction
from typing import NamedTuple

from solver.core.patterns import regex
from solver.core.problem import SHARE_KINDS, Quantity
from solver.language.lexicon import COUNTS_TO_TEN
from solver.solving.story.text import Story, WrittenUnit

_CLOCK = (
    f"[上中下]午|早[上晨]|[清凌]晨|[傍夜]晚|晚[上间]|[0-9]:[0-5][0-9]|[0-9{COUNTS_TO_TEN}]点"
    "|[从到至][0-9]{1,2}时|[0-9]时(?:[0-9]+分)?(?:整|出发|开始|结束|[上下放][课班学])"
)
# For each kind of unit: the words that narrow it, and the share by which it may then move.
_NARROW = {
    "岁": ("", Fraction(1, 7)),
    "分": ("成绩|考|测|得|平均分|评委", Fraction(1, 12)),
    "time": ("睡", Fraction(1, 7)),
    "temperature": ("", Fraction(1, 5)),
    "length": ("身高|跳[高远]|步长|一步|每步", Fraction(1, 16)),
    "mass": ("体重", Fraction(1, 7)),
    "count": ("班|心[脏跳]|脉搏|[坐乘载住]", Fraction(1, 5)),
}
_SPEED = regex("每(?:小?时|分|秒)|[时分秒]速|速度|/(?:小?时|分|秒|h|s)")
_SPEED_SPREAD, _USUAL_SPREAD = Fraction(1, 4), Fraction(1, 2)
# An amount at or under one of these stays so: the hours of a day, full marks, a right angle.
_CEILINGS = {
    "小时": (12, 24),
    "分钟": (59,),
    "秒": (59,),
    "个月": (11, 12),
    "分": (10, 100),
    "度": (89, 179, 359),
}


class Range(NamedTuple):
    low: Fraction
    high: Fraction


def plausible_range(story: Story, index: int, wide: bool) -> Range:
    """`wide` is for when nothing near the old value makes the steps come out."""
    quantity = story.problem.quantities[index]
    value, unit = quantity.value, story.unit(quantity.unit)
    if quantity.kind in SHARE_KINDS and not quantity.unit:
        return _share_range(story, quantity, wide)
    if is_clock_time(story, quantity):
        # 上午 and 下午 stand outside the number, so it stays in its part of the day.
        start, end = next(
            ((a, b) for a, b in ((5, 12), (12, 13), (13, 18), (18, 24)) if a <= value < b), (1, 48)
        )
        return Range(max(value - 1, Fraction(start)), min(value + 1, end - Fraction(1, 60)))
    if quantity.unit in ("日", "号", "號") and story.has("月"):
        return Range(max(value - 6, Fraction(1)), min(value + 6, Fraction(28)))
    clause = story.plain[slice(*story.clause_at(story.spans[index].start))]
    spread = narrow_spread(story, unit, clause)
    low, high = around(
        value, (spread or _USUAL_SPREAD) * (1 if not wide else Fraction(3, 2) if spread else 3)
    )
    if value.denominator == 1 and quantity.kind in ("digits", "numeral"):
        least = min(value // 2, 2) if spread else 4 if wide else 3
        low, high = max(min(low, value - least), Fraction(2)), max(high, value + least)
        smallest = 10 ** (len(str(value)) - 1)
        if not wide and value != smallest:  # As many digits make it as hard.
            low, high = max(low, Fraction(smallest)), min(high, Fraction(10 * smallest - 1))
    elif value < 1 and not quantity.unit:  # a share, written as a decimal
        high = min(high, Fraction(99, 100))
    return Range(low, min(high, ceiling(story, unit, value) or high))


def around(value: Fraction, spread: Fraction) -> Range:
    return Range(value / (1 + spread), value * (1 + spread))


def narrow_spread(story: Story, unit: WrittenUnit | None, clause: str) -> Fraction | None:
    """For ages, marks, heights and speeds, which have less room than other amounts."""
    if unit and unit.kind in _NARROW:
        words, spread = _NARROW[unit.kind]
        if re.search(words, clause) or (unit.kind != "count" and story.has(words)):
            return spread
    return _SPEED_SPREAD if unit and unit.kind.startswith("length") and _SPEED.search(clause) else None


def ceiling(story: Story, unit: WrittenUnit | None, value: Fraction) -> Fraction | None:
    name = unit.meaning.name if unit else ""
    ceilings: tuple[int, ...] = _CEILINGS.get(name, ())
    if name == "天":
        ceilings = (
            (5,) * story.has("上[课学班]|工作") * story.has("周|星期")
            + (7,) * story.has("周|星期")
            + (28, 30) * story.has("月")
        )
    elif name in ("节", "堂") and story.has("课"):
        ceilings = (4,) * story.has("[上下]午") + (6, 8) * story.has("天|日")
    elif name in ("人", "名", "位", "口"):
        ceilings = (4, 5) * story.has("小[汽轿客]车|出租车|计程车") + (6,) * story.has("一家|全家|[每一]户")
    elif name in ("餐", "顿") or (name == "次" and story.has("药|刷牙")):
        ceilings = (3, 4)
    elif name == "年" and story.has("利[率息]|存"):
        ceilings = (3, 5)
    elif name.startswith("千米") and story.has("[汽客货轿开]车") and story.has(_SPEED.pattern):
        ceilings = (120,)
    return next((Fraction(each) for each in ceilings if value <= each), None)


def is_clock_time(story: Story, quantity: Quantity) -> bool:
    return quantity.unit in ("时", "時") and story.has(_CLOCK)


def _share_range(story: Story, quantity: Quantity, wide: bool) -> Range:
    value, stretch = quantity.value, 2 if wide else 1
    if quantity.kind == "discount":
        return Range(
            min(value, max(value - Fraction(1, 5), Fraction(1, 2))),
            min(value + Fraction(1, 5), Fraction(19, 20)),
        )
    if quantity.kind == "fraction":
        low, high = around(value, Fraction(3 * stretch, 4))
    elif Fraction(4, 5) <= value < 1:  # attendance, or the share that passed
        low, high = value - Fraction(stretch, 12), value + Fraction(stretch, 12)
    elif story.has("利率|税率|出[油粉米糖]率|含[盐糖]率") or value > 1:
        low, high = around(value, Fraction(stretch, 4))
    else:
        low, high = around(value, Fraction(stretch * (3 if value < Fraction(1, 3) else 1), 3))
    return (
        Range(low, min(high, Fraction(99, 100))) if value < 1 else Range(max(low, Fraction(101, 100)), high)
    )
