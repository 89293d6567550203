"""Where each character of a document's text stands in its file, so that answers can be written beside it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from solver.papers.files.notation import ASIDE, plain_characters
from solver.papers.files.page_layout.geometry import Box, enclosing

# A table adds a few words between its cells, and may give the cells of a row in another order.
_FURTHEST_AHEAD, _FURTHEST_BACK = 300, 2_000


class WordPlace(NamedTuple):
    element: int
    """Its position among all the elements of the main part, in document order, with the root as 0."""
    start: int = 0
    end: int = 0
    """A stretch of a `w:t`. Both are 0 for a whole element: an equation, a symbol, a tab or a field's end."""


class PagePlace(NamedTuple):
    page: int
    """From 0."""
    box: Box
    """As high as the font size, with the baseline 15% of the way up."""
    angle: int = 0
    """Of sideways text: turn the box anticlockwise about the origin by these degrees."""


Place = WordPlace | PagePlace


class Passage(NamedTuple):
    """A paragraph or a line as it was read, and the pieces of the file that it was made from."""

    text: str
    pieces: Sequence[tuple[str, Place]]


class SourceMap:
    """Readers trim, join and rearrange their passages, so each is looked up in the finished text."""

    def __init__(self, text: str, passages: Sequence[Passage]) -> None:
        self._places: list[Place | None] = [None] * len(text)
        offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
        squeezed, taken, reached = "".join(text.split()), set[int](), 0
        for passage in passages:
            if not (wanted := "".join(plain_characters(passage.text).replace(ASIDE, "").split())):
                continue
            near = _occurrences(squeezed, wanted, reached)
            start = min(
                (at for at in near if at not in taken), key=lambda at: abs(at - reached), default=None
            )
            if start is not None:
                taken.update(range(start, start + len(wanted)))
                reached = max(reached, start + len(wanted))
                self._align(text, offsets[start], offsets[start + len(wanted) - 1] + 1, passage)

    def at(self, offset: int) -> Place | None:
        """None for what the file doesn't hold as text, such as automatic numbers and line breaks."""
        return self._places[offset]

    def within(self, start: int, end: int) -> list[Place]:
        """The places of a span, in order: one for each element of a Word file, or each line of a page."""
        places: list[Place] = []
        for place in filter(None, self._places[start:end]):
            joined = _joined(places[-1], place) if places else None
            places[len(places) - bool(joined) :] = [joined or place]
        return places

    def _align(self, text: str, start: int, end: int, passage: Passage) -> None:
        characters = [
            (plain, _part(place, index, len(piece)))
            for piece, place in passage.pieces
            for index, character in enumerate(piece)
            for plain in plain_characters(character)
        ]
        source = "".join(character for character, _ in characters)
        if (shift := source.find(text[start:end])) >= 0:
            matches = [(shift, 0, end - start)]
        else:
            matches = [*SequenceMatcher(None, source, text[start:end]).get_matching_blocks()]
        for first, offset, size in matches:
            found = [place for _, place in characters[first : first + size]]
            self._places[start + offset : start + offset + size] = found


def _occurrences(text: str, wanted: str, expected: int) -> Iterator[int]:
    if text.startswith(wanted, expected):
        yield expected
        return
    start = max(expected - _FURTHEST_BACK, 0) - 1
    while (start := text.find(wanted, start + 1, expected + _FURTHEST_AHEAD + len(wanted))) >= 0:
        yield start


def _part(place: Place, index: int, length: int) -> Place:
    if isinstance(place, WordPlace) and place.end - place.start == length:
        return WordPlace(place.element, place.start + index, place.start + index + 1)
    return place


def _joined(first: Place, second: Place) -> Place | None:
    if isinstance(first, WordPlace) and isinstance(second, WordPlace):
        return first._replace(end=second.end) if first.element == second.element else None
    if isinstance(first, PagePlace) and isinstance(second, PagePlace):
        is_same_line = first.page == second.page and first.box.is_level_with(second.box)
        return first._replace(box=enclosing((first.box, second.box))) if is_same_line else None
    return None
