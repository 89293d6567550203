"""What on a page isn't text: rules, tables, frames, dotted lines and figures."""

from typing import Literal, NamedTuple

import cv2
import numpy as np

from solver.papers.files.page_layout.geometry import Box, enclosing
from solver.papers.files.pictures.marks import EM, Mark, Marks, grown, marks_in, overlap, painted, part
from solver.papers.files.pictures.networks import Pixels

_SHORTEST_RULE = round(1.3 * EM) | 1
_FEWEST_MARKS_IN_FRAME = 40


class Drawings(NamedTuple):
    rules: list[Box]
    figures: list[Box]
    boxes: list[Box]
    """Small frames, whose words are seldom a question by themselves."""
    underlines: list[Box]
    text: list[Mark]
    """All the rest."""


def find_drawings(marks: list[Mark], shape: tuple[int, ...]) -> Drawings:
    index = Marks(marks)
    _take_binding(index, _take_dotted_lines(index, shape, is_upright=True), shape)
    _take_dotted_lines(index, shape, is_upright=False)
    rules: list[Box] = []
    figures: list[Box] = []
    boxes: list[Box] = []
    underlines: list[Box] = []
    freed: list[Mark] = []
    for mark in index.left():
        if mark.box.width < _SHORTEST_RULE and mark.box.height < 2.3 * EM:
            continue
        straight, rest = _rules_in(mark, with_upright=mark.box.height > 1.2 * EM)
        if (kind := _kind(mark, straight, rest, index)) != "text":
            index.take([mark])
        if kind == "figure":
            figures.append(mark.box)
        elif kind == "rules":
            rules += straight
            underlines += straight * (len(straight) == 1 and mark.box.width < 10 * EM)
            boxes += [mark.box] * (len(straight) == 4 and mark.box.width < 14 * EM)
            freed += [each for each in rest if each.box.height < 1.3 * EM and min(each.pixels.shape) > 2]
    figures = _gathered(figures)
    rules = [rule for rule in rules if not any(figure.holds(rule) for figure in figures)]
    return Drawings(
        rules, figures, boxes, underlines, [mark for mark in index.left() + freed if not _is_corner(mark)]
    )


def _kind(mark: Mark, rules: list[Box], rest: list[Mark], index: Marks) -> Literal["text", "rules", "figure"]:
    box = mark.box
    density = mark.area / (box.width * box.height)
    unruled = sum(each.area for each in rest) / mark.area
    if box.height > 2.3 * EM or (box.height > 1.45 * EM and box.width > 1.8 * EM and density < 0.25):
        if box.width < 0.9 * EM and box.height < 3.5 * EM and unruled > 0.1:
            return "text"  # A tall bracket.
        inside = sum(each is not mark and each.box.height > 0.4 * EM for each in index.within(box))
        is_table = unruled < (0.3 if inside > 12 else 0.08) and inside > 3
        is_frame = density < 0.04 and inside > _FEWEST_MARKS_IN_FRAME
        is_line = mark.area < 0.4 * EM * max(box.width, box.height) and unruled < 0.1 and box.width < 2 * EM
        return "rules" if is_table or is_frame or is_line else "figure"
    if any(rule.width > 2.5 * EM for rule in rules):
        ticks = [each for each in rest if each.area > 8]
        return "figure" if len(ticks) > 2 and 0.3 * EM < box.height < 0.7 * EM else "rules"
    # The strokes of a large character are as long as a short blank, but have ink above them or level.
    above = index.within(Box(box.left, box.top, box.right, box.top + EM))
    beside = [each.box for each in index.within(grown(box, 1.3 * EM, 0.2 * EM)) if each.box.height > 0.7 * EM]
    return "rules" if rules and box.height < 0.3 * EM and not (above or beside) else "text"


def _is_corner(mark: Mark) -> bool:
    """What is left of a rounded frame."""
    box = mark.box
    return min(box.width, box.height) > 1.15 * EM and mark.area < 0.1 * box.width * box.height


def _take_binding(index: Marks, dotted: list[Box], shape: tuple[int, ...]) -> None:
    """A long dotted line near an edge has the pupil's name beyond it, written sideways."""
    height, width = shape
    for line in dotted:
        is_long = sum(each.height for each in dotted if abs(each.x - line.x) < 2 * EM) > 0.5 * height
        reach = Box(line.x - 0.7 * EM, 0, line.x + 0.7 * EM, height)
        if is_long and line.x < 0.15 * width:
            index.take(index.within(reach._replace(left=0)))
        elif is_long and line.x > 0.85 * width:
            index.take(index.within(reach._replace(right=width)))


def _rules_in(mark: Mark, with_upright: bool) -> tuple[list[Box], list[Mark]]:
    """Its level and upright lines, and what touches them."""
    ink = np.pad(mark.pixels, 2).astype(np.uint8)
    left, bottom = mark.box.left - 2, mark.box.bottom - 2
    rules, covered = [], np.zeros_like(ink)
    for along in [(1, _SHORTEST_RULE), (EM + 7, 1)][: 1 + with_upright]:
        is_level = along[0] == 1
        widened = cv2.dilate(ink, np.ones((3, 1) if is_level else (1, 3)))
        for line in marks_in(cv2.morphologyEx(widened, cv2.MORPH_OPEN, np.ones(along), borderValue=(0,))):
            box = line.box
            if line.area < 0.3 * EM * max(box.width, box.height):
                part(covered, box)[line.pixels] = 1
                thin = grown(box, 2, 1 - box.height / 2) if is_level else grown(box, 1 - box.width / 2, 2)
                rules.append(_shifted(thin, left, bottom))
    rest = marks_in(ink > covered)
    return rules, [Mark(_shifted(each.box, left, bottom), each.pixels) for each in rest]


def _shifted(box: Box, across: float, up: float) -> Box:
    return Box(box.left + across, box.bottom + up, box.right + across, box.top + up)


def _take_dotted_lines(index: Marks, shape: tuple[int, ...], is_upright: bool) -> list[Box]:
    def sides(box: Box) -> tuple[float, float]:
        return (box.height, box.width) if is_upright else (box.width, box.height)

    def is_dash(box: Box) -> bool:
        length, thickness = sides(box)
        return thickness < 0.28 * EM and (is_upright or length < _SHORTEST_RULE)

    dashes = [mark for mark in index.left() if is_dash(mark.box)]
    reach = (EM // 2 + 1, 3) if is_upright else (3, EM // 2 + 1)
    joined: Pixels = cv2.dilate(painted(dashes, shape), np.ones(reach, np.uint8))
    lines = []
    for line in marks_in(joined):
        length, _ = sides(line.box)
        on_it = [mark for mark in index.within(line.box) if is_dash(mark.box)] if length > 3 * EM else []
        if len(on_it) < 7 or line.area > 0.4 * EM * length:
            continue
        # Thin print breaks into strokes that line up too, but they have the rest of their characters near.
        near = index.within(grown(line.box, 0.4 * EM, 0.4 * EM))
        if sum(not is_dash(mark.box) for mark in near) < 0.2 * len(on_it):
            index.take(on_it)
            lines.append(line.box)
    return lines


def _gathered(boxes: list[Box]) -> list[Box]:
    """Parts that lie close together are one figure."""
    figures: list[Box] = []
    for box in boxes:
        while near := [each for each in figures if overlap(grown(box, EM, EM / 3), each)]:
            figures = [each for each in figures if each not in near]
            box = enclosing([box, *near])
        figures.append(box)
    return figures
