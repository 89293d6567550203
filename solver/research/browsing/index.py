"""A data set made quick to browse.

It has three tables, from the cheapest: the rows' columns, their words, and what a model can't express. Each
is computed only when something first needs it. With the first on disk, the set's files aren't parsed again.
"""

from collections.abc import Callable, Collection
from threading import Lock

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from solver.models.generator.config import GeneratorConfig
from solver.research.browsing.columns import ROW_COLUMNS, describe, restore, searchable
from solver.research.browsing.tables import ROWS_A_PART, OnProgress, compute_table, stored_table
from solver.research.browsing.words import Mask, Neighbour, Words, cut_rows
from solver.research.data.datasets import Source
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import obstacle_to


def quietly(_done: int, _total: int) -> None:
    """For those who show no progress."""


class Index:
    """Sessions share one, so it keeps nothing from a request."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._tables: dict[str, pa.Table] = {}
        self._locks: dict[str, Lock] = {}
        self._words: Words | None = None

    def table(self, on_progress: OnProgress = quietly) -> pa.Table:
        """The columns of every row that could be read."""

        def build(key: str) -> pa.Table:
            splits = self.source.splits
            rows = [(split, row) for split in splits for row in splits[split] if row.fault is None]
            return compute_table(key, len(rows), lambda part: describe(rows[part]), on_progress)

        return self._once("rows", build)

    def words(self, on_progress: OnProgress = quietly) -> Words:
        def compute(part: slice) -> pa.Table:
            return cut_rows(self.table()["searchable"][part].to_pylist())

        if self._words is None:
            self._words = Words(
                self._once("words", lambda key: compute_table(key, len(self), compute, on_progress))
            )
            self._tables.pop("words", None)
        return self._words

    def obstacles(self, config: GeneratorConfig, on_progress: OnProgress = quietly) -> pa.ChunkedArray:
        """For each row, why such a generator can't write its equation, or null. This runs the full reader."""

        def compute(part: slice) -> pa.Table:
            rows = map(restore, self.table().select([*ROW_COLUMNS, "whole"])[part].to_pylist())
            return pa.table({"obstacle": pa.array([obstacle_to(row, config) for row in rows], pa.string())})

        name = config.model_dump_json()
        return self._once(name, lambda key: compute_table(key, len(self), compute, on_progress))["obstacle"]

    def has_obstacles_at_hand(self, config: GeneratorConfig) -> bool:
        return len(self) <= ROWS_A_PART or self._at_hand(config.model_dump_json()) is not None

    def __len__(self) -> int:
        return len(self.table())

    def row(self, position: int) -> Row:
        return restore(self.table().slice(position, 1).to_pylist()[0])

    def where(self, column: str, *values: object) -> Mask:
        cells = self.table()[column]
        return np.asarray(pc.is_in(cells, pa.array(values, cells.type)), dtype=bool)

    def nearest(
        self,
        text: str,
        most: int,
        but: int | None = None,
        on_progress: OnProgress = quietly,
        without: Collection[str] = (),
    ) -> list[Neighbour]:
        """Among the training rows, or among all in a set that has none. `but` is the text's own position.

        `without` are the ids of rows to pass over.
        """
        among = self.where("split", "train")
        among = among.copy() if among.any() else ~among
        among &= ~self.where("id", *without)
        if but is not None:
            among[but] = False
        return self.words(on_progress).nearest(searchable(text), among, most)

    def _at_hand(self, name: str) -> pa.Table | None:
        table = self._tables.get(name)
        if table is None and (table := stored_table(self.source.digest + name)) is not None:
            self._tables[name] = table
        return table

    def _once(self, name: str, build: Callable[[str], pa.Table]) -> pa.Table:
        with self._locks.setdefault(name, Lock()):
            if (table := self._at_hand(name)) is None:
                table = self._tables[name] = build(self.source.digest + name)
            return table
