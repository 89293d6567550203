"""What the reading network gets wrong, and shape tells: stacked fractions, and empty rings and boxes."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.papers.files.page_layout.geometry import Box, enclosing
from solver.papers.files.pictures.marks import EM, Mark, Marks, grown

_LOWEST_DIGIT, _WIDEST_GAP = 0.36 * EM, 0.55 * EM


class Sign(NamedTuple):
    box: Box
    """A fraction's is centred on its bar."""
    text: str = ""
    terms: tuple[list[Mark], ...] = ()
    """A fraction's top and bottom."""


def take_signs(marks: Marks) -> list[Sign]:
    signs = []
    for mark in marks.left():
        if sign := _blank(mark, marks) or _fraction(mark, marks):
            marks.take([mark, *(each for term in sign.terms for each in term)])
            signs.append(sign)
    return signs


def _fraction(bar: Mark, marks: Marks) -> Sign | None:
    box = bar.box
    if box.width < 0.25 * EM or box.height > min(0.22 * EM + 0.02 * box.width, box.width / 2):
        return None
    if not (top := _term(box, marks, 1)) or not (bottom := _term(box, marks, -1)):
        return None
    above, below = (enclosing(mark.box for mark in term) for term in (top, bottom))
    # A Chinese character may have a level stroke between two parts, but is no taller than its neighbours.
    if above.top - below.bottom < 1.08 * EM or box.width - max(above.width, below.width) > 1.2 * EM:
        return None
    if not 0.55 < above.height / below.height < 1.8:
        return None
    if _is_in_a_line(above, box, marks) or _is_in_a_line(below, box, marks):
        return None
    return Sign(box.with_height(0.7 * EM), terms=(top, bottom))


def _is_in_a_line(term: Box, bar: Box, marks: Marks) -> bool:
    """Where lines are set close, a stroke of one lies between characters of both."""
    level = (mark.box for mark in marks.within(grown(term.with_height(0.3 * EM), EM, 0)))
    return any(
        0.6 * EM < box.height < 1.05 * EM
        and not bar.left < box.x < bar.right
        and box.gap_across(term) < 0.35 * EM
        for box in level
    )


def bracket(marks: list[Mark]) -> str:
    """For a mark that stands alone, which the network often skips. Empty if it is no round bracket."""
    if len(marks) != 1 or marks[0].box.height < 0.75 * EM or marks[0].box.width > 0.4 * marks[0].box.height:
        return ""
    rows = marks[0].pixels
    middles = (rows * np.arange(rows.shape[1])).sum(axis=1) / rows.sum(axis=1)
    foot, _, middle, _, head = (part.mean() for part in np.array_split(middles, 5))
    return ")" if middle - max(foot, head) > 1.5 else "(" if min(foot, head) - middle > 1.5 else ""


def _term(bar: Box, marks: Marks, side: int) -> list[Mark]:
    """The marks right above the bar or right below it, if they are centred and no wider than it."""
    reach = Box(bar.left - 1, 0, bar.right + 1, 0)
    low, high = sorted((bar.y + side * 3, bar.y + side * 1.1 * EM))
    near = marks.within(reach._replace(bottom=low, top=high))
    tall = [mark.box for mark in near if mark.box.height > _LOWEST_DIGIT]
    tall = [box for box in tall if -2 < bar.gap_down(box) < _WIDEST_GAP]
    if not tall:
        return []
    whole = enclosing(tall)
    term = marks.within(grown(whole, 0, 1)._replace(left=reach.left, right=reach.right))
    whole = enclosing([whole, *(mark.box for mark in term)])
    fits = whole.width < bar.width + 0.2 * EM and abs(whole.x - bar.x) < 0.22 * EM
    return term if fits and whole.height < 1.25 * EM else []


def _blank(mark: Mark, marks: Marks) -> Sign | None:
    box = mark.box
    if not 0.62 * EM < box.height < 2.3 * EM or not 0.85 < box.width / box.height < 2.5:
        return None
    outlines, _ = cv2.findContours(mark.pixels.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    outline = outlines[0]
    middle = mark.pixels[tuple(slice(side // 4, -side // 4) for side in mark.pixels.shape)]
    if middle.any() or any(each is not mark and each.area > 8 for each in marks.within(grown(box, -3, -3))):
        return None
    share = cv2.contourArea(outline) / ((box.width - 1) * (box.height - 1))
    # 口 stands on two feet, so it fills less of its box than □ does.
    if share > (0.93 if box.height < 1.05 * EM else 0.87):
        return Sign(box, "□")
    radii = np.hypot(*((outline[:, 0] + 0.5) / (box.width, box.height) * 2 - 1).T)
    return (
        Sign(box, "○")
        if 0.7 < share < 0.84 and radii.std() < 0.045 and box.width < 1.25 * box.height
        else None
    )
