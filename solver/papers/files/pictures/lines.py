"""Marks gathered into runs of text, and runs set side by side in strips for the network to read."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from solver.papers.files.page_layout.geometry import Box, enclosing
from solver.papers.files.pictures.marks import EM, Mark, Marks, Sheet, grown, marks_in, part
from solver.papers.files.pictures.networks import Pixels
from solver.papers.files.pictures.signs import Sign

_REACH, _FURTHEST_NEIGHBOUR, _LONGEST_STRIP = 0.7 * EM, 9 * EM, 45 * EM
_SMALLEST_STRAY = 0.03 * EM * EM


@dataclass(eq=False)
class Run:
    """Text with no wide gap in it."""

    marks: list[Mark]
    signs: list[Sign] = field(default_factory=list)

    @cached_property
    def box(self) -> Box:
        return enclosing([*(mark.box for mark in self.marks), *(sign.box for sign in self.signs)])

    @cached_property
    def band(self) -> Box:
        """Without what sticks out of the line."""
        tall = [mark.box for mark in self.marks if 0.4 * EM < mark.box.height < 1.15 * EM]
        tall += [sign.box.with_height(0.7 * EM) for sign in self.signs]
        if len(tall) < len([mark for mark in self.marks if mark.box.height >= 1.15 * EM]) or not tall:
            tall = [mark.box for mark in self.marks if mark.box.height > 0.4 * EM] or [self.box]
        bottom = np.percentile([box.bottom for box in tall], 15, method="lower")
        top = np.percentile([box.top for box in tall], 85, method="higher")
        return self.box._replace(bottom=float(bottom), top=float(top))


def find_runs(marks: Marks, signs: list[Sign], shape: tuple[int, ...]) -> list[Run]:
    """Tall marks that are level make a run, and small ones join the nearest."""
    tall = [mark for mark in marks.left() if mark.box.height > 0.42 * EM]
    smeared = np.zeros(shape, np.uint8)
    for box in [*(mark.box for mark in tall), *(sign.box for sign in signs)]:
        part(smeared, grown(box.with_height(0.4 * EM), _REACH, 0))[:] = 1
    _, labels = cv2.connectedComponents(smeared)
    runs: dict[int, Run] = {}
    for mark in tall:
        runs.setdefault(labels[int(mark.box.y), int(mark.box.x)], Run([])).marks.append(mark)
    for sign in signs:
        runs.setdefault(labels[int(sign.box.y), int(sign.box.x)], Run([])).signs.append(sign)
    marks.take(tall)
    found = list(runs.values())
    # Twice inside the line, to reach the ＝ after a sign, and then just outside it, for dots and commas.
    for across, down in ((1.1, 0.05), (1.1, 0.05), (0.6, 0.28)):
        for place, run in enumerate(found):
            band = run.band.with_height(max(run.band.height, 0.8 * EM))
            marks.take(small := marks.within(grown(band, across * EM, down * EM)))
            found[place] = Run(run.marks + small, run.signs)
    return _joined(found + _strays(marks, shape))


def _strays(marks: Marks, shape: tuple[int, ...]) -> list[Run]:
    """A lone ＝, 一 or 二. Specks are dropped."""
    smeared = np.zeros(shape, np.uint8)
    for mark in marks.left():
        part(smeared, grown(mark.box, 0.3 * EM, 0.25 * EM))[:] = 1
    runs = []
    for patch in marks_in(smeared):
        marks.take(inside := marks.within(patch.box))
        if sum(mark.area for mark in inside) > _SMALLEST_STRAY:
            runs.append(Run(inside))
    return runs


def _joined(runs: list[Run]) -> list[Run]:
    """Those that small marks have brought together."""
    joined: list[Run] = []
    for run in sorted(runs, key=lambda run: run.box.left):
        for place, other in enumerate(joined):
            if other.box.gap_across(run.box) < 0.8 * EM and abs(other.band.y - run.band.y) < 0.42 * EM:
                joined[place] = Run(other.marks + run.marks, other.signs + run.signs)
                break
        else:
            joined.append(run)
    return joined


def in_rows(runs: list[Run]) -> list[list[Run]]:
    """Neighbours are read together, since a lone `)` or `÷` is hard to tell."""
    rows: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.box.left):
        for row in rows:
            last = row[-1]
            is_near = 0 < run.box.left - last.box.right < _FURTHEST_NEIGHBOUR
            is_short = sum(each.box.width for each in (*row, run)) < _LONGEST_STRIP
            if is_near and is_short and abs(last.band.y - run.band.y) < 0.25 * EM:
                row.append(run)
                break
        else:
            rows.append([run])
    return rows


@dataclass(frozen=True)
class Piece:
    """A stretch of a strip."""

    start: int
    end: int
    run: Run
    left: float
    """Where it starts on the page."""
    sign: Sign | None = None


def strip_of(row: list[Run], sheet: Sheet, margin: float) -> tuple[Pixels, list[Piece]]:
    """Only the runs' own ink, with wide gaps closed, and a digit to stand in for each sign."""
    size = max(run.band.height for run in row)
    height = round(max(size, 0.8 * EM if len(row) > 1 or row[0].signs else 0.45 * EM) * (1 + 2 * margin))
    parts, pieces = [np.full((height, height // 4), 255, np.uint8)], []

    def add(pixels: Pixels, run: Run, left: float, sign: Sign | None = None) -> None:
        start = sum(each.shape[1] for each in parts)
        pieces.append(Piece(start, start + pixels.shape[1], run, left, sign))
        parts.append(pixels)

    for run in row:
        pixels, left, at = _own_ink(run, sheet, height), run.box.left - 2, 0
        for sign in sorted(run.signs, key=lambda sign: sign.box.left):
            add(pixels[:, at : max(round(sign.box.left - left), at)], run, left + at)
            add(_stand_in(height), run, sign.box.left, sign)
            at = max(round(sign.box.right - left), at)
        gap = height // 4 if run is row[-1] else height * 2 // 3
        add(pixels[:, at:], run, left + at)
        parts.append(np.full((height, gap), 255, np.uint8))
    return np.hstack(parts), pieces


def _own_ink(run: Run, sheet: Sheet, height: int) -> Pixels:
    """Upright. Tall brackets are brought down to the height of the line."""
    left, bottom = round(run.box.left) - 2, round(run.band.y - height / 2)
    canvas = np.full((height, round(run.box.width) + 4), 255, np.uint8)
    faint = part(sheet.faint, Box(left, bottom, left + canvas.shape[1], bottom + height))
    if faint.shape == canvas.shape:
        canvas[:] = faint
    for mark in run.marks:
        box = grown(mark.box, 2, 2)
        pixels = part(sheet.grey, box)
        own = cv2.dilate(np.pad(mark.pixels, 2).astype(np.uint8), np.ones((5, 5)))
        if pixels.shape != own.shape:
            continue
        pixels, low = np.where(own, pixels, 255).astype(np.uint8), round(box.bottom) - bottom
        if is_tall_bracket(mark.box) and len(pixels) > height:
            pixels, low = cv2.resize(pixels, (pixels.shape[1], height), interpolation=cv2.INTER_AREA), 0
        target = canvas[max(low, 0) : max(low + len(pixels), 0), round(box.left) - left :][:, : own.shape[1]]
        np.minimum(target, pixels[max(-low, 0) :][: len(target)], out=target)
    darkest = min(int(canvas.min()), 200)
    return ((canvas[::-1] - np.float32(darkest)) * (255 / (255 - darkest))).astype(np.uint8)


def is_tall_bracket(box: Box) -> bool:
    return box.height > 1.1 * EM and box.width < 0.3 * box.height


def _stand_in(height: int) -> Pixels:
    pixels = np.full((height, round(0.85 * height)), 255, np.uint8)
    stroke = np.array([(0.26, 0.24), (0.58, 0.24), (0.37, 0.78)]) * height
    return cv2.polylines(pixels, [stroke.round().astype(np.int32)], False, (0,), 2, cv2.LINE_AA)
