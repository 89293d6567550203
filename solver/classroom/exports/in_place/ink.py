"""Where a page is still blank, from a picture of it. Text, tables and figures are all just ink."""

import numpy as np
from numpy.typing import NDArray

from solver.papers.files.page_layout.geometry import Box

_DARKEST_PAPER = 215


class Ink:
    def __init__(self, greys: NDArray[np.uint8], page: Box) -> None:
        self.page, self._scale = page, greys.shape[1] / page.width
        self._ink = greys < _DARKEST_PAPER

    def take(self, box: Box) -> None:
        self._ink[self._pixels(box)] = True

    def find(self, width: float, height: float, within: Box) -> Box | None:
        """The blank patch of that size that is nearest to the top left of `within`, keeping to the left."""
        rows, columns = self._pixels(within)
        ink, wide, high = (
            self._ink[rows, columns],
            int(width * self._scale) + 1,
            int(height * self._scale) + 1,
        )
        if ink.shape[0] < high or ink.shape[1] < wide:
            return None
        sums = np.pad(ink.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32), ((1, 0), (1, 0)))
        covered = sums[high:, wide:] - sums[:-high, wide:] - sums[high:, :-wide] + sums[:-high, :-wide]
        downs, acrosses = np.nonzero(covered == 0)
        if not len(downs):
            return None
        best = np.argmin(downs + 2 * acrosses)
        left = self.page.left + float(columns.start + acrosses[best]) / self._scale
        top = self.page.top - float(rows.start + downs[best]) / self._scale
        return Box(left, top - height, left + width, top)

    def is_blank(self, box: Box) -> bool:
        is_on_page = self.page.left <= box.left and box.right <= self.page.right
        return is_on_page and not self._ink[self._pixels(box)].any()

    def _pixels(self, box: Box) -> tuple[slice, slice]:
        def at(distance: float) -> int:
            return max(round(distance * self._scale), 0)

        rows = slice(at(self.page.top - box.top), at(self.page.top - box.bottom))
        return rows, slice(at(box.left - self.page.left), at(box.right - self.page.left))
