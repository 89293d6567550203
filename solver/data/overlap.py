"""Keeping validation and test problems out of training."""

from collections.abc import Iterable, Sequence

from solver.data.datasets import Row
from solver.reading.script import simplify

# Training rows that match a validation row of another set, so that training needs no other set installed.
_IN_CMATH = "1234 4327 5254 5795 9296 13603 14606 16103 17430 20788 20890"
_IN_UNBIASEDMWP_DEV = "5646 9331 9627 14282 18350 19988 22141"
HELD_OUT_ELSEWHERE = {"math23k": frozenset(f"{_IN_CMATH} {_IN_UNBIASEDMWP_DEV}".split())}


def fingerprint(text: str) -> str:
    """The text without its punctuation, spaces and script."""
    return "".join(filter(str.isalnum, simplify(text))).lower()


def safe_to_train_on(dataset: str, rows: Sequence[Row], held_out: Iterable[Row]) -> list[Row]:
    taken = {fingerprint(row.text) for row in held_out}
    listed = HELD_OUT_ELSEWHERE.get(dataset, frozenset())
    return [row for row in rows if row.id not in listed and fingerprint(row.text) not in taken]
