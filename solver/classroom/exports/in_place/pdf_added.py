"""Setting an item's working, and the pages that are added to a PDF."""

from collections.abc import Iterator

from solver.classroom.exports.column_sums import draw_column_sum
from solver.classroom.exports.drawing import Drawing, flowed
from solver.classroom.exports.in_place.pdf_pen import Pdf
from solver.classroom.exports.in_place.plan import Note, Writing
from solver.classroom.exports.lettering import set_text
from solver.classroom.exports.typesetting import ANSWER_COLOUR, indents

_A4 = 595.3, 841.9
_MARGIN, _INDENT = 50, 18
_SIZES = {"title": 14, "heading": 11.5, "question": 10.5, "remark": 9.5}
_LONGEST_PIECE = 400
"""In characters: so much always fits on a page."""


def set_writing(writing: Writing, size: float, width: float, is_run_on: bool = False) -> Drawing:
    leading, bars = 0.4 * size, writing.diagram
    diagram = [bars.scaled(min(size / _SIZES["question"], width / bars.width))] if bars else []
    shifts = indents(writing.lines, lambda front: 0 if is_run_on else set_text(front, size).width)
    texts = zip(writing.lines, shifts, strict=True)
    lines = flowed(
        (set_text(line, size, width - x).moved(x, leading) for line, x in texts), width * is_run_on, size
    )
    sums = flowed((draw_column_sum(each, size) for each in writing.columns), width, size)
    parts = [*diagram, lines.moved(0, -leading), sums]
    return flowed((part for part in parts if part.texts), width * is_run_on, size)


def add_pages(pdf: Pdf, parts: list[Note | Writing]) -> None:
    """Of her paper's size, with two columns if it is a wide one, so that they print with it."""
    width, height = pdf.last_size() if min(pdf.last_size()) > 400 else _A4
    count = 2 if width > height else 1
    room = (width - _MARGIN) / count - _MARGIN
    columns: list[list[tuple[Drawing, float, str]]] = []
    used = height
    for drawing, colour in (each for part in parts for each in _set(part, room)):
        if used + drawing.height > height - _MARGIN:
            columns.append([])
            used = _MARGIN
        columns[-1].append((drawing, used, colour))
        used += drawing.height + 6
    for first in range(0, len(columns), count):
        with pdf.page(pdf.add_page(width, height), 0) as pen:
            for place, column in enumerate(columns[first : first + count]):
                for drawing, down, colour in column:
                    pen.draw(drawing, _MARGIN + place * (room + _MARGIN), height - down, colour)


def _set(part: Note | Writing, room: float) -> Iterator[tuple[Drawing, str]]:
    """In pieces, between which a page may end."""

    def cut(text: str) -> Iterator[str]:
        for line in text.split("\n"):
            yield from (line[start : start + _LONGEST_PIECE] for start in range(0, len(line), _LONGEST_PIECE))

    if isinstance(part, Note):
        for piece in cut(part.text):
            drawing = set_text(piece, _SIZES[part.role], room, part.fractions)
            yield drawing.moved(0, 8 * (part.role == "heading")), "000000"
        return
    lines = (Writing((piece,)) for line in part.lines for piece in cut(line))
    for each in filter(any, (Writing(diagram=part.diagram), *lines, Writing(columns=part.columns))):
        yield set_writing(each, _SIZES["question"], room - _INDENT).moved(_INDENT, 0), ANSWER_COLOUR
