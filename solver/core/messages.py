"""Sentences for people, in each interface language.

`assets/translations/AREA.toml` holds one table for each key `AREA.NAME`, with the languages side by side.
"""

import tomllib
from functools import cache
from typing import Literal, get_args

from solver.core.paths import ASSETS
from solver.core.records import Record

Language = Literal["zh-Hant", "zh-Hans", "en"]
Script = Literal["zh-Hant", "zh-Hans"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Message(Record):
    """A sentence with its translations, so that a stored one outlives its entry in the catalogue."""

    key: str
    texts: dict[Language, str]

    def render(self, language: Language) -> str:
        return self.texts.get(language, self.key)

    def __str__(self) -> str:
        return self.render("en")


@cache
def _sentences(area: str) -> dict[str, dict[Language, str]]:
    return tomllib.loads((ASSETS / "translations" / f"{area}.toml").read_text(encoding="utf-8"))


@cache
def catalogue() -> dict[str, dict[Language, str]]:
    areas = sorted(path.stem for path in (ASSETS / "translations").glob("*.toml"))
    return {f"{area}.{name}": texts for area in areas for name, texts in _sentences(area).items()}


def translate(key: str, language: Language, /, **details: object) -> str:
    filled = {
        name: detail.render(language) if isinstance(detail, Message) else detail
        for name, detail in details.items()
    }
    area, _, name = key.partition(".")
    return _sentences(area)[name][language].format(**filled)


def message(key: str, /, **details: object) -> Message:
    return Message(key=key, texts={language: translate(key, language, **details) for language in LANGUAGES})


class SuanshuError(Exception):
    """Something the user can put right. Its message names the cause and the remedy."""

    def __init__(self, key: str, /, **details: object) -> None:
        self.message = message(key, **details)
        super().__init__(str(self.message))
