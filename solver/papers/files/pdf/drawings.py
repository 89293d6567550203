"""What a PDF's paths and images are: rules, shapes, or brackets and blanks that are drawn and not typed."""

import math
from itertools import pairwise

from solver.papers.files.page_layout.geometry import Box, Glyph, Page, enclosing

Point = tuple[float, float]

# In points.
_THICKEST_RULE = 2.5
_WIDEST_BRACKET, _SHORTEST_BRACKET, _TALLEST_BRACKET = 12, 7, 70
_LARGEST_DOT, _SMALLEST_BLANK, _LARGEST_BLANK = 3.5, 7, 32


def add_image(page: Page, box: Box) -> None:
    (page.rules if min(box.width, box.height) < _THICKEST_RULE else page.images).append(box)


def add_path(page: Page, bounds: Box, outlines: list[list[Point]], *, is_stroked: bool) -> None:
    is_shape = not outlines
    for outline in (outline for outline in outlines if len(outline) > 1):
        edges = [_box(edge) for edge in pairwise(outline)]
        box = enclosing(edges)
        is_square = all(
            min(edge.width, edge.height) < 0.05 * max(edge.width, edge.height, 1) for edge in edges
        )
        if sign := _bracket(outline, box, is_square) or _round_sign(outline, box, is_square, is_stroked):
            page.glyphs.append(Glyph(sign, box))
        elif not is_square and min(box.width, box.height) > 1:
            is_shape = True
        elif is_stroked:
            page.rules.extend(edges)
        elif min(box.width, box.height) < _THICKEST_RULE:
            page.rules.append(box)
    if is_shape:
        page.shapes.append(bounds)


def _box(points: tuple[Point, ...]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _bracket(outline: list[Point], box: Box, is_square: bool) -> str:
    """Tall and narrow, with its middle on one side and both its ends on the other."""
    is_narrow = 1 < box.width < min(_WIDEST_BRACKET, box.height / 2)
    if not is_narrow or not _SHORTEST_BRACKET < box.height < _TALLEST_BRACKET:
        return ""
    middle = [
        x0 + (x1 - x0) * (box.y - y0) / (y1 - y0) - box.x
        for (x0, y0), (x1, y1) in pairwise(outline)
        if (y0 < box.y) != (y1 < box.y)
    ]
    for side, signs in ((1, "(["), (-1, ")]")):
        tips = [(y - box.y) / box.height for x, y in outline if side * (x - box.x) > 0.35 * box.width]
        has_both_tips = min(tips, default=0) < -0.4 and max(tips, default=0) > 0.4
        if has_both_tips and all(side * offset < 0.1 * box.width for offset in middle):
            return signs[is_square]
    return ""


def _round_sign(outline: list[Point], box: Box, is_square: bool, is_stroked: bool) -> str:
    if is_square or len(outline) < 9 or not box.width or abs(box.height / box.width - 1) > 0.2:
        return ""
    # The control points of a circle's curves lie a seventh of its radius outside it.
    if not all(0.85 < math.dist(point, (box.x, box.y)) / (box.width / 2) < 1.25 for point in outline):
        return ""
    if box.width < _LARGEST_DOT:
        return "\u0307"
    return "○" if is_stroked and _SMALLEST_BLANK < box.width < _LARGEST_BLANK else ""
