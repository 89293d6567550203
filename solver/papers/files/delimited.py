"""CSV and TSV, with whichever delimiter the spreadsheet or the typist chose."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from solver.core.limits import LONGEST_PROBLEM, LONGEST_ROW
from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.script import has_chinese
from solver.papers.files.columns import is_problem, named_columns
from solver.papers.files.document import Document
from solver.papers.files.spreadsheet import Grid, check_span, find_header, read_grid

_DELIMITERS = "\t,;|"
_TYPED_DELIMITERS = "，；"
_DECLARATION = regex(r'"?sep=(.)"?\n')
_QUOTED = regex(r'"[^"]*"')
_TEXT_FORMULA = regex(r'="([^"]*)"')
_FORMULA_GUARD = regex(r"^'(?=\s*[-=+@＝＋－＠])")
_SAMPLE_LINES = 50
_SENTENCE_ENDS = tuple("?？。.=＝")
_MOST_LINES_A_ROW = 200

Fault = Literal["endless", "open_quote"]


class Line(NamedTuple):
    number: int
    """Where the row starts, from 1. A cell may run over several lines."""
    cells: list[str]
    fault: Fault | None


def split_cells(name: str, text: str) -> tuple[Grid, str]:
    """The cells by row, as Excel numbers them, and the delimiter that parted them."""
    delimiter, lines = split_lines(text)
    check_span(name, text.count("\n") + text.count(delimiter))
    grid: Grid = {}
    for number, line in enumerate(lines, 1):
        if line.fault == "endless":
            raise SuanshuError("limits.endless_row", name=name, line=line.number, limit=f"{LONGEST_ROW:,}")
        if line.fault:
            raise SuanshuError("files.open_quote", name=name, row=number)
        grid[number] = line.cells
    return grid, delimiter


def split_lines(text: str) -> tuple[str, Iterator[Line]]:
    """The delimiter and the rows. A bad row doesn't take those below it along."""
    declared = _DECLARATION.match(text)
    delimiter = declared[1] if declared else find_delimiter(text)
    return delimiter, _parse(text.removesuffix("\n").split("\n"), delimiter, done=int(bool(declared)))


def read_delimited(name: str, text: str) -> Document:
    grid, delimiter = split_cells(name, text)
    header = find_header(grid)
    for number, cells in grid.items():
        if header and number > header[0]:
            grid[number] = rejoin_surplus(cells, len(grid[header[0]]), header[1].problem, delimiter)
        elif not header and delimiter == ",":
            grid[number] = _rejoin_clauses(cells)
    return read_grid(name, grid)


def find_delimiter(text: str) -> str:
    """csv.Sniffer is misled by titles and by the commas inside problems, so the header decides."""
    lines = [line for line in text[:LONGEST_ROW].split("\n")[:_SAMPLE_LINES] if line.strip()]
    for line in lines:
        for delimiter in _DELIMITERS + _TYPED_DELIMITERS:
            if delimiter in line and named_columns(line.replace('"', "").split(delimiter)):
                return delimiter
    unquoted = _QUOTED.sub("", "\n".join(lines)).split("\n")
    counts = {delimiter: sum(delimiter in line for line in unquoted) for delimiter in "\t;|,"}
    best = max(counts, key=counts.__getitem__)
    return best if best == "\t" or counts[best] >= len(unquoted) / 2 else ","


def _parse(lines: list[str], delimiter: str, done: int) -> Iterator[Line]:
    def read(source: Iterable[str], strict: bool) -> tuple[list[str], int]:
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
        return next(reader), reader.line_num

    while done < len(lines):
        line, taken = lines[done], 1
        fault: Fault | None = "endless" if len(line) > LONGEST_ROW else None
        try:
            ahead = (f"{lines[at]}\n" for at in range(done, min(done + _MOST_LINES_A_ROW, len(lines))))
            cells, taken = read([line[:LONGEST_PROBLEM]], strict=False) if fault else read(ahead, strict=True)
        except (csv.Error, ValueError):
            # Text after a closing quote is harmless, but a quote left open would swallow the rows below it.
            fault = fault or ("open_quote" if line.count('"') % 2 else None)
            cells = [cell.strip('"') for cell in line[:LONGEST_ROW].split(delimiter)]
            with suppress(csv.Error, ValueError):
                cells = cells if fault else read([line], strict=False)[0]
        yield Line(done + 1, [unguarded(cell) for cell in cells], fault)
        done += taken


def unguarded(cell: str) -> str:
    """Without the wrapping that keeps Excel from reading a cell as a date or a formula."""
    formula = _TEXT_FORMULA.fullmatch(cell)
    return formula[1] if formula else _FORMULA_GUARD.sub("", cell)


def rejoin_surplus(cells: list[str], width: int, problem: int, delimiter: str) -> list[str]:
    """A row typed by hand has a cell too many for each unquoted comma in its problem."""
    last = min(problem + max(len(cells) - width, 0), len(cells) - 1)
    while last > problem and not has_chinese(cells[last]) and not cells[last].endswith(_SENTENCE_ENDS):
        last -= 1
    # A row that leaves out its last cells can hide the surplus.
    while 0 <= last < len(cells) - 1 and _is_cut_short(cells[last]) and cells[last + 1].endswith(("?", "？")):
        last += 1
    if last <= problem:
        return cells
    return [*cells[:problem], delimiter.join(cells[problem : last + 1]), *cells[last + 1 :]]


def _rejoin_clauses(cells: list[str]) -> list[str]:
    """Without a header, a problem runs from its first clause to the cell that ends a sentence."""
    start = next((index for index, cell in enumerate(cells) if _is_clause(cell)), len(cells))
    ends = [index for index in range(start + 1, len(cells)) if cells[index].strip().endswith(_SENTENCE_ENDS)]
    if not ends or (is_problem(cells[ends[0]]) and "，" in cells[ends[0]]):
        return cells
    return [*cells[:start], ",".join(cells[start : ends[0] + 1]), *cells[ends[0] + 1 :]]


def _is_cut_short(cell: str) -> bool:
    return has_chinese(cell) and not cell.strip().endswith(_SENTENCE_ENDS)


def _is_clause(cell: str) -> bool:
    return _is_cut_short(cell) and len(cell) >= 4 and not cell.endswith(("级", "級", "题", "題"))
