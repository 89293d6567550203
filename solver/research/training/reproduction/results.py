"""A reproduction's stored results: each run's curves, and its marks on every test row."""

from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, NonNegativeInt, model_validator

from solver.core.messages import SuanshuError
from solver.core.paths import ASSETS
from solver.core.records import Record
from solver.core.storage import read_versioned, write_atomically
from solver.research.training.card_files import Epoch
from solver.research.training.recipe import Recipe

FORMAT = "suanshu-reproduction"
VERSION = 1
RESULTS_FILE = "reproduction.json"
SHIPPED_RESULTS = ASSETS / "results"
_MOST_ROWS = 25_000  # more than Math23K has; an exact test on many more would hang the page

Variant = Literal["baseline", "no_normalisation", "no_self_attention", "generator"]
VARIANTS: tuple[Variant, ...] = get_args(Variant)
Mark = Literal[
    "value", "strict", "operator", "number_selection", "literal", "literal_number_selection", "invalid"
]
MARKS: tuple[Mark, ...] = get_args(Mark)
Flags = NDArray[np.bool_]


def pack(flags: list[bool]) -> str:
    """A bit for each test row, the first row's highest, in hexadecimal."""
    return np.packbits(flags).tobytes().hex()


class SplitFacts(Record):
    seed: int
    train_rows: int
    validation_rows: int
    test_ids: tuple[str, ...] = Field(min_length=1, max_length=_MOST_ROWS)
    operator_counts: tuple[NonNegativeInt | None, ...]
    """Of each test row's gold equation; None where that can't be read."""
    duplicates: str
    """Packed: the test rows that match a training row, ignoring punctuation, spaces and script."""
    near_duplicates: str
    """Packed: those that match one once the digits are ignored too."""


class Run(Record):
    variant: Variant
    seed: int
    examples: int
    """The training rows whose equation can be written."""
    parameters: int
    hardware: str
    best_epoch: int
    curves: tuple[Epoch, ...] = Field(min_length=1)
    marks: dict[Mark, str]
    """Packed."""


class Results(Record):
    format: str = FORMAT
    version: int = VERSION
    recipe: Recipe
    split: SplitFacts
    runs: tuple[Run, ...] = ()

    @model_validator(mode="after")
    def _covers_every_row(self) -> Self:
        packed = [run.marks.get(mark, "") for run in self.runs for mark in MARKS]
        sizes = {len(bytes.fromhex(p)) for p in (*packed, self.split.duplicates, self.split.near_duplicates)}
        if sizes != {(self.rows + 7) // 8} or len(self.split.operator_counts) != self.rows:
            raise ValueError("needs every mark for every test row")
        if len({(run.variant, run.seed) for run in self.runs}) < len(self.runs):
            raise ValueError("has a run twice")
        return self

    @property
    def rows(self) -> int:
        return len(self.split.test_ids)

    @property
    def seeds(self) -> list[int]:
        """Those whose every variant has finished. Only they are compared."""
        started = [run.seed for run in self.runs]
        return sorted({seed for seed in started if started.count(seed) == len(VARIANTS)})

    def run(self, variant: Variant, seed: int) -> Run | None:
        return next((run for run in self.runs if (run.variant, run.seed) == (variant, seed)), None)

    def runs_of(self, variant: Variant) -> list[Run]:
        return [run for seed in self.seeds if (run := self.run(variant, seed))]

    def marks(self, variant: Variant, mark: Mark) -> Flags:
        """[seeds, rows]"""
        return np.array([self.unpack(run.marks[mark]) for run in self.runs_of(variant)])

    def unpack(self, packed: str) -> Flags:
        return np.unpackbits(np.frombuffer(bytes.fromhex(packed), np.uint8), count=self.rows).astype(bool)


def read_results(content: bytes) -> Results:
    return read_versioned(Results, content, FORMAT, VERSION)


def load_results(folder: Path = SHIPPED_RESULTS) -> Results:
    path = folder / RESULTS_FILE
    try:
        return read_results(path.read_bytes())
    except OSError as error:
        raise SuanshuError("storage.cannot_read", path=path, cause=error.strerror) from None


def save_results(results: Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / RESULTS_FILE, (results.model_dump_json() + "\n").encode())
