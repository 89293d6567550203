"""Trees and bar charts as SVG. Graphviz would need its `dot` program for a file, and is slow to load."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from solver.core.expression import Expression, Number
from solver.core.printer import SCHOOL_SIGNS
from solver.ui.failures.case_view import Drawing
from solver.ui.language import t
from solver.ui.markup import Html, tag
from solver.ui.plots import ACCENT, AMBER, GREY, RED

SVG = "image/svg+xml"
_FONTS = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"
_SIZE, _TEXT_LINE, _LINE, _GAP, _LONGEST_BAR = 16, 20, 28, 18, 260


class Bar(NamedTuple):
    group: str
    length: float
    figure: str
    detail: str = ""
    interval: tuple[float, float] = (0, 0)
    colour: Literal["accent", "amber", "red"] = "accent"


def tree_svg(drawing: Drawing) -> Html:
    """Each operation stands above its two operands, with its sign and its result."""
    edges: list[Html] = []
    boxes: list[Html] = []

    def lines(node: Expression) -> list[str]:
        sign = [] if isinstance(node, Number) else [SCHOOL_SIGNS[node.operator]]
        return (
            [f"★ {t('failures.parts_here')}"] * (node is drawing.marked) + sign + [str(drawing.chip_of(node))]
        )

    def width(node: Expression) -> float:
        return max(map(_width, lines(node))) + _GAP

    def span(node: Expression) -> float:
        return max(0 if isinstance(node, Number) else span(node.front) + span(node.back), width(node) + _GAP)

    def draw(node: Expression, middle: float, top: float) -> float:
        """Returns how far down the branch reaches."""
        bottom, is_marked = top + len(lines(node)) * _TEXT_LINE + _GAP / 2, node is drawing.marked
        box = {"x": middle - width(node) / 2, "y": top, "width": width(node), "height": bottom - top}
        look = {"fill": drawing.chip_of(node).fill, "stroke": RED if is_marked else GREY}
        corner = 2 if isinstance(node, Number) else 10
        boxes.append(_shape("rect", rx=corner, stroke_width=3 if is_marked else 1, **box, **look))
        for place, line in enumerate(lines(node), 1):
            boxes.append(_shape("text", line, x=middle, y=top + place * _TEXT_LINE, text_anchor="middle"))
        if isinstance(node, Number):
            return bottom
        front, back, below = middle - span(node.back) / 2, middle + span(node.front) / 2, bottom + _LINE
        edges.extend(_shape("line", x1=middle, y1=bottom, x2=x, y2=below, stroke=GREY) for x in (front, back))
        return max(draw(node.front, front, below), draw(node.back, back, below))

    bottom = draw(drawing.tree, span(drawing.tree) / 2, _GAP / 2)
    return _picture(span(drawing.tree), bottom + _GAP / 2, [*edges, *boxes])


def bars_svg(title: str, lines: Sequence[tuple[str, Bar]]) -> Html:
    """Each bar with its name, and with its interval as a line."""
    left = _GAP + max(_width(name) for name, _ in lines) + _GAP
    shapes = [_shape("text", title, x=_GAP, y=_LINE, font_weight="bold")]
    for place, (name, bar) in enumerate(lines, 2):
        y, fill = place * _LINE, {"accent": ACCENT, "amber": AMBER, "red": RED}[bar.colour]
        low, high = (left + share * _LONGEST_BAR for share in bar.interval)
        shapes += [
            _shape("text", name, x=left - _GAP / 2, y=y, text_anchor="end"),
            _shape(
                "rect", x=left, y=y - _SIZE, width=bar.length * _LONGEST_BAR, height=_TEXT_LINE, fill=fill
            ),
            _shape("line", x1=low, x2=high, y1=y - 6, y2=y - 6, stroke="black"),
            _shape("text", f"{bar.figure}\u2003{bar.detail}", x=left + _LONGEST_BAR + _GAP / 2, y=y),
        ]
    right = left + _LONGEST_BAR + max(_width(bar.figure + bar.detail) for _, bar in lines) + 2 * _GAP
    return _picture(max(right, _width(title) + 2 * _GAP), (len(lines) + 2) * _LINE, shapes)


def _width(text: str) -> float:
    return sum(_SIZE * (1 if east_asian_width(each) in "WFA" else 0.6) for each in text)


def _shape(name: str, text: str = "", /, **attributes: str | float) -> Html:
    written = {key: value if isinstance(value, str) else f"{value:g}" for key, value in attributes.items()}
    return tag(name, "".join(each for each in text if each.isprintable() or each == "\u2003"), **written)


def _picture(width: float, height: float, shapes: Iterable[Html]) -> Html:
    size = {"width": f"{width:g}", "height": f"{height:g}", "viewBox": f"0 0 {width:g} {height:g}"}
    font = {"font_family": _FONTS, "font_size": str(_SIZE)}
    return tag("svg", shapes, xmlns="http://www.w3.org/2000/svg", **size, **font)
