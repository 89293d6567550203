"""Files of whole papers with their right answers, a paper on each line."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from solver.core.messages import SuanshuError
from solver.core.paper import Item
from solver.core.records import Many, Record, first_fault
from solver.papers.files import read_paper
from solver.papers.files.document import Document
from solver.papers.files.reader import split_document, tidied

Lines = Literal["all", "even", "odd"]


class Expected(Record):
    answers: Many[str]
    """One for each blank. Empty where the text alone gives no answer."""
    text: str = ""
    label: str = ""
    kind: str = ""


class KeyedPaper(NamedTuple):
    name: str
    items: tuple[Item, ...]
    """As Suanshu splits it."""
    expected: tuple[Expected, ...]


class _Option(Record):
    bullet: str
    text: str


class _Stem(Record):
    text: str
    options: Many[_Option]


class _Reference(Record):
    texts: Many[str]


class _Line(Record):
    name: str = ""
    text: str = ""
    file: str = ""
    items: Many[Expected] = ()
    answers: Many[str] | Many[Many[str]] = ()
    quest_stem: _Stem | None = None
    quest_ref: _Reference | None = None


def read_keyed_papers(path: Path, lines: Lines = "all") -> list[KeyedPaper]:
    """`lines` counts from 0."""
    papers = []
    for number, line in enumerate(path.read_bytes().splitlines()):
        if not line.strip() or lines not in ("all", "odd" if number % 2 else "even"):
            continue
        try:
            papers.append(_paper(_Line.model_validate(json.loads(line)), path.parent, str(number)))
        except ValueError as error:
            fault = first_fault(error) if isinstance(error, ValidationError) else str(error)
            raise SuanshuError("scoring.bad_line", path=path, line=number + 1, fault=fault) from None
    return papers


def _paper(line: _Line, folder: Path, number: str) -> KeyedPaper:
    text, expected = line.text, line.items
    if line.quest_stem and line.quest_ref:
        options = (f"{option.bullet}. {option.text.strip()}" for option in line.quest_stem.options)
        text = "\n".join([line.quest_stem.text.strip(), *options])
        expected = (Expected(answers=line.quest_ref.texts),)
    elif blanks := tuple(each for each in line.answers if isinstance(each, str)):
        expected = (Expected(answers=blanks),)
    elif line.answers:
        expected = tuple(Expected(answers=tuple(each)) for each in line.answers)
    if not expected or not (text or line.file):
        raise ValueError("expected text or file, and items or answers")
    if line.file:
        paper = read_paper(line.file, (folder / line.file).read_bytes())
    else:
        paper = split_document(tidied(Document(text=text)))
    return KeyedPaper(line.name or line.file or number, paper.items, expected)
