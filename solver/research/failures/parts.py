"""The parts of a data set that can be studied: its splits, and in Math23K the thesis's examples.

They are cached, so that a page needn't parse 23,000 rows to show 1,000.
"""

from collections import Counter
from typing import NamedTuple

from pydantic import TypeAdapter

from solver.research import cache
from solver.research.data.datasets import Source
from solver.research.data.rows import SPLITS, Row, Split, Splits
from solver.research.failures.findings import shape_of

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


THESIS = "thesis"
_ORDER = ("validation", "test", "train")
_MOST_ROWS_KEPT = 5000

_COUNTS, _ROWS, _EXAMPLES = TypeAdapter(dict[str, int]), TypeAdapter(list[Row]), TypeAdapter(list[Example])


def part_sizes(source: Source) -> dict[str, int]:
    """The one to start with comes first."""

    def count() -> dict[str, int]:
        sizes: dict[str, int] = {split: len(rows) for split, rows in source.splits.items()}
        if source.name == "math23k":
            sizes[THESIS] = len(thesis_examples(source.splits))
        return {part: sizes[part] for part in (*_ORDER, THESIS) if sizes.get(part)}

    return cache.kept(f"{source.digest} sizes", _COUNTS, count)


def part_rows(source: Source, part: str) -> list[Row]:
    if part == THESIS:
        return [example.row for example in examples_in(source)]
    [split] = [split for split in SPLITS if split == part]
    if part_sizes(source)[part] > _MOST_ROWS_KEPT:
        return source.splits[split]
    return cache.kept(f"{source.digest} rows {part}", _ROWS, lambda: source.splits[split])


def examples_in(source: Source) -> list[Example]:
    return cache.kept(f"{source.digest} examples", _EXAMPLES, lambda: thesis_examples(source.splits))


def template_counts(source: Source) -> dict[str, int]:
    """How many training rows have each template."""

    def count() -> dict[str, int]:
        shapes = filter(None, map(shape_of, source.splits.get("train", [])))
        return dict(Counter(shape.template for shape in shapes))

    return cache.kept(f"{source.digest} templates", _COUNTS, count)
