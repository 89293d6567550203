"""The separate marks of ink on a straightened page.

Rows are counted from the foot of the page, so that a box means here what it does to the layout code.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from solver.papers.files.page_layout.geometry import Box
from solver.papers.files.pictures.networks import Pixels

EM = 32
"""The size of the body text, in pixels."""


class Mark(NamedTuple):
    box: Box
    pixels: Pixels
    """True where its box holds its own ink."""

    @property
    def area(self) -> int:
        return int(self.pixels.sum())


class Sheet(NamedTuple):
    grey: Pixels
    ink: Pixels
    faint: Pixels
    """`grey` without its marks: the hairlines that are too pale to count as ink."""
    tint: Pixels
    """How far each pixel's colour is from that of most of the ink."""


def ink_of(grey: Pixels) -> Pixels:
    """1 for ink. A stroke ends at half its own darkness, so thin ones stay and blurred ones come apart."""
    dark = cv2.GaussianBlur(255 - grey, (0, 0), 0.6)
    dark = cv2.addWeighted(dark, 2, cv2.GaussianBlur(dark, (0, 0), 2), -1, 0)
    strokes = dark[::2, ::2][dark[::2, ::2] > 40]
    faintest = max(0.2 * float(np.percentile(strokes, 90)), 28) if strokes.size else 255
    ink: Pixels = (dark > faintest) & (dark > cv2.dilate(dark, np.ones((5, 5))) // 2)
    return ink.astype(np.uint8)


def marks_in(ink: Pixels) -> list[Mark]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink.astype(np.uint8, copy=False))
    boxes = (Box(x, y, x + width, y + height) for x, y, width, height, _ in stats[1:].tolist())
    return [Mark(box, part(labels, box) == label) for label, box in enumerate(boxes, 1)]


def part(pixels: Pixels, box: Box) -> Pixels:
    """A view, cut short at the page's edge."""
    left, bottom, right, top = (max(round(edge), 0) for edge in box)
    return pixels[bottom:top, left:right]


def grown(box: Box, across: float, down: float) -> Box:
    return Box(box.left - across, box.bottom - down, box.right + across, box.top + down)


def painted(marks: Iterable[Mark], shape: tuple[int, ...]) -> Pixels:
    ink = np.zeros(shape, np.uint8)
    for mark in marks:
        part(ink, mark.box)[mark.pixels] = 1
    return ink


def overlap(first: Box, second: Box) -> bool:
    return first.gap_across(second) < 0 and first.gap_down(second) < 0


class Marks:
    """Marks by where they are."""

    def __init__(self, marks: list[Mark]) -> None:
        self._marks = marks
        self._middles = np.array([(mark.box.x, mark.box.y) for mark in marks]).reshape(-1, 2).T
        self._numbers = {id(mark): number for number, mark in enumerate(marks)}
        self._is_left = np.ones(len(marks), bool)

    def left(self) -> list[Mark]:
        return [self._marks[number] for number in np.flatnonzero(self._is_left)]

    def within(self, box: Box) -> list[Mark]:
        x, y = self._middles
        inside = self._is_left & (box.left <= x) & (x <= box.right) & (box.bottom <= y) & (y <= box.top)
        return [self._marks[number] for number in np.flatnonzero(inside)]

    def take(self, marks: Iterable[Mark]) -> None:
        self._is_left[[self._numbers[id(mark)] for mark in marks]] = False
