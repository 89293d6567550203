"""What words alone settle about figures: angles, triangles, radius and diameter, opposite directions."""

import re
from dataclasses import replace
from fractions import Fraction

from solver.core.numbers import write_exact
from solver.solving.rules.phrases.amounts import AND
from solver.solving.rules.phrases.claims import Said, Slot, asks, settle
from solver.solving.rules.phrases.forms import simplest_ratio
from solver.solving.rules.phrases.grammar import Context, Reading, know, phrase
from solver.solving.rules.phrases.values import Value, Words

know("锐直钝平周")
_POWERS = {"半径": 1, "直径": 1, "周长": 1, "边长": 1, "棱长": 1, "面积": 2, "表面积": 2, "体积": 3}
_MEASURED = "|".join(_POWERS)
_OPPOSITE = str.maketrans("东西南北", "西东北南")
_HEADING = re.compile(r"([东西南北])(?:偏([东西南北])([0-9]+)[°度]|([东西南北]))?(?:方向|[方面边])?上?")
_BEARINGS = {"北": 0, "东": 90, "南": 180, "西": 270}


def angle_name(degrees: Fraction) -> Words:
    named = {Fraction(90): "直", Fraction(180): "平", Fraction(360): "周"}
    if degrees not in named and not 0 < degrees < 180:
        raise ValueError("it has no name at this level")
    return Words(named.get(degrees) or ("锐" if degrees < 90 else "钝"), wrong="[锐直钝平周]")


@asks("(一个)?<figure>[度°]的角?是(一个)?<a>角", "一个角是<figure>[度°](它|这个角)是<a>角")
def _angle(at: Context, degrees: Value) -> Words:
    return angle_name(degrees.number)


@phrase("angles", "三个内?角的(度数)?(的|之)比是<ratio>")
def _angles_in_ratio(at: Context, terms: tuple[Value, ...]) -> list[Fraction] | None:
    return (
        [180 * each.number / sum(term.number for term in terms) for each in terms]
        if len(terms) == 3
        else None
    )


@phrase("angles", f"有?两个内?角(的度数)?分别是<figure>[度°]{AND}<figure>[度°]")
def _two_angles(at: Context, first: Value, second: Value) -> list[Fraction] | None:
    rest = 180 - first.number - second.number
    return [first.number, second.number, rest] if rest > 0 else None


@asks("在?(一个)?三角形(中|的)<angles>(那么)?(按角分)?(这个三角形|它|这)(一定)?是(一个)?<a>三角形")
def _triangle(at: Context, angles: list[Fraction]) -> Reading:
    name = angle_name(max(angles)).right
    steps = ("、".join(f"{write_exact(each)}°" for each in angles),)
    return Reading(Words(f"{name}角", wrong="[锐直钝]角"), steps)


_STICKS = "([三3][根条](小棒|线段|木棒|木条|边))?"
_CLOSES = "<:不?>(能|可以)[围组拼摆]成(一个)?三角形"


def _makes_triangle(no: str, sides: tuple[Value, ...]) -> Reading | None:
    if len(sides) != 3 or len({bool(each.unit) for each in sides}) > 1:
        return None
    short, middle, long = sorted(sides, key=lambda each: each.size)
    closes = short.size + middle.size > long.size
    sign = "＞" if closes else "＝" if short.size + middle.size == long.size else "＜"
    steps = (f"{short.printed}＋{middle.printed}{sign}{long.printed}",) * (
        short.unit == middle.unit == long.unit
    )
    return Reading(Said(is_true=closes != bool(no)), steps)


@phrase("clause", f"{_CLOSES}的(一组)?是<list>")
def _sides_that_close(at: Context, no: str, sides: tuple[Value, ...]) -> Reading | None:
    return _makes_triangle(no, sides)


@phrase("clause", f"用?{_STICKS}(长度?(分别)?是?)?<list>长?的{_STICKS}(正好|一定)?{_CLOSES}")
def _sides_close(at: Context, sides: tuple[Value, ...], no: str) -> Reading | None:
    return _makes_triangle(no, sides)


@asks(
    f"(两个|大小两个?)(圆|正方形|正方体)的<:{_MEASURED}>(的|之)比是<ratio>(那么|则)?"
    f"(它们|这两个(圆|正方形|正方体))?的<:{_MEASURED}>(的|之)比(也)?是<a>"
)
def _scaled(at: Context, given: str, terms: tuple[Value, ...], asked: str) -> Value | None:
    if _POWERS[given] != 1:
        return None
    return replace(
        simplest_ratio(tuple(Value(each.size ** _POWERS[asked]) for each in terms)), is_strict=False
    )


_OPENED = "(把|将)?圆规的(两脚尖?)?(之?间的距离|[张打叉]开的距离)?(应该?|要)?([张打叉]开|是|取)"


def _times(length: Value, factor: Fraction) -> Value:
    return Value(length.number * factor, unit=length.unit)


@phrase("radius", "(一个)?圆?的<:[半直]径>(是|长)?<n>(的圆形?)?")
def _radius(at: Context, line: str, length: Value) -> Value | None:
    return _times(length, Fraction(1, 1 if line == "半径" else 2)) if length.unit else None


@phrase("radius", f"(画圆时)?{_OPENED}<n>(的圆)?")
def _opened(at: Context, length: Value) -> Value | None:
    return _radius(at, "半径", length)


@asks("<radius>(那么|则)?(它|这个圆|所?画出?来?的圆)?的<:[半直]径>(是|长)<a>")
def _other_line(at: Context, radius: Value, line: str) -> Value:
    return _times(radius, Fraction(1 if line == "半径" else 2))


@asks(f"(用圆规)?要?画(一个)?<radius>时?{_OPENED}<a>", f"{_OPENED}<a>(可以|能|就能)画出(一个)?<radius>")
def _to_open(at: Context, radius: Value) -> Value:
    return radius


def _bearing(words: str) -> int:
    if not (found := _HEADING.fullmatch(words)):
        raise ValueError("no direction")
    start, towards = _BEARINGS[found[1]], _BEARINGS[found[2] or found[4] or found[1]]
    return (start + {0: 0, 90: 1, 270: -1}.get((towards - start) % 360, 0) * int(found[3] or 45)) % 360


@phrase(
    "fact",
    "<:[^在_]+>在<:[^在的_]+>[的]<:[东西南北][东西南北偏0-9°度]*>(方向|[方面边])?上?"
    "<:(?:[0-9]+千?米处)?>(那么|则)?<:[^在_]+>就?在<:[^在的_]+>[的]<:_|[东西南北][东西南北偏0-9°度]*>(方向|[方面边])?上?"
    "<:(?:[0-9]+千?米处)?>",
)
def _opposite(at: Context, *words: str) -> Reading | Said | None:
    first, second, heading, distance, third, fourth, answer, back = words
    if (first, second, distance) != (fourth, third, back):
        return None
    if answer == "_":
        return settle(at, [(Slot("_"), Words(heading.translate(_OPPOSITE)))], None)
    return Said(is_true=(_bearing(heading) - _bearing(answer)) % 360 == 180)
