"""Runs of text as glyphs. Whatever holds a number is read twice, and checked against its ink."""

from bisect import bisect
from itertools import pairwise

import numpy as np

from solver.language.script import has_chinese
from solver.papers.files.notation import raised, recurring, stacked_fraction
from solver.papers.files.page_layout.geometry import Box, Glyph, enclosing
from solver.papers.files.pictures.checks import (
    Letter,
    differences,
    filled_blanks,
    is_stray_term,
    is_unsure,
    matters,
    misfits,
)
from solver.papers.files.pictures.lines import Run, in_rows, strip_of
from solver.papers.files.pictures.marks import EM, Mark, Sheet
from solver.papers.files.pictures.networks import read_strips
from solver.papers.files.pictures.signs import Sign, bracket

# A margin, in heights of the line, and a stretch.
_FIRST, _SECOND = (0.17, 1.0), (0.3, 1.25)
_ROOM_AFTER, _ROOM_BEFORE = "，。、；：？！）》”】,;:?!)", "（《“【("
_LEAST_PROBABILITY = 0.6
_JUNK = "LIl1|丨一厂「」?.,·-_[]"
"""What scraps of a frame are read as."""
_PLAIN = str.maketrans("−–﹣✕✖╳〇◯", "---×××○○")


def read_runs(runs: list[Run], sheet: Sheet) -> tuple[list[Glyph], list[Box]]:
    """The glyphs, and the places where they may be wrong."""
    terms = {id(sign): [Run(term) for term in sign.terms] for run in runs for sign in run.signs}
    rows = in_rows(runs) + [[term] for pair in terms.values() for term in pair]
    first = _read(rows, sheet, *_FIRST)
    counted = [row for row in rows if any(each.text.isdigit() for run in row for each in first[run])]
    second = _read(counted + [row for row in rows if row not in counted and _has_signs(row)], sheet, *_SECOND)
    glyphs: list[Glyph] = []
    doubts: list[Box] = []

    def doubted(run: Run) -> list[Box]:
        unsure = [letter.box for letter in first[run] if is_unsure(letter)]
        return unsure + differences(first[run], second.get(run, first[run])) + misfits(first[run], run, sheet)

    def written(sign: Sign) -> str:
        if not sign.terms:
            return sign.text
        texts = ["".join(letter.text for letter in first[term]) for term in terms[id(sign)]]
        if not all(text.isdecimal() and text[0] != "0" for text in texts) or any(
            map(doubted, terms[id(sign)])
        ):
            doubts.append(sign.box)
        return stacked_fraction(*texts)

    for row in in_rows(runs):
        inked: list[Glyph] = []
        is_junk = not _has_signs(row) and all(each.text in _JUNK for run in row for each in first[run])
        for run in row:
            letters = first[run]
            is_illegible = np.mean([each.probability for each in letters] or [0]) < _LEAST_PROBABILITY
            if is_junk or (is_illegible and not run.signs):
                doubts += [run.box] * (run.box.height > 0.4 * EM or len(row) > 1)
                continue
            doubts += doubted(run) + [run.box] * is_stray_term(letters, run, sheet.ink)
            found = [*zip(_texts(letters), (letter.box for letter in letters), strict=True)]
            found += [(written(sign), sign.box) for sign in run.signs]
            inked += [Glyph(text, run.band._replace(left=box.left, right=box.right)) for text, box in found]
        inked.sort(key=lambda glyph: glyph.box.x)
        doubts += filled_blanks(inked)
        glyphs += _typeset(inked, _size(row, first))
    return glyphs, doubts


def _has_signs(row: list[Run]) -> bool:
    return any(run.signs for run in row)


def _read(rows: list[list[Run]], sheet: Sheet, margin: float, stretch: float) -> dict[Run, list[Letter]]:
    strips = [strip_of(row, sheet, margin) for row in rows]
    found: dict[Run, list[tuple[str, float, float]]] = {run: [] for row in rows for run in row}
    for (_, pieces), read in zip(strips, read_strips([strip for strip, _ in strips], stretch), strict=True):
        for text, x, probability in read:
            piece = min(pieces, key=lambda piece: max(piece.start - x, x - piece.end))
            if not (piece.sign and text == "7"):
                found[piece.run].append((text.translate(_PLAIN), piece.left + x - piece.start, probability))
    for run in found:
        if not run.signs and (text := bracket(run.marks)):
            found[run] = [(text, run.box.x, 1)]
    return {run: _with_ink(sorted(read, key=lambda each: each[1]), run) for run, read in found.items()}


