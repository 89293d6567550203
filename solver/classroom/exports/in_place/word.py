"""Answers written into a Word file. Her own text, pictures and styles stay as they are."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from docx import Document

from solver.classroom.exports.groups import item_name
from solver.classroom.exports.in_place.plan import Note, Placement, Plan, Writing
from solver.classroom.exports.in_place.word_blanks import Blanks
from solver.classroom.exports.in_place.word_layout import (
    empty_lines_after,
    is_in_frame,
    let_row_grow,
    room_in,
    size_in,
)
from solver.classroom.exports.typesetting import ANSWER_COLOUR
from solver.classroom.exports.word_pieces import (
    Look,
    column_sums,
    figure,
    paragraph,
    runs,
    table,
    working_lines,
)
from solver.core.messages import SuanshuError

_INDENT, _GAP = 18, 8
_MOST_IN_A_ROW = 4
_LOOKS = {
    "title": Look(14, is_bold=True),
    "heading": Look(11, is_bold=True),
    "question": Look(10.5),
    "remark": Look(9.5),
}

_Work = tuple[Placement, Writing]


def write_into_word(plan: Plan, content: bytes) -> bytes:
    try:
        document = Document(BytesIO(content))
    except (KeyError, ValueError):  # A template, a file with macros, or Strict Open XML.
        raise SuanshuError("exports.save_as_docx") from None
    blanks = Blanks(plan, document)
    homes: dict[Any, list[_Work]] = {}
    for each in sorted(plan.placements, key=lambda each: each.span or (0, 0)):
        if each.span and not each.is_placed:
            writing = each.rest if blanks.fill(each.fills) else each.whole
            homes.setdefault(blanks.last_paragraph(each.span), []).append((each, writing))
    blanks.write()
    for home, items in homes.items():
        # A text box doesn't grow, and would hide what is added to it.
        has_room = home is not None and not is_in_frame(home)
        for placement, writing in items:
            placement.is_placed = has_room or not any(writing)
        if home is None or not any(any(writing) for _, writing in items):
            continue
        if has_room:
            _write_under(home, items, document)
        else:
            home.extend(runs(f" {plan.pointer}", Look(_LOOKS["remark"].size, ANSWER_COLOUR)))
    _add_pages(plan.added_pages(), document)
    stream = BytesIO()
    document.save(stream)
    return stream.getvalue()


def _write_under(home: Any, items: list[_Work], document: Any) -> None:
    """Under the paragraph that these items end in, using up the empty lines that she left there."""
    size, room = size_in(home, document), room_in(home, document) - _INDENT
    if len(items) == 1:
        made = list(_written(items[0][1], document, size, room, _INDENT))
    else:
        # Word doesn't tell where each item of a line falls, so each working names its item.
        is_row = all(each.printed.is_drill for each, _ in items)
        count = min(len(items), _MOST_IN_A_ROW) if is_row else 1
        cells = [
            [*_written(_named(each, writing), document, size, room / count - _GAP, 0)] if any(writing) else []
            for each, writing in items
        ]
        rows = [cells[start : start + count] for start in range(0, len(cells), count)]
        made = [table(rows, [room / count] * count, _INDENT, _GAP), paragraph(height=2)]
    let_row_grow(home)
    for empty in empty_lines_after(home)[
        : max(_line_count(writing) for _, writing in items) + (len(items) > 1)
    ]:
        empty.getparent().remove(empty)
    for each in reversed(made):
        home.addnext(each)
    layout = home.get_or_add_pPr()
    for each in home.xpath("(. | preceding-sibling::*[1][self::w:p][.//w:t])[not(ancestor::w:tc)]"):
        each.get_or_add_pPr().keepNext_val = True
    if layout.spacing_after and layout.spacing_after.pt > size:  # That was the room for the working.
        layout.spacing_after = 0
    if layout.sectPr is not None:  # The section must still end after this item.
        made[-1].pPr.append(layout.sectPr)


def _add_pages(parts: list[Note | Writing], document: Any) -> None:
    body, size = document.element.body, _LOOKS["question"].size
    made: list[Any] = []
    for part in parts:
        if isinstance(part, Writing):
            made += _written(part, document, size, room_in(body, document) - _INDENT, _INDENT)
        else:
            made.append(paragraph(*runs(part.text, _LOOKS[part.role], part.fractions), after=4))
            made[-1].pPr.keepNext_val = part.role != "remark"
    if any(isinstance(part, Writing) for part in parts):
        made[0].pPr.pageBreakBefore_val = True
    for each in made:
        body.insert_element_before(each, "w:sectPr")


def _written(writing: Writing, document: Any, size: float, room: float, indent: float) -> Iterator[Any]:
    look = Look(size, ANSWER_COLOUR)
    if writing.diagram:
        yield paragraph(figure(document.part, writing.diagram, ANSWER_COLOUR, room), indent=indent)
    yield from working_lines(writing.lines, look, indent)
    yield from column_sums(writing.columns, look, room, indent)
    yield paragraph(height=3)


def _named(placement: Placement, writing: Writing) -> Writing:
    if writing.columns and not writing.lines:
        return writing
    printed = placement.printed
    name = printed.bare_question.rstrip("=＝ ") if printed.is_drill else item_name(printed)
    return writing._replace(lines=(name, *writing.lines))


def _line_count(writing: Writing) -> int:
    sums = max((len(each.rows) for each in writing.columns), default=0)
    return len(writing.lines) + sums + 5 * bool(writing.diagram)
