"""Which rows of the public data sets a model was trained on, as its cards say."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.research.data.catalogue import DATASETS, SAMPLE
from solver.research.training.card_files import LEFT_OUT_FILE, member_folders, read_card

_RECIPE = re.compile(r"```toml\n(.*?)```", re.DOTALL)


def training_sets(checkpoint: Path) -> dict[str, frozenset[str]]:
    """Each set by name, with the ids of its training rows that every network left out."""
    sets: dict[str, frozenset[str]] = {}
    for folder in member_folders(checkpoint) or [checkpoint]:
        # A card is free text, so one that says nothing usable names no sets.
        with suppress(SuanshuError, OSError, ValueError, LookupError, TypeError, AttributeError):
            train = tomllib.loads(_RECIPE.findall(read_card(folder))[0])["data"]["train"]
            reasons = json.loads((folder / LEFT_OUT_FILE).read_bytes())
            left_out = [each.partition("/") for ids in reasons.values() for each in ids]
            for name in [train] if isinstance(train, str) else train:
                ids = frozenset(row for dataset, _, row in left_out if dataset == name)
                sets[name] = sets.get(name, ids) & ids
    return {name: ids for name, ids in sets.items() if name in (SAMPLE, *DATASETS)}
