"""The geometry that makes a photographed page flat: its outline, the run of its lines, and its margins."""

from collections.abc import Callable

import cv2
import numpy as np

from solver.papers.files.pictures.networks import Pixels

Bend = Callable[[Pixels, Pixels], Pixels]
"""How far a point lies from where it belongs, along one axis, for x and y between -1 and 1."""

_OUTLINE_SIDE, _WIDEST_INK = 400, 13
# Powers of x and y, and what it costs to use each: tilt and perspective are cheap, and curl is dearer.
_TERMS = {(1, 0): 0.001, (1, 1): 0.01, (2, 0): 0.03, (2, 1): 0.05, (3, 0): 0.05, (1, 2): 0.05, (4, 0): 0.1}


def paper_outline(grey: Pixels, lines: list[Pixels]) -> Pixels:
    """The hull of the evenly lit areas that hold text. A sheet's edge is abrupt, and a shadow's is not."""
    scale = _OUTLINE_SIDE / max(grey.shape)
    size = max(round(grey.shape[1] * scale), 1), max(round(grey.shape[0] * scale), 1)
    small = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    bare = cv2.medianBlur(without_ink(small), 5)
    steps = cv2.morphologyEx(np.log(bare + np.float32(20)), cv2.MORPH_GRADIENT, np.ones((3, 3)))
    _, areas = cv2.connectedComponents((steps < 0.09).astype(np.uint8), connectivity=4)
    text = np.concatenate(lines) * scale
    xs, ys = np.clip(text.astype(int), 0, np.array(size) - 1).T
    held = np.bincount(areas[ys, xs])
    paper = np.isin(areas, np.flatnonzero(held[1:] > 0.02 * len(text)) + 1)
    hull = cv2.convexHull(np.concatenate([np.argwhere(paper)[:, ::-1] + 0.5, text]).astype(np.float32))
    return np.asarray(hull[:, 0] / scale)


def without_ink(small: Pixels) -> Pixels:
    """The border is carried outwards first, or a sliver of desk would be taken for ink."""
    padded = np.pad(small, [(_WIDEST_INK, _WIDEST_INK)] * 2 + [(0, 0)] * (small.ndim - 2), "edge")
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, np.ones((_WIDEST_INK, _WIDEST_INK)))
    return closed[_WIDEST_INK:-_WIDEST_INK, _WIDEST_INK:-_WIDEST_INK]


def facing(outline: Pixels, angle: float, shape: tuple[int, ...]) -> Pixels:
    """The homography that shows the page from the front, given the direction in which its text runs."""
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), angle, 1), [0, 0, 1]])
    outline = outline.astype(np.float32)
    corners = cv2.approxPolyDP(outline, 0.015 * cv2.arcLength(outline, True), True)[:, 0]
    room = np.minimum(corners, np.array(shape[1::-1]) - corners).min(axis=1)
    # A corner on the picture's edge is where the sheet was cut off.
    if len(corners) != 4 or room.min() < 0.005 * max(shape):
        return turn
    turned = moved(corners, turn)
    order = np.argsort(np.arctan2(*(turned - turned.mean(axis=0)).T[::-1]))
    corners, turned = corners[order], turned[order]
    top, right, bottom, left = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    across = turned[1] - turned[0] + turned[2] - turned[3]
    if abs(across[1]) > 0.1 * across[0]:
        return turn
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [(top + bottom) / 2, (left + right) / 2]
    return cv2.getPerspectiveTransform(corners, square.astype(np.float32))


def moved(points: Pixels, homography: Pixels) -> Pixels:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float64), homography)[0])


def fit_sag(lines: list[Pixels]) -> Bend:
    """The smooth surface that, taken from y, leaves each line level."""

    def terms(x: Pixels, y: Pixels) -> Pixels:
        return np.stack([x**across * y**down for across, down in _TERMS], axis=-1)

    rows = [terms(line[:, 0], np.full(len(line), line[:, 1].mean())) for line in lines]
    known = np.concatenate([row - row.mean(axis=0) for row in rows])
    wanted = np.concatenate([line[:, 1] - line[:, 1].mean() for line in lines])
    trust = np.ones(len(wanted))
    for _ in range(4):  # Fractions and figures pull a line's middle aside, and count less each time.
        weighted = known.T * trust
        weights = np.linalg.solve(weighted @ known + np.diag([*_TERMS.values()]) / 3, weighted @ wanted)
        errors = np.abs(known @ weights - wanted)
        trust = 1 / (1 + (errors / (2 * np.median(errors) + 1e-6)) ** 2)
    return lambda x, y: terms(x, y) @ weights


def fit_lean(edges: Pixels, tolerance: float) -> Bend:
    """The shear and the taper that bring the most ends of lines above one another."""

    def score(shear: float, taper: float) -> float:
        x, y = edges.T
        upright = (x - shear * y) / (1 + taper * y)
        upright *= x.std() / (upright.std() + 1e-9)
        near = np.exp(-(((upright[:, None] - upright) / tolerance) ** 2))
        return float(near.sum() - len(x)) * (1 - abs(shear) - abs(taper))

    tried = [(shear / 200, taper / 100) for shear in range(-20, 21) for taper in range(-12, 13)]
    shear, taper = max(tried, key=lambda pair: score(*pair))
    if score(shear, taper) < 1.25 * score(0, 0) + 12:
        shear = taper = 0
    return lambda x, y: (shear + taper * x) * y
