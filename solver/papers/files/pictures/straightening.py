"""A photo as a scan: upright, flat, evenly lit, and with its text at one size."""

from typing import Literal

import cv2
import numpy as np

from solver.language.script import has_chinese
from solver.papers.files.pictures.levelling import (
    facing,
    fit_lean,
    fit_sag,
    moved,
    paper_outline,
    without_ink,
)
from solver.papers.files.pictures.marks import EM, ink_of
from solver.papers.files.pictures.networks import Character, Pixels, find_text, read_strips

Fault = Literal["no_text", "blurred"]
_Sample = list[list[Character]]

_LINES_SAMPLED, _MOST_LINES = 5, 120
_LEAST_PROBABILITY, _CLEARLY_LEGIBLE = 0.7, 0.93
_SMALLEST_EM, _MOST_PIXELS = 9, 20_000_000
_GRID, _THICKEST_LINE = 16, 20


def straighten(picture: Pixels) -> tuple[Pixels, Pixels] | Fault:
    """In RGB, with `EM` pixels to a character, and a mask of what the photo shows of the sheet."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    text = cv2.resize(find_text(grey), grey.shape[::-1], interpolation=cv2.INTER_NEAREST)
    lines, thickness = _middles(text)
    if not lines:
        return "no_text"
    if (shrink := _THICKEST_LINE / thickness) < 0.8:  # A close-up has far more pixels than are needed.
        picture, grey, text = (
            cv2.resize(each, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            for each in (picture, grey, text)
        )
        lines, thickness = [line * shrink for line in lines], _THICKEST_LINE
    detail = (grey.astype(np.float32) - cv2.blur(grey, (round(6 * thickness),) * 2))[text > 0]
    if detail.mean() > 0 and (detail**3).mean() > 0:  # Light text on a dark screen.
        picture, grey = 255 - picture, 255 - grey
    outline = paper_outline(grey, lines)
    picture = _evenly_lit(picture, outline, thickness)
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    ways = [_way_up(grey, lines, thickness)]
    # The finder may take the fractions of a drill, one under another, for upright lines.
    across = [line for line in lines if abs(np.sin(np.angle(_run(line)) - np.radians(ways[0][0]))) > 0.9]
    if across and _legibility(ways[0][2]) < _CLEARLY_LEGIBLE:
        ways.append(_way_up(grey, across, thickness))
    angle, lines, sample = max(ways, key=lambda way: _legibility(way[2]))
    em = _em(grey, text, angle, has_chinese("".join(each.text for line in sample for each in line)))
    if _legibility(sample) < _LEAST_PROBABILITY or em < _SMALLEST_EM:
        return "blurred"
    return _flattened(picture, facing(outline, angle, grey.shape), outline, lines, em)


def _middles(text: Pixels) -> tuple[list[Pixels], float]:
    """Points along each line, the longest line first, and how thick the lines were drawn."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(text)
    found = []
    for label in sorted(range(1, count), key=lambda label: -stats[label, 4])[:_MOST_LINES]:
        left, top, width, height, area = stats[label]
        points = np.argwhere(labels[top : top + height, left : left + width] == label)[::3, ::-1]
        if len(points) < 12:
            continue
        points = points + np.array([left, top], float)
        along = points @ np.linalg.eigh(np.cov(points.T))[1][:, 1]
        length = np.ptp(along)
        if (pieces := int(length**2 / area / 2)) >= 1:
            parts = np.array_split(points[np.argsort(along)], min(pieces + 1, 40, len(points)))
            found.append((length, area / length, np.array([part.mean(axis=0) for part in parts])))
    found.sort(key=lambda line: -line[0])
    thickness = float(np.median([line[1] for line in found[:20]])) if found else 0
    return [line[2] for line in found], max(thickness, 2)


def _way_up(grey: Pixels, lines: list[Pixels], thickness: float) -> tuple[float, list[Pixels], _Sample]:
    """The angle of the text, the lines that run that way, and how the longest of them read."""
    angle, lines = _direction(lines)
    strips = [_sample(grey, line, thickness) for line in lines[:_LINES_SAMPLED]]
    sample, turned = read_strips(strips), read_strips([strip[::-1, ::-1] for strip in strips])
    return (
        (angle + 180, lines, turned) if _legibility(turned) > _legibility(sample) else (angle, lines, sample)
    )


def _run(line: Pixels) -> complex:
    return complex(*(line[-1] - line[0]))


