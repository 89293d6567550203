"""Finding checkpoints, without loading torch."""

from pathlib import Path

from solver.messages import SuanshuError
from solver.paths import CHECKPOINTS

CONFIG_FILE = "config.json"
DEFAULT_MODEL = "classroom"
APP_MODEL_VARIABLE = "SUANSHU_APP_MODEL"
"""How `suanshu app --model` reaches the pages."""


def shipped_models() -> list[str]:
    return sorted(config.parent.name for config in CHECKPOINTS.glob(f"*/{CONFIG_FILE}"))


def find_checkpoint(model: str | Path) -> Path:
    if model in shipped_models():
        return CHECKPOINTS / model
    if not Path(model).is_dir():
        raise SuanshuError("model.not_found", model=model, shipped=", ".join(shipped_models()) or "–")
    return Path(model)
