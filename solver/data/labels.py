"""Model-labelled equations for training rows that come with an answer alone. `suanshu label` finds them."""

from pathlib import Path

from pydantic import TypeAdapter

from solver.messages import SuanshuError
from solver.paths import ASSETS

Labels = dict[str, dict[str, str]]
"""Data set -> row id -> equation."""
_SHIPPED = ASSETS / "data" / "labels.json"


def load_labels(path: str | Path | None = None) -> Labels:
    """By default, those that the shipped model was trained on."""
    try:
        return TypeAdapter(Labels).validate_json(Path(path or _SHIPPED).read_bytes())
    except (OSError, ValueError) as error:
        raise SuanshuError("data.no_labels", path=path, cause=type(error).__name__) from None
