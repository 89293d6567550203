"""What a file holds, before it is split into questions."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pydantic import Field, SkipValidation

from solver.core.messages import Message
from solver.core.patterns import regex
from solver.core.records import Record
from solver.papers.files.page_layout.geometry import Box, Page
from solver.papers.files.places import Passage, SourceMap

UNREADABLE = "\ufffd"
"""Stands where a character or a cell could not be read. It may have been a digit, so nothing is guessed."""

Progress = Callable[[int, int], None]
"""Told, before each photo or scanned page, how many have been read and how many there are."""

_SUB_LABEL = r"(?:[(（][0-9]{1,2}[)）]|[①-⑳])"
_ANSWER_BREAKS = (regex(_SUB_LABEL), regex(r"[;；\n]"), regex(r"[，、\s]|,(?![0-9]{3})"))


class Row(Record):
    """One problem of a file that has one problem a row."""

    id: str | int | None = None
    text: str
    answer: str | None = None
    fault: Message | None = None
    section: str | None = None

    def share_answer(self, count: int) -> list[str | None]:
        """An answer for each of the row's `count` questions, or none where it is unclear which is whose."""
        if self.answer is None or count == 1:
            return [self.answer] * count
        for separator in _ANSWER_BREAKS:
            parts = [part.strip(" \n,，;；、") for part in separator.split(self.answer)]
            if len(answers := [part for part in parts if part]) == count:
                return [*answers]
        return [None] * count


class Scan(NamedTuple):
    """A page that was read from a picture."""

    page: Page
    doubts: list[Box]
    """Where it may have been misread."""
    jpeg: bytes
    """The straightened picture, which fills the page's box."""


class Document(Record):
    """Most files give `text` or `rows`. A workbook with sheets of both kinds gives both."""

    text: str = ""
    """One paragraph a line, with tabs between the cells of a table."""
    rows: tuple[Row, ...] = ()
    title: str = ""
    """The title above the rows. A title in `text` stays there."""
    set_aside: tuple[str, ...] = ()
    """The lines among the rows that hold no problem."""
    notices: tuple[Message, ...] = ()
    passages: SkipValidation[Sequence[Passage]] = Field(default=(), exclude=True, repr=False)
    """What `text` was made from, for a Word file, a PDF or a picture."""
    scans: SkipValidation[Mapping[int, Scan]] = Field(default={}, exclude=True, repr=False)
    """By the index of the page."""

    def source_map(self) -> SourceMap:
        """From offsets in `text` to places in the file. Built on each call, since few readers need it."""
        return SourceMap(self.text, self.passages)
