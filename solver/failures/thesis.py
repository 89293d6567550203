"""The fourteen rows of Math23K that the thesis works through."""

from typing import NamedTuple

from solver.data.rows import Row, Split, Splits

_IDS_BY_FIGURE = {
    4: ("727", "642"),
    5: ("22237", "21382"),
    6: ("5684", "7222", "106"),
    7: ("2", "8213", "664"),
    8: ("7101", "7191", "7449", "7235"),
}


class Example(NamedTuple):
    row: Row
    figure: int
    split: Split
    """Solving a training row proves nothing."""


def thesis_examples(math23k: Splits) -> list[Example]:
    """In the thesis's order."""
    figures = {row_id: figure for figure, ids in _IDS_BY_FIGURE.items() for row_id in ids}
    found = {
        row.id: Example(row, figures[row.id], split)
        for split, rows in math23k.items()
        for row in rows
        if row.id in figures
    }
    return [found[row_id] for row_id in figures if row_id in found]
