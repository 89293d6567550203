"""Glyphs to lines of text."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from solver.papers.files.notation import BLANK, is_stacked, lowered, raised, settle_notation
from solver.papers.files.page_layout.geometry import Box, Glyph, enclosing

_WIDEST_SPACE = 1.2
"""In font sizes. A wider gap parts cells, sums or columns."""
_NARROWEST_GUTTER = 0.65
_OPENING, _CLOSING = ("(", "（"), (")", "）")


@dataclass(eq=False)
class Block:
    """A table or a picture. It keeps its place among the lines, and is never joined to one."""

    box: Box
    text: str
    lines: list["Line"] = field(default_factory=list)
    """Those in its cells."""
    is_picture: bool = False
    is_drawing: bool = False
    """Made of lines, as figures are and illustrations seldom are."""


@dataclass(eq=False)
class Line:
    glyphs: list[Glyph]
    """From left to right."""
    box: Box
    """As wide as the line, and as high as its largest character."""

    @classmethod
    def of(cls, glyphs: Iterable[Glyph]) -> "Line":
        ordered = sorted(glyphs, key=lambda glyph: glyph.box.x)
        boxes = [glyph.box for glyph in ordered if not glyph.text.isspace()]
        whole, tallest = enclosing(boxes), max(boxes, key=lambda box: round(box.height))
        return cls(ordered, tallest._replace(left=whole.left, right=whole.right))

    @cached_property
    def text(self) -> str:
        inked = [(place, glyph) for place, glyph in enumerate(self.glyphs) if not glyph.text.isspace()]
        base = inked[0][1]
        parts = [base.text]
        for (last, before), (place, glyph) in pairwise(inked):
            # Bold is sometimes faked by drawing each character twice.
            if glyph.text == before.text and glyph.box.left - before.box.left < 0.3 * glyph.box.width:
                continue
            gap = self._gap(before, glyph, has_space=place > last + 1)
            written = glyph.text if gap not in ("", " ") else _shifted(glyph, base)
            base = glyph if written == glyph.text else base
            parts += [gap, written]
        return settle_notation("".join(parts)).replace(f" {BLANK}", BLANK)

    def _gap(self, before: Glyph, after: Glyph, *, has_space: bool) -> str:
        gap = (after.box.left - before.box.right) / max(self.box.height, 1)
        if before.text in _OPENING and after.text in _CLOSING:
            return " "
        if gap > _WIDEST_SPACE:
            return "  " if has_space else "\t"
        if gap > _NARROWEST_GUTTER and before.text.isdecimal() and is_stacked(after.text):
            return "  "  # Too far for a mixed number.
        # Typesetters leave room around Chinese characters, which is no space.
        is_latin = before.text.isascii() and after.text.isascii()
        return " " if has_space or (is_latin and gap > self._narrowest_space(before, after)) else ""

    @cached_property
    def _tightest_gap(self) -> float:
        digits = (
            (first, second) for first, second in pairwise(self.glyphs) if (first.text + second.text).isalnum()
        )
        gap = min((second.box.left - first.box.right for first, second in digits), default=0)
        return max(gap, 0) / max(self.box.height, 1)

    def _narrowest_space(self, before: Glyph, after: Glyph) -> float:
        """A list's number may all but touch its problem, and `10.` `5个` must not become 10.5."""
        if before.text.isdecimal() and after.text.isdecimal():
            # The digits of one number are as close as anything in their line.
            return min(self._tightest_gap + 0.1, 0.22)
        if before.text != "." or before not in self.glyphs[:6]:
            return 0.22
        left = [glyph for glyph in self.glyphs[: self.glyphs.index(before)] if glyph.text.strip()]
        if not left or not all(glyph.text.isdigit() for glyph in left):
            return 0.22
        return (before.box.left - left[-1].box.right) / max(self.box.height, 1) + 0.08


def _shifted(glyph: Glyph, base: Glyph) -> str:
    """A digit above or below the character that it follows."""
    if not glyph.text.isalnum():
        return glyph.text
    shift = (glyph.box.bottom - base.box.bottom) / max(base.size, 1)
    is_small = glyph.size < 0.85 * base.size
    if shift > (0.2 if is_small else 0.28) and (is_small or base.text.isalnum()):
        return raised(glyph.text)
    return lowered(glyph.text) if is_small and shift < -0.02 and base.text == "/" else glyph.text


def find_stretches(glyphs: list[Glyph], size: float) -> list[Line]:
    """The parts of lines that have no wide gap in them, in no order."""
    stretches: list[list[Glyph]] = []
    # By height, the last character so far of each stretch.
    ends: dict[int, dict[int, Glyph]] = defaultdict(dict)
    for glyph in sorted(glyphs, key=lambda glyph: glyph.box.left):
        band = round(glyph.box.y / size)
        reachable = [
            (abs(end.box.y - glyph.box.y), near, number)
            for near in (band - 1, band, band + 1)
            for number, end in ends[near].items()
            if _continues(end, glyph, size, has_space=stretches[number][-1] is not end)
        ]
        if reachable:
            _, near, number = min(reachable)
            stretches[number].append(glyph)
            if glyph.text.isspace():
                continue
            del ends[near][number]
        elif glyph.text.isspace():
            continue
        else:
            number = len(stretches)
            stretches.append([glyph])
        ends[band][number] = glyph
    return list(map(Line.of, stretches))


def _continues(end: Glyph, glyph: Glyph, size: float, *, has_space: bool) -> bool:
    is_blank = end.text in _OPENING and glyph.text in _CLOSING
    is_near = glyph.box.left - end.box.right < (_WIDEST_SPACE if has_space else _NARROWEST_GUTTER) * max(
        size, end.size
    )
    return (is_near or is_blank) and end.box.is_level_with(glyph.box)


def rows_of(stretches: Iterable[Line]) -> list[list[Line]]:
    """Those that are level with each other, from the top."""
    rows: list[list[Line]] = []
    for stretch in sorted(stretches, key=lambda stretch: -stretch.box.y):
        if rows and rows[-1][0].box.is_level_with(stretch.box):
            rows[-1].append(stretch)
        else:
            rows.append([stretch])
    return rows


def joined(row: list[Line]) -> Line:
    return row[0] if len(row) == 1 else Line.of(glyph for stretch in row for glyph in stretch.glyphs)
