"""Negative numbers: amounts of opposite meaning, temperatures, and sides of the number line."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.solving.rules.phrases.claims import Said, Slot, asks, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.values import Value, Words

_PAIRS = "收入/支出 存入/取出 盈利/亏损 上升/下降 上涨/下跌 增加/减少 运进/运出 零上/零下 前进/后退 高于/低于"
_PAIRS += " 东/西 南/北 左/右 上/下 前/后"
_OPPOSITES = {a: b for pair in _PAIRS.split() for a, b in (pair.split("/"), pair.split("/")[::-1])}
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_UNIT = "<:[^-+_0-9记应可就表]{0,3}>"
_DEGREES = f"<:[-+]?{_NUMBER}>(℃|°c)"


def _opposite(way: str) -> str:
    """上升 becomes 下降, and 向东走 becomes 向西走."""
    (word,) = re.findall("|".join(_OPPOSITES), way)
    return way.replace(word, _OPPOSITES[word])


def _signs(at: Context, unit: str) -> dict[str, Fraction]:
    start = f"sign {unit} "
    named = ((name, each) for name, each in at.names.items() if name.startswith(start))
    return {name.removeprefix(start): each.number for name, each in named if isinstance(each, Value)}


@phrase("fact", f"<:[^-+_0-9]+?><:{_NUMBER}>{_UNIT}(应该?|可以|就)?记[作做为]<:[-+]?{_NUMBER}|_>{_UNIT}")
def _recorded(at: Context, way: str, amount: str, unit: str, written: str, again: str) -> Said | None:
    """The first such clause settles which way is positive, and the later ones follow it."""
    way = re.sub("^(?:把|将|规定)", "", way)
    if again not in (unit, ""):
        return None
    if not at.names:
        if written == "_" or abs(Fraction(written)) != Fraction(amount):
            return None
        side = -1 if written[0] == "-" else 1
        sides = {way: side, _opposite(way): -side}
        return Said(names={f"sign {unit} {name}": Value.of(each) for name, each in sides.items()})
    (sign,) = (each for name, each in _signs(at, unit).items() if name.endswith(way))
    number = sign * Fraction(amount)
    return Said((Answer(value=number),)) if written == "_" else Said(is_true=Fraction(written) == number)


@phrase("fact", f"<:[-+]{_NUMBER}>{_UNIT}就?表示_")
def _meant(at: Context, written: str, unit: str) -> Reading:
    (way,) = (name for name, sign in _signs(at, unit).items() if (sign < 0) == (written[0] == "-"))
    return settle(at, [(Slot("_"), Words(way + written[1:] + unit.replace("°c", "℃")))], None)


@asks(f"{_DEGREES}比{_DEGREES}(的温度)?要?<a>", category="fact")
def _warmer(at: Context, first: str, second: str) -> Words | None:
    gap = Fraction(first) - Fraction(second)
    return Words("高" if gap > 0 else "低", wrong="[高低]") if gap else None


@asks(f"在?(数轴|直线)上<:[-+]?{_NUMBER}>在<:[-+]?{_NUMBER}>的<a>[边侧面]", category="fact")
def _side(at: Context, first: str, second: str) -> Words | None:
    gap = Fraction(first) - Fraction(second)
    return Words("右" if gap > 0 else "左", wrong="[左右]") if gap else None
