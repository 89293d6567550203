"""What is on a page and where, in points, with y growing upwards."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.bottom + self.top) / 2

    def with_height(self, height: float) -> "Box":
        return Box(self.left, self.y - height / 2, self.right, self.y + height / 2)

    def holds(self, other: "Box") -> bool:
        return self.left <= other.x <= self.right and self.bottom <= other.y <= self.top

    def is_level_with(self, other: "Box") -> bool:
        return abs(self.y - other.y) < 0.5 * max(self.height, other.height)

    def gap_across(self, other: "Box") -> float:
        """Negative where one reaches above or below a part of the other."""
        return max(self.left, other.left) - min(self.right, other.right)

    def gap_down(self, other: "Box") -> float:
        return max(self.bottom, other.bottom) - min(self.top, other.top)


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


class Glyph(NamedTuple):
    """A character in a box as high as its font size, or a fraction, blank or picture that stands for one."""

    text: str
    box: Box

    @property
    def size(self) -> float:
        return self.box.height


class Page(NamedTuple):
    box: Box
    glyphs: list[Glyph]
    """In any order."""
    rules: list[Box]
    """Level and upright lines."""
    images: list[Box]
    shapes: list[Box]
    """Drawings with curves or slopes."""
    angle: int = 0
    """By which the page was turned clockwise to bring its text upright."""


class GlyphIndex:
    """A page's glyphs by where they are."""

    def __init__(self, glyphs: Iterable[Glyph], size: float) -> None:
        self._size = size
        self._bands: dict[int, dict[Glyph, None]] = {}
        for glyph in glyphs:
            self._band(glyph)[glyph] = None

    def __iter__(self) -> Iterator[Glyph]:
        return (glyph for band in self._bands.values() for glyph in band)

    def __contains__(self, glyph: Glyph) -> bool:
        return glyph in self._band(glyph)

    def within(self, box: Box) -> list[Glyph]:
        low, high = box.bottom // self._size, box.top // self._size
        bands = (band for number, band in self._bands.items() if low <= number <= high)
        return [glyph for band in bands for glyph in band if box.holds(glyph.box)]

    def replace(self, old: Iterable[Glyph], new: Glyph | None = None) -> None:
        for glyph in old:
            self._band(glyph).pop(glyph, None)
        if new:
            self._band(new)[new] = None

    def _band(self, glyph: Glyph) -> dict[Glyph, None]:
        return self._bands.setdefault(int(glyph.box.y // self._size), {})
