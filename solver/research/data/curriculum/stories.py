"""The story files in `assets/curriculum`. docs/training.md gives their format."""

import re
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from solver.core.paths import ASSETS

Kind = Literal["curriculum", "contrast", "workbook"]
KINDS: tuple[Kind, ...] = get_args(Kind)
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


def load_stories(kind: Kind = "curriculum") -> list[StoryTemplate]:
    """A file's name starts with its kind, unless that is `curriculum`. The others need a wide language."""
    files = sorted(FOLDER.glob("*.txt"))
    kinds = (next(filter(file.name.startswith, KINDS), "curriculum") for file in files)
    return [
        story for file, own in zip(files, kinds, strict=True) if own == kind for story in read_stories(file)
    ]


def read_stories(file: Path) -> list[StoryTemplate]:
    """Raises ValueError, with the file and line, for a line that fits no part of the format."""
    lines = file.read_text(encoding="utf-8").splitlines()
    words = _word_lists(_PEOPLE.read_text(encoding="utf-8").splitlines() + lines)
    topic, story, stories = None, None, []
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
            stories.append(story)
        else:
            raise ValueError(f"{file.stem}:{number}: neither a topic, a word list, a story nor its question")
    return stories


def _word_lists(lines: list[str]) -> WordLists:
    return {
        listed["name"]: [tuple(entry.split("/")) for entry in listed["entries"].split()]
        for listed in filter(None, map(_WORD_LIST.fullmatch, lines))
    }
