"""What a level line among the text means: the bar of a fraction, a deletion, or a blank to fill in."""

from solver.language.script import has_chinese
from solver.papers.files.notation import BLANK, is_stacked, stacked_fraction
from solver.papers.files.page_layout.geometry import Box, Glyph, GlyphIndex, enclosing
from solver.papers.files.page_layout.lines import Line


def read_rules(glyphs: list[Glyph], rules: list[Box], size: float) -> tuple[list[Glyph], bool]:
    """The glyphs, with one for each fraction and each blank, and whether any were struck out."""
    index = GlyphIndex(glyphs, size)
    has_struck_text = False
    # The narrowest first, since a fraction may be a term of another.
    for rule in sorted(rules, key=lambda rule: rule.width):
        around = Box(rule.left - 1.5 * size, rule.y - 2 * size, rule.right + 1.5 * size, rule.y + 2 * size)
        near = [glyph for glyph in index.within(around) if glyph.text.strip()]
        top, bottom = (_term(rule, near, side) for side in (1, -1))
        if struck := _struck(rule, near):
            has_struck_text = True
            index.replace(struck, Glyph("", enclosing(glyph.box for glyph in struck)))
        elif top and bottom and _is_fraction(rule, top, bottom, near):
            written = stacked_fraction(Line.of(top).text, Line.of(bottom).text)
            index.replace(top + bottom, Glyph(written, rule.with_height(size)))
        elif not top and rule.width > size and (line := _line_beside(rule, near, size)):
            index.replace([], Glyph(BLANK, line._replace(left=rule.left, right=rule.right)))
    return list(index), has_struck_text


def _struck(rule: Box, near: list[Glyph]) -> list[Glyph]:
    """A second line through the same text finds it gone."""
    crossed = [
        glyph
        for glyph in near
        if rule.left < glyph.box.x < rule.right and abs(glyph.box.y - rule.y) < 0.22 * glyph.size
    ]
    if not crossed or rule.width < 0.3 * crossed[0].size:
        return []
    return (
        crossed if rule.width < enclosing(glyph.box for glyph in crossed).width + 2 * crossed[0].size else []
    )


def _term(rule: Box, near: list[Glyph], side: int) -> list[Glyph]:
    """The glyphs right above the rule, or right below it."""
    over = [
        glyph
        for glyph in near
        if rule.left < glyph.box.x < rule.right
        and 0 < side * (glyph.box.y - rule.y) < (2 if is_stacked(glyph.text) else 1.3) * glyph.size
    ]
    nearest = min(over, key=lambda glyph: abs(glyph.box.y - rule.y), default=None)
    return [glyph for glyph in over if nearest and glyph.box.is_level_with(nearest.box)]


def _is_fraction(rule: Box, top: list[Glyph], bottom: list[Glyph], near: list[Glyph]) -> bool:
    """An underline also has text above and below, but a fraction leaves the baseline and fits its bar."""
    size = max(glyph.size for glyph in top + bottom)
    boxes = [enclosing(glyph.box for glyph in term) for term in (top, bottom)]
    beside = [glyph for glyph in near if glyph not in top and rule.gap_across(glyph.box) < size]
    if any(has_chinese(glyph.text) for glyph in top + bottom):
        # Words are a fraction only in a line that runs level with the bar.
        if not any(abs(glyph.box.y - rule.y) < 0.25 * size for glyph in beside):
            return False
    elif any(has_chinese(text) and abs(box.bottom - boxes[0].bottom) < 0.1 * size for text, box in beside):
        return False
    is_centred = all(abs(box.x - rule.x) < 0.25 * size for box in boxes)
    return is_centred and rule.width - max(box.width for box in boxes) < 1.5 * size


def _line_beside(rule: Box, near: list[Glyph], size: float) -> Box | None:
    """The box of a character that the rule follows or leads, on its baseline."""
    beside = (glyph.box for glyph in near if rule.gap_across(glyph.box) < size)
    return next((box for box in beside if abs(box.bottom - rule.y) < 0.35 * size), None)
