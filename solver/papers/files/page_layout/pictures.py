"""Which of a page's images and shapes are pictures, and not frames, backgrounds or logos."""

from solver.core.paper import PICTURE
from solver.papers.files.page_layout.geometry import Box, Glyph, GlyphIndex, Page, enclosing
from solver.papers.files.page_layout.lines import Block

_MOST_GLYPHS_IN_FIGURE = 15
_MOST_PICTURES = 300
_MARGIN = 0.1


def find_pictures(page: Page, glyphs: GlyphIndex, size: float) -> list[Block]:
    """One that is no larger than a character may be a number or a sign, and joins `glyphs` in its line."""
    pictures: list[Block] = []
    drawn = [(box, False) for box in page.images if box.height > size / 2]
    drawn += [(box, True) for box in page.shapes if min(box.width, box.height) > 0.3 * size]
    drawn.sort(key=lambda entry: -entry[0].width * entry[0].height)
    for box, is_drawing in drawn[:_MOST_PICTURES]:
        is_logo = min(box.top - page.box.bottom, page.box.top - box.bottom) < _MARGIN * page.box.height
        covered = sum(bool(glyph.text.strip()) for glyph in glyphs.within(box))
        if covered > _MOST_GLYPHS_IN_FIGURE:
            continue
        whole = next(
            (each for each in pictures if max(box.gap_across(each.box), box.gap_down(each.box)) < 0), None
        )
        if whole:
            whole.box = enclosing((whole.box, box))
        elif not covered and box.height < 2.5 * size and (line := _line_through(box, glyphs, size)):
            glyphs.replace([], Glyph(PICTURE, line._replace(left=box.left, right=box.right)))
        elif not is_logo and (not is_drawing or min(box.width, box.height) > 1.5 * size):
            pictures.append(Block(box, PICTURE, is_picture=True, is_drawing=is_drawing))
    return pictures


def _line_through(box: Box, glyphs: GlyphIndex, size: float) -> Box | None:
    beside = glyphs.within(box._replace(left=box.left - 1.2 * size, right=box.right + 1.2 * size))
    boxes = (glyph.box for glyph in beside if glyph.text.strip())
    return min(boxes, key=lambda other: abs(other.y - box.y), default=None)
