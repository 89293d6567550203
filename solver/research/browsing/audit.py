"""What is wrong with a data set. docs/research.md states the rules."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from solver.core.messages import SuanshuError
from solver.core.records import Record
from solver.models.generator.config import GeneratorConfig
from solver.models.shipped import CONFIG_FILE, find_checkpoint
from solver.research.browsing.index import Index
from solver.research.browsing.words import Mask
from solver.research.data.rows import SPLITS

Finding = Literal["duplicate", "lookalike", "repeated", "disagreeing", "inexpressible"]
FINDINGS: tuple[Finding, ...] = get_args(Finding)

Twins = NDArray[np.intp]
"""For each row, the position of another that is the same problem, or -1."""


class _Checkpoint(Record):
    generator: GeneratorConfig


def find_twins(index: Index) -> dict[Finding, Twins]:
    """The same problem in another split; the same there but for its numbers; the same in its own split."""
    exact, loose = (index.table()[column].to_numpy() for column in ("fingerprint", "outline"))
    duplicate, lookalike, repeated = (np.full(len(index), -1) for _ in range(3))
    # Training comes last, so that a test row names its twin there before any other.
    for split in reversed(SPLITS):
        inside = index.where("split", split)
        for twins, keys in ((duplicate, exact), (lookalike, loose)):
            first = _first_with_key(keys, inside)
            np.copyto(twins, first, where=~inside & (first >= 0))
        np.copyto(repeated, _first_with_key(exact, inside), where=inside)
    lookalike[duplicate >= 0] = -1
    repeated[repeated == np.arange(len(index))] = -1
    return {"duplicate": duplicate, "lookalike": lookalike, "repeated": repeated}


def disagreeing(index: Index) -> Mask:
    return index.where("disagrees", True)


def generator_config(model: str) -> GeneratorConfig:
    """What a model can write. Reading it this way needs neither torch nor the weights."""
    folder = find_checkpoint(model)
    try:
        return _Checkpoint.model_validate_json((folder / CONFIG_FILE).read_bytes()).generator
    except (OSError, ValueError):
        raise SuanshuError("model.damaged", folder=folder, file=CONFIG_FILE) from None


def _first_with_key(keys: NDArray[np.int64], among: Mask) -> Twins:
    positions = np.flatnonzero(among)
    if not len(positions):
        return np.full(len(keys), -1)
    distinct, firsts = np.unique(keys[positions], return_index=True)
    places = np.minimum(np.searchsorted(distinct, keys), len(distinct) - 1)
    return np.where(distinct[places] == keys, positions[firsts[places]], -1)
