"""What becomes of a result when its parts change: 积的变化规律, 商不变, a figure scaled."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from solver.solving.rules.phrases.changes import THEN, TRIALS, WILL, Change, settle_change
from solver.solving.rules.phrases.claims import Said
from solver.solving.rules.phrases.grammar import Context, phrase


class _Formula(NamedTuple):
    lead: str
    parts: tuple[str, ...]
    results: dict[str, Callable[..., Fraction]]
    """Up to a constant factor."""
    every: str = "(?!)"
    """Words for all the parts at once."""


_BASE = "底面(?:的)?(?:半径|直径|周长)"
_FORMULAS = (
    _Formula(
        "两个?数相加|在?加法(算式)?[中里]", ("一个加数", "另一个加数"), {"和": lambda a, b: a + b}, "两个加数"
    ),
    _Formula("两个?数相减|在?减法(算式)?[中里]", ("被减数", "减数"), {"差": lambda a, b: a - b}),
    _Formula(
        "两个?数相乘|在?乘法(算式)?[中里]",
        ("一个[因乘]数|被乘数", "另一个[因乘]数|乘数"),
        {"积": lambda a, b: a * b},
        "两个[因乘]数",
    ),
    _Formula("两个?数相除|在?除法(算式)?[中里]", ("被除数", "除数"), {"商": lambda a, b: a / b}),
    _Formula("分数", ("分子", "分母"), {"(?:这个)?分数(?:值|的?大小|的值)?": lambda a, b: a / b}),
    _Formula("比", ("前项", "后项"), {"比值": lambda a, b: a / b}),
    _Formula("圆", ("半径|直径|周长",), {"半径|直径|周长": lambda r: r, "面积": lambda r: r * r}),
    _Formula("正方形", ("边长|周长",), {"周长": lambda a: a, "面积": lambda a: a * a}),
    _Formula(
        "正方体", ("棱长",), {"棱长总?和": lambda a: a, "表面积": lambda a: a * a, "体积": lambda a: a**3}
    ),
    _Formula("长方形", ("长", "宽"), {"周长": lambda a, b: a + b, "面积": lambda a, b: a * b}),
    _Formula("三角形|平行四边形", ("底", "高"), {"面积": lambda a, h: a * h}),
    _Formula("梯形", ("上底", "下底", "高"), {"面积": lambda a, b, h: (a + b) * h}),
    _Formula(
        "长方体",
        ("长", "宽", "高"),
        {"体积": lambda a, b, h: a * b * h, "表面积": lambda a, b, h: a * b + b * h + a * h},
    ),
    _Formula("圆[柱锥]体?", (_BASE, "高"), {"体积": lambda r, h: r * r * h, "侧面积": lambda r, h: r * h}),
    _Formula("圆[柱锥]体?", ("底面积", "高"), {"体积": lambda s, h: s * h}),
)
_ARITHMETIC = _FORMULAS[:6]


def _changes(at: Context, formula: _Formula, words: str) -> list[Change]:
    """Of each part. 分子和分母都乘2 changes both."""
    names = "|".join((formula.every, *formula.parts))
    first, *pieces = re.split(f"({names})", words)
    changes, waiting = [Change()] * len(formula.parts), []
    for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
        waiting += [
            i for i, part in enumerate(formula.parts) if re.fullmatch(f"{part}|{formula.every}", name)
        ]
        if rest in ("", "和", "与", "、"):
            continue
        change = at.sole("change", re.sub("^(?:同时|都|各|也|分别)+|[、而]$", "", rest))
        if change is None or (change.shift and formula not in _ARITHMETIC and formula.lead != "梯形"):
            raise ValueError("no change that we know")
        changes = [change if index in waiting else each for index, each in enumerate(changes)]
        waiting = []
    if first or waiting:
        raise ValueError("words are left over")
    return changes


def _register(formula: _Formula) -> None:
    moves = f"(如果|若)?(把|将)?<:(?:{'|'.join((formula.every, *formula.parts))}).+>"
    lead = f"((把|将)?(一个)?({formula.lead})的){'?' * (formula in _ARITHMETIC)}"
    outcome = f"{THEN}((这个)?({formula.lead})的)?<:{'|'.join(formula.results)}>{WILL}<a>"
    cases = [tuple(map(Fraction, trial[: len(formula.parts)])) for trial in TRIALS]

    @phrase("clause", *(lead + moves + outcome * count for count in range(1, len(formula.results) + 1)))
    def follows(at: Context, words: str, *asked: Any) -> Said | None:
        changes, parts = _changes(at, formula, words), []
        for name, slot in zip(asked[::2], asked[1::2], strict=True):
            compute = next(each for result, each in formula.results.items() if re.fullmatch(result, name))
            pairs = [(compute(*case), compute(*map(Change.of, changes, case))) for case in cases]
            if not (reading := settle_change(at, slot, pairs)):
                return None
            parts.append(reading.meaning)
        verdicts = [each.is_true for each in parts if each.is_true is not None]
        return Said(tuple(a for each in parts for a in each.answers), all(verdicts) if verdicts else None)


for _formula in _FORMULAS:
    _register(_formula)
