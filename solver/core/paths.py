"""Where the files that ship with Suanshu are, in a checkout and in a wheel alike, and the user's own."""

import os
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
ASSETS = ROOT / "assets"
CHECKPOINTS = ROOT / "checkpoints"
RECIPES = ROOT / "recipes"


def data_folder() -> Path:
    return Path(os.environ.get("SUANSHU_DATA") or user_data_path("suanshu", appauthor=False))
