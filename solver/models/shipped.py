"""Finding checkpoints, without loading torch."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from solver.core.messages import SuanshuError
from solver.core.paths import CHECKPOINTS

CONFIG_FILE = "config.json"
DEFAULT_MODEL = "classroom"
DEFAULT_WRITER = "writer"
APP_MODEL_VARIABLE = "SUANSHU_APP_MODEL"
"""How `suanshu app --model` reaches the pages."""

Kind = Literal["generator", "writer"]


def shipped_models() -> list[str]:
    """Those that solve problems."""
    return [name for name in _shipped() if kind_of(CHECKPOINTS / name) != "writer"]


def shipped_writers() -> list[str]:
    return [name for name in _shipped() if kind_of(CHECKPOINTS / name) == "writer"]


def kind_of(folder: Path) -> Kind | None:
    """None where the configuration can't be read, which loading it explains."""
    try:
        fields = json.loads((folder / CONFIG_FILE).read_bytes())
        return next((kind for kind in get_args(Kind) if kind in fields), None)
    except (OSError, ValueError, TypeError, RecursionError):
        return None


def find_checkpoint(model: str | Path) -> Path:
    if model in _shipped():
        return CHECKPOINTS / model
    if not Path(model).is_dir():
        raise SuanshuError("model.not_found", model=model, shipped=", ".join(shipped_models()) or "–")
    return Path(model)


def _shipped() -> list[str]:
    return sorted(config.parent.name for config in CHECKPOINTS.glob(f"*/{CONFIG_FILE}"))


ADDED_MODELS_VARIABLE = "SUANSHU_APP_ADDED_MODELS"


def offer_models(default: str, added: Sequence[str]) -> None:
    os.environ[APP_MODEL_VARIABLE] = default
    os.environ[ADDED_MODELS_VARIABLE] = json.dumps(list(added))


def offered_models() -> list[str]:
    """The default comes first, then the user's others, then those that ship."""
    default = os.environ.get(APP_MODEL_VARIABLE) or DEFAULT_MODEL
    added = json.loads(os.environ.get(ADDED_MODELS_VARIABLE, "[]"))
    return list(dict.fromkeys([default, *added, *shipped_models()]))
