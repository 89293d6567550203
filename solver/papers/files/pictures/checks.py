"""Where a reading may be wrong. The network can be sure of a wrong digit, so its word is never enough."""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from solver.language.script import has_chinese
from solver.papers.files.page_layout.geometry import Box, Glyph, enclosing
from solver.papers.files.pictures.lines import Run, is_tall_bracket
from solver.papers.files.pictures.marks import EM, Mark, Sheet, grown, marks_in, part
from solver.papers.files.pictures.networks import Pixels

_MATTERS = re.compile(r"[\d.+\-×÷*/:%<>≈a-zA-Z一二两兩三四五六七八九十百千万萬亿億半]")
_LEAST_PROBABILITY, _LEAST_FOR_WORDS = 0.9, 0.5
_LOOKS_LIKE_A_DIGIT = "OoIlSsZzBbgq|]["
_BRACKETED_NUMBER = re.compile(r"\([\d.]+\)")
_MOST_COLOUR, _PALEST = 45, 0.55


class Letter(NamedTuple):
    text: str
    box: Box
    """Of its ink."""
    probability: float
    marks: list[Mark]

    @property
    def body(self) -> Box:
        """Without dots and specks above it or below. Thin print breaks a digit into several marks."""
        whole = enclosing([mark.box for mark in self.marks if not _is_dot(mark.box)] or [self.box])
        return enclosing([whole, *(mark.box for mark in self.marks if whole.gap_down(mark.box) < 1)])

    @property
    def has_dot_above(self) -> bool:
        body = self.body
        return any(
            mark.box.bottom > body.top and mark.box.top > body.bottom + 0.7 * EM for mark in self.marks
        )

    def is_raised_from(self, base: "Letter") -> bool:
        is_base = (base.text.isalnum() and not has_chinese(base.text)) or base.text in ")）"
        lift = self.body.bottom - base.body.bottom
        return is_base and lift > 0.22 * EM and self.body.height < 0.62 * EM


def matters(text: str) -> bool:
    return bool(_MATTERS.match(_folded(text)))


def is_unsure(letter: Letter) -> bool:
    if letter.text.isdecimal() or letter.text in "+×÷":
        return letter.probability < _LEAST_PROBABILITY
    return letter.text.isalnum() and letter.probability < _LEAST_FOR_WORDS


def differences(first: list[Letter], second: list[Letter]) -> list[Box]:
    """Where two readings differ in a number, a sign or a word."""
    one, other = (
        [each for each in letters if matters(each.text) or each.text.isalnum() or _folded(each.text) in "()"]
        for letters in (first, second)
    )
    text, other_text = ([_folded(each.text).lower() for each in letters] for letters in (one, other))
    return [
        letter.box
        for kind, start, end, other_start, other_end in SequenceMatcher(
            None, text, other_text, False
        ).get_opcodes()
        if kind != "equal"
        for letter in one[start:end] + other[other_start:other_end]
    ]


def misfits(letters: list[Letter], run: Run, sheet: Sheet) -> list[Box]:
    """Where the ink isn't what printing these characters would leave."""
    doubts = [mark.box for mark in run.marks if _sticks_out(mark.box, run.band)]
    doubts += _unread(run, sheet.ink)
    doubts += [letter.box for letter in letters if _is_misshapen(letter)]
    for before, after in pairwise(letters):
        pair = before.text + after.text
        has_digit = before.text.isdecimal() or after.text.isdecimal()
        if has_digit and set(pair) & set(_LOOKS_LIKE_A_DIGIT) and after.text != "g":
            doubts.append(after.box)
        elif (
            after.text.isdigit()
            and "<super>" in unicodedata.decomposition(after.text)
            and has_chinese(before.text)
        ):
            doubts.append(after.box)  # More likely a numerator than a power.
    for is_number, group in groupby(letters, lambda letter: letter.text.isdecimal() or letter.text == "."):
        number = list(group)
        if not is_number or all(letter.text == "." for letter in number):
            continue
        if not _is_printed(number, run) or _is_other_ink(number, run, sheet):
            doubts.append(enclosing(letter.box for letter in number))
    return doubts


def _is_dot(box: Box) -> bool:
    return max(box.width, box.height) < 0.25 * EM


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def is_stray_term(letters: list[Letter], run: Run, ink: Pixels) -> bool:
    """A lone number that is small, or has ink above or below: half of a fraction whose bar wasn't found."""
    if run.signs or not all(letter.text.isdecimal() for letter in letters):
        return False
    above, below = run.box._replace(bottom=run.box.top), run.box._replace(top=run.box.bottom)
    sides = above._replace(top=above.top + 0.9 * EM), below._replace(bottom=below.bottom - 0.9 * EM)
    # A table's rule fills only a few rows.
    return run.box.height < 0.6 * EM or any(part(ink, side).any(axis=1).sum() > 0.17 * EM for side in sides)


