"""The models that `suanshu app` offers its pages. They are named when it starts, and never by a page."""

import json
import os
from collections.abc import Sequence

from solver.model.shipped import APP_MODEL_VARIABLE, DEFAULT_MODEL, shipped_models

ADDED_MODELS_VARIABLE = "SUANSHU_APP_ADDED_MODELS"


def offer_models(default: str, added: Sequence[str]) -> None:
    os.environ[APP_MODEL_VARIABLE] = default
    os.environ[ADDED_MODELS_VARIABLE] = json.dumps(list(added))


def offered_models() -> list[str]:
    """The default comes first, then the user's others, then those that ship."""
    default = os.environ.get(APP_MODEL_VARIABLE) or DEFAULT_MODEL
    added = json.loads(os.environ.get(ADDED_MODELS_VARIABLE, "[]"))
    return list(dict.fromkeys([default, *added, *shipped_models()]))
