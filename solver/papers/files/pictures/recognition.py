"""A picture of a page as the glyphs and drawings that a PDF would have."""

from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from solver.papers.files.document import Scan
from solver.papers.files.page_layout.geometry import Box, Glyph, Page, enclosing
from solver.papers.files.pictures.drawings import find_drawings
from solver.papers.files.pictures.lines import Run, find_runs
from solver.papers.files.pictures.marks import EM, Marks, Sheet, grown, ink_of, marks_in, overlap, part
from solver.papers.files.pictures.networks import Pixels
from solver.papers.files.pictures.reading import read_runs
from solver.papers.files.pictures.signs import take_signs
from solver.papers.files.pictures.straightening import Fault, straighten

_POINTS_A_PIXEL = 10.5 / EM
_MOST_MARKS = 30_000
_MOST_BLUR_TRUSTED, _MOST_BLUR = 0.07, 0.115


def recognise(picture: Image.Image) -> Scan | Fault:
    if isinstance(straightened := straighten(np.asarray(picture)), str):
        return straightened
    straight, inside = straightened
    grey = cv2.cvtColor(straight[::-1], cv2.COLOR_RGB2GRAY)
    ink = ink_of(grey)
    marks = Marks([mark for mark in marks_in(ink) if mark.area > 3])
    if len(marks.left()) > _MOST_MARKS or (blur := _blur(grey, ink)) > _MOST_BLUR:
        return "blurred"
    signs = take_signs(marks)
    rules, figures, boxes, underlines, text = find_drawings(marks.left(), ink.shape)
    runs, figures = _without_labels(find_runs(Marks(text), signs, ink.shape), figures)
    faint = np.where(cv2.dilate(ink, np.ones((5, 5))), np.uint8(255), grey)
    glyphs, doubts = read_runs(runs, Sheet(grey, ink, faint, _tint(straight[::-1], ink)))
    digits = [box for text, box in glyphs if text.isdecimal()]
    doubts += boxes + [box for box in digits if any(overlap(grown(box, 0, 4), line) for line in underlines)]
    # A line that runs out of the photo may have lost a digit.
    doubts += [run.box for run in runs if not part(inside[::-1], grown(run.band, 0.25 * EM, 1)).all()]
    # The layout code would drop struck-out text, but here the stroke may be a misread bar.
    through = [rule for rule in rules if any(overlap(grown(box, 0, -0.25 * EM), rule) for _, box in glyphs)]
    through = [rule for rule in through if rule.width > rule.height]
    rules, doubts = [rule for rule in rules if rule not in through], doubts + through
    shaky = sum(any(overlap(box, doubt) for doubt in doubts) for box in digits)
    # Where much is seen to be wrong, some of what passed is wrong too.
    if blur > _MOST_BLUR_TRUSTED or shaky > 0.3 * len(digits) + 3:
        doubts = [Box(0, 0, *ink.shape[::-1])]
    if not any(glyph.text.isalnum() for glyph in glyphs):
        return "no_text"
    # Line drawings are figures, and an illustration has more ink.
    drawn = [box for box in figures if part(ink, box).mean() < 0.13]
    page = Page(
        _in_points(Box(0, 0, *ink.shape[::-1])),
        [Glyph(text, _in_points(box)) for text, box in glyphs],
        [_in_points(box) for box in rules],
        [_in_points(box) for box in figures if box not in drawn],
        [_in_points(box) for box in drawn],
    )
    stream = BytesIO()
    Image.fromarray(straight).save(stream, "JPEG", quality=75)
    return Scan(page, [_in_points(box) for box in doubts], stream.getvalue())


def _blur(grey: Pixels, ink: Pixels) -> float:
    """How far a stroke takes to fade, in sizes of the text."""
    near = cv2.dilate(ink, np.ones((5, 5))) > 0
    if not near.any():
        return 0
    slopes = np.hypot(*(cv2.Sobel(grey, cv2.CV_32F, *axis)[near] / 8 for axis in ((1, 0), (0, 1))))
    return float(np.percentile(255 - grey[near], 95) / (np.percentile(slopes, 95) + 1e-6)) / 2 / EM


def _in_points(box: Box) -> Box:
    return Box(*(float(edge) * _POINTS_A_PIXEL for edge in box))


def _without_labels(runs: list[Run], figures: list[Box]) -> tuple[list[Run], list[Box]]:
    """A figure takes in the words inside it and the measures around it."""
    whole = []
    for figure in figures:
        near = grown(figure, 0.8 * EM, 0.6 * EM)
        own = [
            run
            for run in runs
            if (figure.holds(run.box) and run.box.width < figure.width + EM)
            or (overlap(near, run.box) and run.box.width < 2.5 * EM and not run.signs)
        ]
        runs = [run for run in runs if run not in own]
        whole.append(enclosing([figure, *(run.box for run in own)]))
    return runs, whole


def _tint(picture: Pixels, ink: Pixels) -> Pixels:
    _, red, blue = cv2.split(cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb))
    away = [cv2.absdiff(each, np.full_like(each, np.median(each[ink > 0]))) for each in (red, blue)]
    return cv2.addWeighted(away[0], 2, away[1], 2, 0)
