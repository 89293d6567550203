"""Counts of rows, for the charts and for the filters' choices."""

from collections import Counter
from typing import Any

import numpy as np

from solver.research.browsing.index import Index
from solver.research.browsing.words import Mask

_BAR_WIDTH = 5
_LONGEST_BAR = 150
_MOST_OPERATORS = 9


def tally(index: Index, column: str, among: Mask | None = None) -> Counter[Any]:
    """The rows with each value. Those that have none aren't counted."""
    cells = index.table()[column]
    counted = (cells if among is None else cells.filter(among)).drop_null().value_counts()
    return Counter(
        dict(zip(counted.field("values").to_pylist(), counted.field("counts").to_pylist(), strict=True))
    )


def tally_members(index: Index, column: str) -> Counter[str]:
    """The rows with each operator, constant or kind of number."""
    members: Counter[str] = Counter()
    for each, count in tally(index, column).items():
        members.update(dict.fromkeys(each.split(), count))
    return members


def operator_bars(index: Index, among: Mask) -> dict[str, Counter[int]]:
    """Each bar's rows by their count of operators. The last bar takes the long tail."""
    bars: dict[str, Counter[int]] = {}
    for count, rows in sorted(tally(index, "operator_count", among).items()):
        name = str(count) if count < _MOST_OPERATORS else f"{_MOST_OPERATORS}+"
        bars.setdefault(name, Counter())[count] = rows
    return bars


def length_bars(index: Index, among: Mask) -> list[tuple[str, int]]:
    """Rows by their characters, in fives. The last bar takes the long tail."""
    bars = np.minimum(index.table()["length"].to_numpy()[among], _LONGEST_BAR) // _BAR_WIDTH
    starts = {bar * _BAR_WIDTH: int(count) for bar, count in enumerate(np.bincount(bars))}
    return [
        (f"{start}+" if start == _LONGEST_BAR else f"{start}–{start + _BAR_WIDTH - 1}", count)
        for start, count in starts.items()
        if start >= bars.min() * _BAR_WIDTH
    ]
