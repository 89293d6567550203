"""What a level line among the text means: the bar of a fraction, or a blank to fill in."""

from bisect import bisect_left, bisect_right

from solver.language.script import has_chinese
from solver.papers.files.notation import BLANK, stacked_fraction
from solver.papers.files.page_layout.geometry import Box, Glyph, Page, enclosing

_TOUCH = 1.5


def read_rules(page: Page, size: float) -> list[Glyph]:
    """The page's glyphs, with one for each fraction and each blank. `size` is that of the body text."""
    glyphs: dict[int, Glyph] = dict(enumerate(page.glyphs))
    by_height = sorted((glyph.box.y, index) for index, glyph in glyphs.items() if glyph.text.strip())
    blanks = []
    for rule in _free_rules(page.rules):
        start = bisect_left(by_height, (rule.y - 1.6 * size, 0))
        end = bisect_right(by_height, (rule.y + 1.6 * size, 0))
        near = {index: glyphs[index] for _, index in by_height[start:end] if index in glyphs}
        top, bottom = (_term(rule, near, side) for side in (1, -1))
        if top and bottom and _is_fraction(rule, [*top.values()], [*bottom.values()], [*near.values()]):
            for index in (*top, *bottom):
                del glyphs[index]
            written = stacked_fraction(
                *("".join(glyph.text for glyph in term.values()) for term in (top, bottom))
            )
            glyphs[min(*top, *bottom)] = Glyph(
                written, rule._replace(bottom=rule.y - size / 2, top=rule.y + size / 2)
            )
        elif not top and rule.width > size and (line := _line_beside(rule, [*near.values()], size)):
            blanks.append(Glyph(BLANK, line._replace(left=rule.left, right=rule.right)))
    return [glyph for _, glyph in sorted(glyphs.items())] + blanks


def _free_rules(rules: list[Box]) -> list[Box]:
    """The level lines that are no border of a table, with their pieces joined."""
    level: list[Box] = []
    for rule in sorted(
        (rule for rule in rules if rule.width > rule.height), key=lambda r: (round(r.y), r.left)
    ):
        if level and abs(level[-1].y - rule.y) < 0.5 and level[-1].gap_across(rule) < 0.5:
            rule = enclosing((level.pop(), rule))
        level.append(rule)
    upright = [rule for rule in rules if rule.height > max(rule.width, 3 * _TOUCH)]
    return [
        rule
        for rule in level
        if not any(rule.gap_down(other) < _TOUCH and rule.gap_across(other) < _TOUCH for other in upright)
    ]


def _term(rule: Box, near: dict[int, Glyph], side: int) -> dict[int, Glyph]:
    """The glyphs right above the rule, or right below it, from left to right."""
    over = {
        index: glyph
        for index, glyph in near.items()
        if rule.left < glyph.box.x < rule.right and 0 < side * (glyph.box.y - rule.y) < 1.2 * glyph.size
    }
    nearest = min((abs(glyph.box.y - rule.y) for glyph in over.values()), default=0)
    term = [
        (index, glyph)
        for index, glyph in over.items()
        if abs(glyph.box.y - rule.y) < nearest + glyph.size / 2
    ]
    return dict(sorted(term, key=lambda entry: entry[1].box.left))


def _is_fraction(rule: Box, top: list[Glyph], bottom: list[Glyph], near: list[Glyph]) -> bool:
    """An underline also has text above and below, but a fraction leaves the baseline and fits its bar."""
    if any(has_chinese(glyph.text) for glyph in top + bottom):
        return False
    size = max(glyph.size for glyph in top + bottom)
    boxes = [enclosing(glyph.box for glyph in term) for term in (top, bottom)]
    words = (glyph.box for glyph in near if has_chinese(glyph.text) and rule.gap_across(glyph.box) < size)
    if any(abs(word.bottom - boxes[0].bottom) < 0.1 * size for word in words):
        return False
    is_centred = all(abs(box.x - rule.x) < 0.25 * size for box in boxes)
    return is_centred and rule.width - max(box.width for box in boxes) < 1.5 * size


def _line_beside(rule: Box, near: list[Glyph], size: float) -> Box | None:
    """The box of a character that the rule follows or leads, on its baseline."""
    beside = (glyph.box for glyph in near if rule.gap_across(glyph.box) < size)
    return next((box for box in beside if abs(box.bottom - rule.y) < 0.35 * size), None)
