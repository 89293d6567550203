"""The story files in `assets/curriculum`. docs/training.md gives their format."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from solver.core.paths import ASSETS

FOLDER = ASSETS / "curriculum"
_PEOPLE = FOLDER / "people.words"
_TOPIC = re.compile(r"## (?P<topic>.+), grade (?P<grade>[1-6])")
_WORD_LIST = re.compile(r"@(?P<name>\S+) *= *(?P<entries>.+)")

WordLists = dict[str, list[tuple[str, ...]]]
"""Each entry is a word, then whatever goes with it, such as its measure word."""


class Ask(NamedTuple):
    question: str
    expression: str


class StoryTemplate(NamedTuple):
    id: str
    """`file:line`"""
    topic: str
    grade: int
    text: str
    asks: list[Ask]
    words: WordLists


def load_stories(files: list[Path] | None = None) -> list[StoryTemplate]:
    """Raises ValueError, with the file and line, for a line that fits no part of the format."""
    return [story for file in files or _files(contrasts=False) for story in _read(file)]


def load_contrasts() -> list[StoryTemplate]:
    """Stories told again with a small change. Some of their questions need a wide language."""
    return load_stories(_files(contrasts=True))


def _files(*, contrasts: bool) -> list[Path]:
    return sorted(file for file in FOLDER.glob("*.txt") if file.name.startswith("contrast-") == contrasts)


def _read(file: Path) -> Iterator[StoryTemplate]:
    lines = file.read_text(encoding="utf-8").splitlines()
    words = _word_lists(_PEOPLE.read_text(encoding="utf-8").splitlines() + lines)
    topic, story = None, None
    for number, line in enumerate(lines, 1):
        question, arrow, expression = line.partition("=>")
        if heading := _TOPIC.fullmatch(line.strip()):
            topic, story = heading, None
        elif not line.strip() or line.startswith(("# ", "@")):
            continue
        elif line.startswith(" ") and arrow and story:
            story.asks.append(Ask(question.strip(), expression.strip()))
        elif topic and not line.startswith((" ", "#")):
            asks = [Ask("", expression.strip())] if arrow else []
            story = StoryTemplate(
                f"{file.stem}:{number}", topic["topic"], int(topic["grade"]), question.strip(), asks, words
            )
            yield story
        else:
            raise ValueError(f"{file.stem}:{number}: neither a topic, a word list, a story nor its question")


def _word_lists(lines: list[str]) -> WordLists:
    return {
        listed["name"]: [tuple(entry.split("/")) for entry in listed["entries"].split()]
        for listed in filter(None, map(_WORD_LIST.fullmatch, lines))
    }
