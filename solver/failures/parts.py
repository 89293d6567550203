"""The parts of a data set that can be studied: its splits, and in Math23K the thesis's examples.

They are cached, so that a page needn't parse 23,000 rows to show 1,000.
"""

from collections import Counter
from collections.abc import Sequence

from pydantic import TypeAdapter

from solver.data.datasets import Source
from solver.data.figures import stated_numbers
from solver.data.rows import SPLITS, Row
from solver.data.templates import template
from solver.failures import cache
from solver.failures.thesis import Example, thesis_examples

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


def template_frequencies(source: Source, rows: Sequence[Row]) -> list[int | None]:
    """How many training rows have each row's template. None where there is nothing to count."""
    if "train" not in part_sizes(source) or all(row.equation is None for row in rows):
        return [None] * len(rows)
    counts = cache.kept(
        f"{source.digest} templates",
        _COUNTS,
        lambda: dict(Counter(filter(None, map(_template, source.splits["train"])))),
    )
    return [counts.get(each, 0) if each and counts else None for each in map(_template, rows)]


def _template(row: Row) -> str | None:
    return None if row.equation is None else template(row.equation, stated_numbers(row.text))
