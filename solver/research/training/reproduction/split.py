"""The reproduction's own split of Math23K. The thesis gives the size of its test set, and not its rows."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from solver.research.data.datasets import load_splits
from solver.research.data.rows import Row

DATASET = "math23k"
SPLIT_SEED = 2019
TEST_ROWS = 4632
VALIDATION_ROWS = 1000


class ThesisSplit(NamedTuple):
    train: list[Row]
    validation: list[Row]
    test: list[Row]


def thesis_split() -> ThesisSplit:
    rows = [row for part in load_splits(DATASET).values() for row in part]
    return split_rows(rows, TEST_ROWS, VALIDATION_ROWS, SPLIT_SEED)


def split_rows(rows: Sequence[Row], test: int, validation: int, seed: int) -> ThesisSplit:
    """By a digest of each id, so that neither the order of the rows nor Python's version changes it."""
    drawn = sorted(rows, key=lambda row: hashlib.sha256(f"{seed}/{row.id}".encode()).digest())
    return ThesisSplit(drawn[test + validation :], drawn[test : test + validation], drawn[:test])