def _direction(lines: list[Pixels]) -> tuple[float, list[Pixels]]:
    """In degrees, give or take half a turn, and the lines that run that way, each from its start."""
    runs = np.array([_run(line) for line in lines])
    rough = np.exp(0.5j * np.angle((runs**2).sum()))
    offsets = np.angle((runs / rough) ** 2) / 2
    kept = np.abs(offsets) <= max(0.3, np.abs(offsets).min())
    angle = np.angle(rough) + np.average(offsets[kept], weights=np.abs(runs[kept]) ** 2)
    forward = [line if (run / rough).real > 0 else line[::-1] for line, run in zip(lines, runs, strict=True)]
    return float(np.degrees(angle)), [line for line, is_kept in zip(forward, kept, strict=True) if is_kept]


def _evenly_lit(picture: Pixels, outline: Pixels, thickness: float) -> Pixels:
    """Divided by the paper's own brightness, and white beyond its edge."""
    height, width = picture.shape[:2]
    scale = min(3 / thickness, 1)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    paper = cv2.blur(without_ink(small), (3, 3))
    even = cv2.divide(picture, cv2.resize(np.maximum(paper, 1), (width, height)), scale=262)
    even[_inside(outline, picture) == 0] = 255
    return even


def _inside(outline: Pixels, picture: Pixels) -> Pixels:
    return cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), outline.round().astype(np.int32), (1,))


def _sample(grey: Pixels, line: Pixels, thickness: float) -> Pixels:
    """A few characters of the line."""
    start, end = line[0], line[min(len(line) - 1, 9)]
    run = end - start
    size = round(float(np.hypot(*run)) + 3 * thickness), round(2.6 * thickness)
    turn = cv2.getRotationMatrix2D(tuple((start + end) / 2), np.degrees(np.arctan2(run[1], run[0])), 1)
    turn[:, 2] += np.array(size) / 2 - (start + end) / 2
    return cv2.warpAffine(grey, turn, size, borderValue=(255,))


def _legibility(lines: _Sample) -> float:
    """The mean probability of the characters, less for each line that gave none."""
    mean = np.mean([each.probability for line in lines for each in line] or [0])
    return float(mean * (sum(map(bool, lines)) / len(lines)) ** 0.25)


def _em(grey: Pixels, text: Pixels, angle: float, is_chinese: bool) -> float:
    """The size of the body text, from the height of its taller marks."""
    outlines, _ = cv2.findContours(ink_of(grey), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    down = np.array([-np.sin(np.radians(angle)), np.cos(np.radians(angle))])
    heights = []
    for outline in outlines:
        left, top, width, height = cv2.boundingRect(outline)
        if text[top + height // 2, left + width // 2] and cv2.contourArea(outline, oriented=True) < 0:
            heights.append(np.ptp(outline[:, 0] @ down) + 1)
    return float(np.percentile(heights or [0], 88)) / (0.9 if is_chinese else 0.76)


def _flattened(
    picture: Pixels, front: Pixels, outline: Pixels, lines: list[Pixels], em: float
) -> tuple[Pixels, Pixels]:
    """Resampled once, through every correction together."""
    edge = moved(outline, front)
    middle, reach = (edge.max(axis=0) + edge.min(axis=0)) / 2, np.ptp(edge, axis=0) / 2
    unit = reach.max()
    lines = [(moved(line, front) - middle) / unit for line in lines]
    sag = fit_sag(lines)
    starts = np.array([min(line, key=lambda point: point[0]) for line in lines])
    steps = np.array([abs(line[1, 0] - line[0, 0]) / 2 for line in lines])
    lean = fit_lean(starts - np.outer(steps, [1, 0]), 0.25 * em / unit)
    scale = min(EM / em, (_MOST_PIXELS / (4 * reach.prod())) ** 0.5)
    columns, rows = (int(2 * (side + em) * scale / _GRID) + 1 for side in reach)
    x, y = np.meshgrid(*((np.arange(n) - (n - 1) / 2) * _GRID / scale / unit for n in (columns, rows)))
    x = x + lean(x, y)
    points = np.stack([x, y + sag(x, y)], axis=-1).reshape(-1, 2) * unit + middle
    source = moved(points, np.linalg.inv(front)).reshape(rows, columns, 2).astype(np.float32)
    if scale < 0.7:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.35 / scale)
    xs, ys = (cv2.resize(source[..., axis], None, fx=_GRID, fy=_GRID) for axis in (0, 1))
    inside = cv2.remap(_inside(outline, picture), xs, ys, cv2.INTER_NEAREST)
    return cv2.remap(picture, xs, ys, cv2.INTER_CUBIC, borderValue=(255, 255, 255)), inside
