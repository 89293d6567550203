"""What a file holds, before it is split into questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from pydantic import Field, InstanceOf, SkipValidation

from solver.core.messages import Message
from solver.core.patterns import regex
from solver.core.records import Record
from solver.papers.files.page_layout.geometry import Box, Page
from solver.papers.files.places import Passage, Place, SourceMap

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

    def cut(self, box: Box) -> Any:
        """As one of Pillow's images."""
        picture, page = _decoded(self.jpeg), self.page.box
        edges = (
            max(box.left, 0),
            max(page.top - box.top, 0),
            min(box.right, page.right),
            page.top - max(box.bottom, 0),
        )
        left, top, right, bottom = (edge * picture.width / page.width for edge in edges)
        return picture.crop((left, top, right, bottom))


@lru_cache(maxsize=1)
def _decoded(jpeg: bytes) -> Any:
    from PIL import Image

    return Image.open(BytesIO(jpeg)).convert("RGB")


@dataclass(frozen=True)
class Figures:
    """Where a file has pictures. Few readers need their pixels, so those are fetched apart."""

    places: list[Place]
    cut: Callable[[list[Place]], list[tuple[Any, float] | None]]
    """Pillow's images in RGB, each with its width in points. None for one that can't be shown."""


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
    figures: InstanceOf[Figures] | None = Field(default=None, exclude=True, repr=False)

    def source_map(self) -> SourceMap:
        """From offsets in `text` to places in the file. Built on each call, since few readers need it."""
        return SourceMap(self.text, self.passages)
