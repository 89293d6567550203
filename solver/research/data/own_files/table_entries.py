"""The rows of a CSV file or a workbook, under whichever headings it has."""

import re
from collections.abc import Iterator
from itertools import islice

from solver.core.limits import LONGEST_PROBLEM
from solver.core.messages import SuanshuError, message
from solver.papers.files.columns import cell_at, guessed_columns, is_problem
from solver.papers.files.delimited import rejoin_surplus, split_lines
from solver.papers.files.grids import read_grids
from solver.papers.files.spreadsheet import Grid
from solver.research.data.own_files.entries import Headings, RawRow, read_headings, read_split
from solver.research.data.rows import read_equation

_ROWS_ABOVE_HEADER = 30
_ROWS_TO_GUESS_FROM = 200
_TOTAL = re.compile(r"[合总總小共][计計][:：]?|total:?|sum", re.IGNORECASE)


def delimited_entries(name: str, text: str) -> Iterator[RawRow]:
    delimiter, lines = split_lines(text)
    causes = {
        "endless": message("data.long_text", limit=f"{LONGEST_PROBLEM:,}"),
        "open_quote": message("data.open_quote"),
    }
    grid, faults = {}, {}
    for number, cells, fault in lines:
        grid[number] = cells
        if fault:
            faults[number] = causes[fault]
    entries = _entries(grid, delimiter)
    if entries is None:
        raise SuanshuError("data.no_headings", name=name)
    for entry in entries:
        yield entry._replace(fault=faults.get(entry.line, entry.fault))


def workbook_entries(name: str, content: bytes) -> Iterator[RawRow]:
    """Of each sheet that lists problems. A sheet named for a split gives its rows that split."""
    sheets = {title: _entries(grid) for title, grid in read_grids(name, content, formulas=True).items()}
    listed = {title: entries for title, entries in sheets.items() if entries is not None}
    if not listed:
        raise SuanshuError("data.no_headings", name=name)
    for title, entries in listed.items():
        split, sheet = title if read_split(title) else "", title if len(listed) > 1 else ""
        yield from (entry._replace(split=entry.split or split, sheet=sheet) for entry in entries)


def _entries(grid: Grid, delimiter: str = "") -> list[RawRow] | None:
    grid = {line: cells for line, cells in grid.items() if any(map(str.strip, cells))}
    found = _find_header(grid) or _guess_headings(grid)
    if found is None:
        return None
    header_line, headings = found
    header = grid.get(header_line, [])
    if header and _are_units(grid.get(header_line + 1, []), headings):
        header_line += 1
    entries = []
    for line, cells in grid.items():
        if line > header_line and cells != header and not _is_remark(cells, headings):
            if delimiter and len(cells) > len(header) > 0:
                cells = rejoin_surplus(cells, len(header), headings.text, delimiter)
            entry = headings.entry(line, cells)
            has_surplus = delimiter and header and any(map(str.strip, cells[len(header) :]))
            entries.append(entry._replace(fault=message("data.surplus_cells")) if has_surplus else entry)
    return entries


def _find_header(grid: Grid) -> tuple[int, Headings] | None:
    for line, cells in islice(grid.items(), _ROWS_ABOVE_HEADER):
        headings = read_headings(tuple(cells))
        if headings and (headings.is_solved or (headings.answer, headings.equation) != (None, None)):
            return line, headings
    return None


def _guess_headings(grid: Grid) -> tuple[int, Headings] | None:
    """Only for a table that has no header at all, as CCF's has none."""
    rows = list(islice(grid.values(), _ROWS_TO_GUESS_FROM))
    columns = guessed_columns(rows)
    if columns is None or columns.answer is None or read_headings(tuple(rows[0])):
        return None

    def holds_equations(column: int) -> bool:
        cells = [cell_at(cells, column).removeprefix("x=") for cells in rows]
        return sum(read_equation(cell) is not None for cell in cells) > len(rows) / 2

    later = range(columns.problem + 1, max(map(len, rows)))
    equation = next(
        (column for column in later if column != columns.answer and holds_equations(column)), None
    )
    return 0, Headings(columns.problem, answer=columns.answer, equation=equation, id=columns.id)


def _are_units(cells: list[str], headings: Headings) -> bool:
    return not cell_at(cells, headings.text).strip() and not re.search(r"\d", "".join(cells))


def _is_remark(cells: list[str], headings: Headings) -> bool:
    """A total, or a note under the table. Anything else is a row, and is reported if it is a bad one."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    is_note = len(filled) == 1 and re.match(
        r"#|```|(?:[备備]?[注註]|[说說]明|notes?|source)\s*[:：]", filled[0], re.I
    )
    return bool(is_note or _TOTAL.fullmatch(filled[0])) and not is_problem(cell_at(cells, headings.text))
