"""A grid of cells, from CSV or Excel, as rows of problems or as the text of a laid-out worksheet."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from solver.core.limits import LONGEST_LINE
from solver.core.messages import Message, SuanshuError, message
from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.papers.files.class_grids import refuse_class_grid
from solver.papers.files.columns import (
    Cells,
    Columns,
    cell_at,
    guessed_columns,
    is_answer_heading,
    is_problem,
    named_columns,
)
from solver.papers.files.document import UNREADABLE, Document, Row
from solver.papers.files.layout import LABEL, SECTION_LABEL, SUB_LABEL, is_prose, problem_text, table_lines
from solver.papers.files.notation import tidy

Grid = dict[int, list[str]]
"""The cells of each row, by the row number that the teacher sees."""
MAX_CELLS = 2_000_000

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH_NAME = f"(?P<month>{'|'.join(_MONTHS)})"
_DATES = (
    regex(r"(?P<month>\d{1,2})月(?P<day>\d{1,2})日"),
    regex(rf"(?P<day>\d{{1,2}})-{_MONTH_NAME}"),
    regex(rf"{_MONTH_NAME}-(?P<day>\d{{2}})"),
)
_ASKS_FOR_DATE = regex("[几幾][月号號日]|哪一?天|日期")
_IS_ABOUT_TIME = regex(r"^(?!.*(?:之比|的比|[简簡](?:整[数數])?比))(?s:.*)(?:[时時点點钟鐘午]|\d[:：]\d\d)")
_TOTAL = regex(r"[合总總小共][计計]|total|sum\b", re.IGNORECASE)
_NUMBERED = regex(rf"^(?:{LABEL.pattern})|[?？。]\s*\d{{1,3}}(?:、|[.．](?!\d))")
_ROWS_ABOVE_HEADER = 30


def check_span(name: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise SuanshuError("limits.too_many_cells", name=name, limit=f"{MAX_CELLS:,}")


def read_grid(name: str, grid: Grid) -> Document:
    grid = _trimmed(grid)
    refuse_class_grid(grid.values())
    check_span(name, len(grid) * max(map(len, grid.values()), default=0))
    if header := find_header(grid):
        number, columns = header
        return _listed(grid, number + 1, columns, header=grid[number])
    start = next((number for number, cells in grid.items() if any(map(is_problem, cells))), 0)
    body = [cells for number, cells in grid.items() if number >= start]
    guess = guessed_columns(body)
    if guess and not _is_laid_out(grid, start, guess):
        return _listed(grid, start, guess, header=())
    return Document(text="\n".join(table_lines([_without_indent(cells) for cells in grid.values()])))


def find_header(grid: Grid) -> tuple[int, Columns] | None:
    """The header's row number and what it names. Of a title such as 应用题 and a header, the header wins."""
    found: list[tuple[int, Columns]] = []
    for number, cells in list(grid.items())[:_ROWS_ABOVE_HEADER]:
        if any(map(is_problem, cells)) and found:
            break
        if columns := named_columns(cells):
            found.append((number, columns))
    if not found:
        return None
    number, columns = max(found, key=lambda header: sum(map(bool, grid[header[0]])))
    below = [cells for other, cells in grid.items() if other > number]
    elsewhere = sum(any(map(is_problem, cells)) and not cell_at(cells, columns.problem) for cells in below)
    is_title = sum(map(bool, grid[number])) == 1 and any(
        LABEL.match(cell) or cell != cell_at(cells, columns.problem)
        for cells in below
        for cell in cells
        if cell
    )
    is_numbering = bool(below) and all(cell_at(cells, columns.problem).isdigit() for cells in below)
    return None if is_title or is_numbering or elsewhere > len(below) / 2 else (number, columns)


def _trimmed(grid: Grid) -> Grid:
    tidied = {number: [cell and tidy(cell).strip() for cell in cells] for number, cells in grid.items()}
    used = sorted({column for cells in tidied.values() for column, cell in enumerate(cells) if cell})
    return {
        number: [cells[column] for column in used[: bisect_left(used, len(cells))]]
        for number, cells in tidied.items()
        if any(cells)
    }


def _without_indent(cells: list[str]) -> list[str]:
    """A table's empty corner cell is kept, so that its headings stay above their columns."""
    first = next(column for column, cell in enumerate(cells) if cell)
    return cells if first == 1 else cells[first:]


