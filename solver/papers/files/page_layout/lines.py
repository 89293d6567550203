"""Glyphs to lines, and lines to paragraphs."""

import re
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import median

from solver.core.paper import PICTURE
from solver.language.script import has_chinese
from solver.papers.files.layout import LABEL, is_prose, table_lines
from solver.papers.files.notation import BLANK, raised, settle_notation
from solver.papers.files.page_layout.geometry import Box, Glyph, enclosing

_PHONETIC = re.compile("[\u3105-\u312f˙ˊˇˋa-zà-ǜɑɡ ]+")
_STARTS_AFRESH = re.compile(rf"{LABEL.pattern}|[A-D][.．、]|[•【第]|[答解][:：]|算式|列式")
_PARAGRAPH_ENDS = tuple("。？?！!：:）)_" + PICTURE)


@dataclass
class Line:
    glyphs: list[Glyph]
    box: Box
    """As wide as the line, and as high as its largest character."""

    def add(self, other: "Line") -> None:
        self.glyphs += other.glyphs
        tallest = max(self.box, other.box, key=lambda box: round(box.height))
        self.box = tallest._replace(
            left=min(self.box.left, other.box.left), right=max(self.box.right, other.box.right)
        )

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.box.y - other.box.y) < 0.5 * max(self.box.height, other.box.height)

    @property
    def text(self) -> str:
        glyphs = sorted(
            (glyph for glyph in self.glyphs if glyph.text.strip()), key=lambda glyph: glyph.box.left
        )
        spaces = [glyph.box for glyph in self.glyphs if not glyph.text.strip()]
        parts = [glyph.text for glyph in glyphs[:1]]
        for before, glyph in pairwise(glyphs):
            # Bold is sometimes faked by drawing each character twice.
            if glyph.text == before.text and glyph.box.left - before.box.left < 0.3 * glyph.box.width:
                continue
            is_raised = (
                glyph.size < 0.85 * self.box.height and glyph.box.bottom > self.box.bottom + 0.2 * glyph.size
            )
            parts += [self._gap(before, glyph, spaces), raised(glyph.text) if is_raised else glyph.text]
        return settle_notation("".join(parts)).replace(f" {BLANK}", BLANK)

    def _gap(self, before: Glyph, after: Glyph, spaces: list[Box]) -> str:
        gap = (after.box.left - before.box.right) / self.box.height
        has_space = any(before.box.x < space.x < after.box.x for space in spaces)
        if before.text in "(（" and after.text in ")）":
            return " "
        if gap > 1.2:
            return "  " if has_space else "\t"
        # Typesetters leave room around Chinese characters, which is no space.
        is_latin = before.text.isascii() and after.text.isascii()
        return " " if has_space or (is_latin and gap > self._narrowest_space(before)) else ""

    def _narrowest_space(self, before: Glyph) -> float:
        """A list's number may all but touch its problem, and `10.` `5个` must not become 10.5."""
        if before.text != ".":
            return 0.22
        left = [glyph for glyph in self.glyphs if glyph.box.x < before.box.left and glyph.text.strip()]
        if not left or not all(glyph.text.isdigit() for glyph in left):
            return 0.22
        return (before.box.left - max(glyph.box.right for glyph in left)) / self.box.height + 0.08


def find_lines(glyphs: list[Glyph], size: float) -> list[Line]:
    """The lines in reading order: downwards, or as they were drawn where the page has columns."""
    lines: list[Line] = []
    for run in _runs(_without_phonetic_guides(glyphs, size)):
        touched = [line for line in lines if line.is_level_with(run) and line.box.gap_across(run.box) < size]
        if not touched:
            lines.append(run)
            continue
        touched[0].add(run)
        for line in touched[1:]:
            touched[0].add(line)
            lines.remove(line)
    lines = [line for line in lines if any(glyph.text.strip() for glyph in line.glyphs)]
    return lines if has_columns(lines) else _downwards(lines)


def has_columns(lines: list[Line]) -> bool:
    prose = [line.box for line in lines if is_prose(line.text)]
    return any(
        first.gap_across(second) > 0 and first.gap_down(second) < first.height
        for first, second in combinations(prose, 2)
    )


def paragraphs(lines: list[Line]) -> list[str]:
    """Joins each line that ran into the margin with the next."""
    texts = [line.text for line in lines]
    joined = texts[:1]
    for (before, previous), (line, text) in pairwise(zip(lines, texts, strict=True)):
        column = enclosing(other.box for other in lines if other.box.gap_across(before.box) < 0)
        is_full = before.box.right > column.right - 2 * before.box.height and len(previous) > 12
        is_wrapped = (
            is_full
            and abs(before.box.height - line.box.height) < 1
            and not previous.endswith(_PARAGRAPH_ENDS)
            and not _STARTS_AFRESH.match(text)
            and "\t" not in previous + text
            and has_chinese(previous[-1] + text[0])
            and (is_prose(joined[-1]) or is_prose(text))
        )
        joined.append(joined.pop() + text if is_wrapped else text)
    return [line for text in joined for line in table_lines([text.split("\t")])]


def body_size(glyphs: list[Glyph]) -> float:
    """Phonetic guides can outnumber the characters that they spell."""
    sizes = [glyph.size for glyph in glyphs if not _PHONETIC.fullmatch(glyph.text)]
    return max(median(sizes), 1) if sizes else 12


def _without_phonetic_guides(glyphs: list[Glyph], size: float) -> list[Glyph]:
    return [glyph for glyph in glyphs if glyph.size > 0.62 * size or not _PHONETIC.fullmatch(glyph.text)]


def _runs(glyphs: list[Glyph]) -> list[Line]:
    """Stretches that were drawn from left to right without leaving their line."""
    runs: list[Line] = []
    for glyph in glyphs:
        run = Line([glyph], glyph.box)
        if runs and runs[-1].is_level_with(run) and glyph.box.x > runs[-1].box.left:
            runs[-1].add(run)
        else:
            runs.append(run)
    return runs


def _downwards(lines: list[Line]) -> list[Line]:
    rows: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.box.y):
        if rows and rows[-1].is_level_with(line):
            rows[-1].add(line)
        else:
            rows.append(line)
    return rows
