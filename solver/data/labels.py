"""Model-labelled equations for training rows that come with an answer alone."""

from pathlib import Path

from pydantic import TypeAdapter

from solver.messages import SuanshuError
from solver.paths import ASSETS

Labels = dict[str, dict[str, str]]
"""Data set -> row id -> equation."""


def load_labels(path: str | Path) -> Labels:
    try:
        return TypeAdapter(Labels).validate_json(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise SuanshuError("data.no_labels", path=path, cause=type(error).__name__) from None


def shipped_labels() -> Labels:
    """Those that `suanshu label` found, and those that a language model wrote for rows that it left."""
    searched, written = (
        load_labels(ASSETS / "data" / "labels" / f"{name}.json") for name in ("searched", "written")
    )
    return {name: searched.get(name, {}) | written.get(name, {}) for name in searched | written}