def _is_laid_out(grid: Grid, start: int, columns: Columns) -> bool:
    """Whether the rows depend on each other, as with sections, shared stems, tables and keys."""
    for number, cells in grid.items():
        first, text = next(filter(None, cells)), cell_at(cells, columns.problem)
        if SECTION_LABEL.match(first) or SUB_LABEL.match(first):
            return True
        if number < start:
            if is_prose(first) or LABEL.match(first):
                return True
        elif columns.id is None:
            if _NUMBERED.search(text) or not (is_problem(text) or _TOTAL.match(first)):
                return True
        elif is_answer_heading(first) or not (cell_at(cells, columns.id) or _TOTAL.match(first)):
            return True
    return False


def _listed(grid: Grid, start: int, columns: Columns, header: Cells) -> Document:
    above = [cells for number, cells in grid.items() if number < start and cells != header]
    set_aside = list(map(_as_line, above))
    title = set_aside.pop(0) if above and sum(map(bool, above[0])) == 1 else ""
    rows: list[Row] = []
    notices: list[Message] = []
    section = None
    for number, cells in grid.items():
        if number < start or cells == header:
            continue
        text, line = problem_text(cells, columns), _as_line(cells)
        has_id = bool(cell_at(cells, columns.id))
        section = cell_at(cells, columns.section) or section
        may_go_on = bool(rows) and len(rows[-1].text) <= LONGEST_LINE
        if SECTION_LABEL.match(line) and not any(map(is_problem, cells)) and sum(map(bool, cells)) == 1:
            section = line
        elif may_go_on and line == PICTURE:
            rows[-1] = rows[-1].model_copy(update={"text": rows[-1].text + PICTURE})
        elif _is_remark(cells, columns):
            set_aside.append(line)
        elif (
            may_go_on and not has_id and SUB_LABEL.match(text) and not _starts_afresh(rows[-1], text, columns)
        ):
            rows[-1] = _continued(rows[-1], _row(number, cells, columns, notices))
        else:
            rows.append(_row(number, cells, columns, notices).model_copy(update={"section": section}))
    return Document(rows=tuple(rows), title=title, set_aside=tuple(set_aside), notices=tuple(notices))


def _is_remark(cells: Cells, columns: Columns) -> bool:
    """A total, or a note under the table."""
    if any(map(is_problem, cells)):
        return False
    is_total = any(map(_TOTAL.match, cells))
    return is_total or not (problem_text(cells, columns) or any(map(str.isdigit, cell_at(cells, columns.id))))


def _starts_afresh(previous: Row, text: str, columns: Columns) -> bool:
    """Without ids, （1） starts a problem of its own unless the row above is a stem or has sub-questions."""
    if columns.id is not None:
        return False
    is_stem = not is_problem(previous.text)
    return not is_stem and f"\n{text[0]}" not in previous.text


def _continued(row: Row, continuation: Row) -> Row:
    answer = "\n".join(filter(None, (row.answer, continuation.answer))) or None
    return row.model_copy(update={"text": f"{row.text}\n{continuation.text}", "answer": answer})


def _row(number: int, cells: Cells, columns: Columns, notices: list[Message]) -> Row:
    text = problem_text(cells, columns)
    if PICTURE not in text and any(PICTURE in cell for cell in cells):
        text += PICTURE
    row_id = cell_at(cells, columns.id).replace(PICTURE, "")
    answer = cell_at(cells, columns.answer).replace(PICTURE, "").replace(UNREADABLE, "")
    if (fraction := undo_date(answer, "/")) and not _ASKS_FOR_DATE.search(text):
        notices.append(message("files.date_was_fraction", row=number, date=answer, fraction=fraction))
        answer = fraction
    if (ratio := undo_time(answer)) and not _IS_ABOUT_TIME.search(text):
        notices.append(message("files.time_was_ratio", row=number, time=answer, ratio=ratio))
        answer = ratio
    if answer[-1:].isdigit():
        answer += cell_at(cells, columns.unit)
    return Row(
        id=undo_date(row_id, "-") or row_id or None,
        text=text,
        answer=answer or None,
        fault=None if text else message("files.row_without_text", row=number),
    )


def undo_date(cell: str, separator: str) -> str | None:
    """What was typed, where Excel has turned 3/4 or 1-2 into a date."""
    date = next(filter(None, (pattern.fullmatch(cell) for pattern in _DATES)), None)
    if date is None:
        return None
    month = _MONTHS.index(date["month"]) + 1 if date["month"] in _MONTHS else int(date["month"])
    return f"{month}{separator}{int(date['day'])}"


def undo_time(cell: str) -> str | None:
    """What was typed, where Excel has turned the ratio 3:4 into the time 3:04."""
    ratio = re.sub(":0(?=[1-9])", ":", cell)
    return ratio if ratio != cell and re.fullmatch(r"\d+(?::\d\d){1,2}", cell) else None


def _as_line(cells: Sequence[str]) -> str:
    return " ".join(filter(None, cells))