def _unread(run: Run, ink: Pixels) -> list[Box]:
    """Ink in the line that was taken for something else, or a stroke through it."""
    band = grown(run.band, 0, -0.1 * EM)
    left, bottom = round(band.left), round(band.bottom)
    others = part(ink, band).copy()
    for box in [*(mark.box for mark in run.marks), *(grown(sign.box, 3, EM) for sign in run.signs)]:
        part(others, Box(box.left - left, box.bottom - bottom, box.right - left, box.top - bottom))[:] = 0
    found = [mark.box for mark in marks_in(others) if mark.area > 12] if others.any() else []
    return [band._replace(left=left + box.left, right=left + box.right) for box in found]


def _sticks_out(box: Box, band: Box) -> bool:
    """As a fraction does whose bar wasn't found, or a stroke of a pen."""
    reach = max(box.top - band.y, band.y - box.bottom)
    return box.height > 0.3 * EM and reach > max(band.height, EM) * 0.68 and not is_tall_bracket(box)


def _is_misshapen(letter: Letter) -> bool:
    """Too much ink for one character means that another was skipped."""
    text, box = _folded(letter.text), letter.box
    if text in "+÷" and len(letter.marks) == 1:
        # Only ＋ has an unbroken upright.
        return (letter.marks[0].pixels.mean(axis=0).max() > 0.9) != (text == "+") or text == "÷"
    if text in "+-":
        dots = [mark for mark in letter.marks if _is_dot(mark.box) and abs(mark.box.x - box.x) < 0.1 * EM]
        return bool(dots) and len(letter.marks) > 1
    if letter.text.isdecimal():
        return box.width > 0.95 * letter.body.height
    if text in "(),.。:;?、":
        return box.width > 0.65 * max(EM, box.height)
    return box.width > 1.3 * max(EM, box.height) and letter.text not in "…—_"


def _is_printed(number: list[Letter], run: Run) -> bool:
    """Printed digits have one height and one baseline, and a dot between them only where one was read."""
    digits = [letter for letter in number if letter.text != "."]
    bodies = [
        letter.body
        for before, letter in zip([None, *digits], digits, strict=False)
        if letter.marks and not (before and letter.is_raised_from(before))
    ]
    if not bodies or any(letter.has_dot_above for letter in digits):
        return False
    height, baseline = median(box.height for box in bodies), median(box.bottom for box in bodies)
    unevenness = max(np.ptp([box.top for box in bodies]), np.ptp([box.bottom for box in bodies]))
    if unevenness > 0.12 * height + 1 or abs(baseline + height / 2 - run.band.y) > 0.17 * EM:
        return False
    if height > 0.98 * EM and run.band.height < 1.25 * height:
        return False
    # Two digits may run together, but a wider mark is a stroke through them.
    wide = [mark.box for mark in run.marks if mark.box.width > 1.25 * EM]
    if any(box.left < letter.box.x < box.right for box in wide for letter in digits):
        return False
    start, end = digits[0].box.x, digits[-1].box.x
    strokes = [mark.box for letter in digits for mark in letter.marks if not _is_dot(mark.box)]
    dots = [
        box
        for box in (mark.box for mark in run.marks if mark.area > 4 and start < mark.box.x < end)
        if box.top < baseline + 0.35 * height and not any(each.left < box.x < each.right for each in strokes)
    ]
    return len(dots) == sum(letter.text == "." and start < letter.box.x < end for letter in number)


def _is_other_ink(number: list[Letter], run: Run, sheet: Sheet) -> bool:
    """Coloured, as a marker's figures are, or pale, as pencil is."""

    def under(pixels: Pixels, marks: list[Mark]) -> Pixels:
        return np.concatenate([part(pixels, mark.box)[mark.pixels] for mark in marks])

    usual = 255 - np.percentile(under(sheet.grey, run.marks), 20)
    return any(
        under(sheet.tint, marks).mean() > _MOST_COLOUR
        or 255 - np.percentile(under(sheet.grey, marks), 20) < _PALEST * usual
        for marks in (letter.marks for letter in number if letter.marks and letter.text != ".")
    )


def filled_blanks(glyphs: list[Glyph]) -> list[Box]:
    """Brackets with room to spare around a number: someone has answered there, perhaps by hand."""
    text = "".join(_folded(glyph.text)[:1] or " " for glyph in glyphs)
    found = (glyphs[match.start() : match.end()] for match in _BRACKETED_NUMBER.finditer(text))
    return [
        enclosing(glyph.box for glyph in blank)
        for blank in found
        if blank[1].box.left - blank[0].box.right + blank[-1].box.left - blank[-2].box.right > 0.9 * EM
    ]
