"""What words alone settle about figures: angles, triangles, radius and diameter, roots of areas."""

from dataclasses import replace
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.numbers import write_exact
from solver.language.units import meanings
from solver.solving.rules.phrases.amounts import AND, combine
from solver.solving.rules.phrases.claims import Said, asks
from solver.solving.rules.phrases.forms import simplest_ratio
from solver.solving.rules.phrases.grammar import Context, Reading, know, phrase
from solver.solving.rules.phrases.values import Value, Words

know("锐直钝平周")
_POWERS = {"半径": 1, "直径": 1, "周长": 1, "边长": 1, "棱长": 1, "面积": 2, "表面积": 2, "体积": 3}
_MEASURED = "|".join(_POWERS)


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


@phrase("angles", "有?(一个|最大的(一个)?)内?角是<figure>[度°]")
def _widest_angle(at: Context, angle: Value) -> list[Fraction] | None:
    return [angle.number] if angle.number >= 90 else None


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


@phrase(
    "clause",
    f"(一个)?(三角形的两条边长?|有?两根小棒)的?(长度?)?(分别)?是<n>{AND}<n>(那么)?(它的)?"
    "(第三[条根](边|小棒)的?(长度?)?(可能|可以)[是长]|再[有选拿]一根)<n>(长?的小棒就?(能|可以)围成(一个)?三角形)?",
)
def _third_side(at: Context, *sides: Value) -> Reading | None:
    return _makes_triangle("", sides)


# Each measure of a figure is a factor times a power of its side.
_SHAPES = {
    "正方形": {"边长": (1, 1), "周长": (4, 1), "面积": (1, 2)},
    "正方体": {"棱长": (1, 1), "棱长总和": (12, 1), "底面积": (1, 2), "表面积": (6, 2), "体积": (1, 3)},
}
_OF_SHAPE = "<:边长|周长|棱长|棱长总和|[底表]?面积|体积>"
_LENGTHS = ("厘米", "分米", "米")


@asks(f"([一1]个)?<:正方[形体]>的{_OF_SHAPE}是<n>(那么)?(它|这个正方[形体])?的{_OF_SHAPE}是<a>")
def _from_area(at: Context, shape: str, given: str, amount: Value, asked: str) -> Reading | None:
    """Only where a root is needed, which the generator can't take."""
    measures, prefixes = _SHAPES[shape], ("", "", "平方", "立方")
    if not amount.unit or not {given, asked} <= measures.keys() or measures[given][1] == 1:
        return None
    (factor, power), (times, raised) = measures[given], measures[asked]
    length = _LENGTHS[_LENGTHS.index(amount.unit.name.removeprefix(prefixes[power]))]
    side = Fraction(round(10 * float(amount.number / factor) ** (1 / power)), 10)
    if factor * side**power != amount.number:
        return None
    step = "×".join([write_exact(side)] * power + [str(factor)] * (factor > 1)) + f"＝{amount.printed}"
    return Reading(Value(times * side**raised, unit=meanings(prefixes[raised] + length)[0]), (step,))


@asks(
    "(一个)?长方体的(所有的)?棱长(之|总|的)和是<n>(那么)?(它的)?"
    "(长、宽、高|(相交于|从)(同)?一个顶点(出发)?的三条棱长?的(长度)?)[之的]?和是<a>"
)
def _three_edges(at: Context, total: Value) -> Reading:
    return combine(total, "/", Value.of(4))


@phrase("clause", "<radius><:_|○><radius>")
def _larger_circle(at: Context, first: Value, blank: str, second: Value) -> Said:
    sign = "=><"[first.compared(second)]
    return Said((Answer(kind="sign", value=sign, written="＝＞＜"[first.compared(second)]),))


_NAMED_ANGLES = {"直": 90, "平": 180, "周": 360}
_MAKE = "((合|加|拼)(起来|在一起)|[的]和)?(正好|刚好)?(是|(可以|能)?[拼组合]成)"


@asks(f"<count>个<:[直平]>角{_MAKE}<a>[度°]")
def _degrees(at: Context, count: int, name: str) -> Reading:
    size = _NAMED_ANGLES[name]
    return Reading(Value.of(count * size), (f"{size}×{count}＝{count * size}",))


@asks(f"<count>个<:[直平]>角{_MAKE}([一1]个)?<a>角")
def _joined_angles(at: Context, count: int, name: str) -> Words | None:
    total = count * _NAMED_ANGLES[name]
    return next((Words(each, wrong="[锐直钝平周]") for each in "平周" if _NAMED_ANGLES[each] == total), None)
