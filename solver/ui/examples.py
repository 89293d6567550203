"""The example problems, in the script that suits the interface language."""

import tomllib
from functools import cache

from solver.core.messages import Language
from solver.core.paths import ASSETS


@cache
def examples(language: Language) -> dict[str, str]:
    """Each example's text, by name. The translations have its title under `examples.NAME`."""
    table = tomllib.loads((ASSETS / "examples.toml").read_text(encoding="utf-8"))
    return {name: texts["zh-Hant" if language == "zh-Hant" else "zh-Hans"] for name, texts in table.items()}