def _with_ink(read: list[tuple[str, float, float]], run: Run) -> list[Letter]:
    """The network says only roughly where a character is, so neighbours part at the widest gap between."""
    left = round(run.box.left)
    ink = np.zeros(round(run.box.width) + 1)
    for mark in run.marks:
        ink[round(mark.box.left) - left : round(mark.box.right) - left] += mark.pixels.sum(axis=0)
    cuts = [run.box.left]
    for (before, start, _), (after, end, _) in pairwise(read):
        share = 0.5 + 0.17 * (has_chinese(before) - has_chinese(after))
        xs = np.arange(max(round(start) - left, 0), min(round(end) - left + 1, len(ink)))
        expected = start + share * (end - start)
        costs = 4 * np.minimum(ink[xs], 3) + np.abs(xs + left - expected)
        cuts.append(float(xs[costs.argmin()] + left) if len(xs) else expected)
    cuts.append(run.box.right)
    owned: list[list[Mark]] = [[] for _ in read]
    for mark in run.marks if read else ():
        owned[min(max(bisect(cuts, mark.box.x) - 1, 0), len(read) - 1)].append(mark)
    letters = []
    for (text, x, probability), marks, (start, end) in zip(read, owned, pairwise(cuts), strict=False):
        inked = np.flatnonzero(ink[max(round(start) - left, 0) : max(round(end) - left, 0)]) + start
        edges = (float(inked[0]), float(inked[-1]) + 1) if len(inked) else (x - 1, x + 1)
        box = enclosing([mark.box for mark in marks] or [run.band])._replace(left=edges[0], right=edges[1])
        letters.append(Letter(text, box, probability, marks))
    return letters


def _texts(letters: list[Letter]) -> list[str]:
    """With powers and recurring dots, which the network often reads as plain digits."""
    texts = [letter.text for letter in letters]
    for place, letter in enumerate(letters):
        before, after = "".join(texts[max(place - 1, 0) : place]), "".join(texts[place + 1 : place + 2])
        if letter.text.isdecimal() and place and letter.is_raised_from(letters[place - 1]):
            texts[place] = raised(letter.text)
        elif letter.text.isdecimal() and letter.has_dot_above:
            texts[place] = recurring(letter.text)
        elif letter.text == "0" and letter.box.width > 0.95 * letter.body.height:
            texts[place] = "○"
        elif letter.text == "口" and matters(before) and not has_chinese(before + after):
            texts[place] = "□"
    return texts


def _size(row: list[Run], letters: dict[Run, list[Letter]]) -> float:
    """That of the body text, unless the line is clearly larger or smaller."""
    chinese = [each.box.height for run in row for each in letters[run] if has_chinese(each.text)]
    size = float(np.percentile(chinese, 75)) / 0.9 if len(chinese) > 2 else EM
    return EM if 0.75 < size / EM < 1.3 else size


def _typeset(inked: list[Glyph], size: float) -> list[Glyph]:
    """Boxes as a PDF has them: of one height, and touching unless there is a space."""
    glyphs = [Glyph(text, box.with_height(size)) for text, box in inked]
    spaces = []
    for place, (before, after) in enumerate(pairwise(inked)):
        gap = (after.box.left - before.box.right) / size
        if before.text in "(（" and after.text in ")）":
            continue
        room = 0.78 + 0.55 * ((before.text in _ROOM_AFTER) + (after.text in _ROOM_BEFORE))
        if before.text.isdecimal() and after.text.isdecimal():
            room = 0.38 + 0.07 * (before.text + after.text).count("1")
        elif before.text == "." and after.text.isdecimal() and 0 < place <= 2:
            room = 0.5
        elif after.text in "ABCD" and "".join(each.text for each in inked[place + 2 : place + 3]) == ".":
            room = 0.3
        box = glyphs[place].box
        if gap < room:
            glyphs[place] = Glyph(before.text, box._replace(right=max(after.box.left, box.left + 1)))
        elif gap < 1.2:
            spaces.append(Glyph(" ", box._replace(left=box.right, right=after.box.left)))
    return glyphs + spaces
