"""Trees and bar charts as SVG files. Graphviz would need its `dot` program for that."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from solver.core.expression import Expression, Number
from solver.core.printer import SCHOOL_SIGNS
from solver.ui.failures.case_view import Drawing
from solver.ui.markup import Html, tag
from solver.ui.plots import ACCENT, AMBER, GREY, RED

SVG = "image/svg+xml"
_FONTS = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"
_SIZE, _LINE, _LEVEL, _GAP, _LONGEST_BAR = 14, 26, 64, 16, 260


class Bar(NamedTuple):
    group: str
    length: float
    figure: str
    detail: str = ""
    interval: tuple[float, float] = (0, 0)
    colour: Literal["accent", "amber", "red"] = "accent"


def tree_svg(drawing: Drawing) -> bytes:
    """Each operation stands above its two operands, with its result. The marked one has a red border."""
    edges: list[Html] = []
    boxes: list[Html] = []

    def label(node: Expression) -> str:
        value = drawing.chip_of(node).label
        return value if isinstance(node, Number) else f"{SCHOOL_SIGNS[node.operator]} → {value}"

    def span(node: Expression) -> float:
        below = 0 if isinstance(node, Number) else span(node.front) + span(node.back)
        return max(below, _width(label(node)) + 2 * _GAP)

    def draw(node: Expression, middle: float, top: float) -> float:
        """Returns how far down the branch reaches."""
        width, is_marked = _width(label(node)) + _GAP, node is drawing.marked
        look = {"fill": drawing.chip_of(node).fill, "stroke": RED if is_marked else GREY}
        box = {"x": middle - width / 2, "y": top, "width": width, "height": _LINE, "rx": 6}
        boxes.append(_shape("rect", stroke_width=3 if is_marked else 1, **box, **look))
        boxes.append(_shape("text", label(node), x=middle, y=top + 18, text_anchor="middle"))
        if isinstance(node, Number):
            return top + _LINE
        places = (middle - span(node.back) / 2, middle + span(node.front) / 2)
        edges.extend(
            _shape("line", x1=middle, y1=top + _LINE, x2=x, y2=top + _LEVEL, stroke=GREY) for x in places
        )
        return max(draw(node.front, places[0], top + _LEVEL), draw(node.back, places[1], top + _LEVEL))

    bottom = draw(drawing.tree, span(drawing.tree) / 2, _GAP)
    return _picture(span(drawing.tree), bottom + _GAP, [*edges, *boxes])


def bars_svg(title: str, lines: Sequence[tuple[str, Bar]]) -> bytes:
    """Each bar with its name, and with its interval as a line."""
    left = _GAP + max(_width(name) for name, _ in lines) + _GAP
    shapes = [_shape("text", title, x=_GAP, y=_LINE, font_weight="bold")]
    for place, (name, bar) in enumerate(lines, 2):
        y, fill = place * _LINE, {"accent": ACCENT, "amber": AMBER, "red": RED}[bar.colour]
        low, high = (left + share * _LONGEST_BAR for share in bar.interval)
        shapes += [
            _shape("text", name, x=left - _GAP / 2, y=y, text_anchor="end"),
            _shape("rect", x=left, y=y - _SIZE, width=bar.length * _LONGEST_BAR, height=18, fill=fill),
            _shape("line", x1=low, x2=high, y1=y - 5, y2=y - 5, stroke="black"),
            _shape("text", f"{bar.figure}\u2003{bar.detail}", x=left + _LONGEST_BAR + _GAP / 2, y=y),
        ]
    right = left + _LONGEST_BAR + max(_width(bar.figure + bar.detail) for _, bar in lines) + 2 * _GAP
    return _picture(max(right, _width(title) + 2 * _GAP), (len(lines) + 2) * _LINE, shapes)


def _width(text: str) -> float:
    return sum(_SIZE * (1 if east_asian_width(each) in "WFA" else 0.6) for each in text)


def _shape(name: str, text: str = "", /, **attributes: str | float) -> Html:
    written = {key: value if isinstance(value, str) else f"{value:g}" for key, value in attributes.items()}
    return tag(name, "".join(each for each in text if each >= " "), **written)


def _picture(width: float, height: float, shapes: Iterable[Html]) -> bytes:
    size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
    font = {"font_family": _FONTS, "font_size": str(_SIZE)}
    return tag("svg", shapes, xmlns="http://www.w3.org/2000/svg", **size, **font).encode(errors="replace")
