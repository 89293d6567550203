"""Excel workbooks: each cell as Excel shows it, with the pictures and text boxes above the cells."""

import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from solver.core.messages import Message, message
from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.papers.files.cells import number_formats_only, read_cell
from solver.papers.files.columns import is_answer_heading, is_problem
from solver.papers.files.document import UNREADABLE, Document
from solver.papers.files.notation import settle_notation
from solver.papers.files.package import Package
from solver.papers.files.spreadsheet import Grid, check_span, read_grid
from solver.papers.files.word.equations import read_equation

_MOST_CHARACTERS = 20_000_000

_SUM = regex(r"=[0-9.+\-*/^()% ]+")
_YEARLESS_DATE = regex(r"\d{1,2}月\d{1,2}日")
_DEFAULT_SHEET_NAME = regex(r"(?:Sheet|工作表) ?\d*")
_CELLS_NAMED = 5


class Sheet(NamedTuple):
    title: str
    grid: Grid | None
    """None for a hidden sheet."""


def read_workbook(package: Package) -> Document:
    notices: list[Message] = []
    drawings = dict(_drawings(package))
    sheets: dict[str, Document] = {}
    for title, grid in read_sheets(package):
        if grid is None:
            notices.append(message("files.hidden_sheet", sheet=title))
            continue
        if named := _cells_without_value(grid):
            notices.append(message("files.cells_without_value", sheet=title, cells=named))
        _overlay(grid, drawings.get(title, []))
        document = read_grid(title, dict(sorted(grid.items())))
        if dates := _whole_cell_dates(document.text):
            notices.append(message("files.date_in_sheet", sheet=title, date=dates[0]))
        if document.text or document.rows:
            sheets[title] = document
    if any(document.rows for document in sheets.values()):
        sheets = {name: _without_remarks(document) for name, document in sheets.items()}
    return _combined(sheets, notices)


def _without_remarks(sheet: Document) -> Document:
    """Beside a list of problems, a sheet that asks nothing is a cover or a page of instructions."""
    lines = sheet.text.split("\n")
    return sheet if not sheet.text or any(map(is_problem, lines)) else Document(set_aside=tuple(lines))


def _whole_cell_dates(text: str) -> list[str]:
    return [cell for cell in re.split("[\t\n]", text) if _YEARLESS_DATE.fullmatch(cell)]


def _combined(sheets: dict[str, Document], notices: list[Message]) -> Document:
    is_one_of_several = sum(bool(sheet.rows) for sheet in sheets.values()) > 1

    def heading(name: str) -> str | None:
        return name if is_one_of_several and not _DEFAULT_SHEET_NAME.fullmatch(name) else None

    texts = [
        f"参考答案\n{sheet.text}" if is_answer_heading(name) and len(sheets) > 1 else sheet.text
        for name, sheet in sheets.items()
        if sheet.text
    ]
    titles = [sheet.title for sheet in sheets.values() if sheet.title]
    return Document(
        text="\n\n".join(texts),
        rows=tuple(
            row.model_copy(update={"section": row.section or heading(name)})
            for name, sheet in sheets.items()
            for row in sheet.rows
        ),
        title=titles[0] if titles else "",
        set_aside=(*titles[1:], *(line for sheet in sheets.values() for line in sheet.set_aside)),
        notices=(*notices, *(notice for sheet in sheets.values() for notice in sheet.notices)),
    )


def read_sheets(package: Package, *, formulas: bool = False) -> list[Sheet]:
    """With `formulas`, a sum typed as `=3*4` stays so."""
    content, sheets = package.checked_copy(number_formats_only(package)), []
    spanned = characters = 0
    with warnings.catch_warnings():
        # openpyxl warns of every feature that it would lose on saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        values = load_workbook(BytesIO(content), read_only=True, data_only=True, rich_text=True)
        unevaluated = load_workbook(BytesIO(content), read_only=True)
        for sheet, with_formulas in zip(values.worksheets, unevaluated.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                sheets.append(Sheet(sheet.title, None))
                continue
            rows, spanned = _rows(sheet, spanned)
            grid: Grid = {}
            for number, sources in _rows(with_formulas, 0)[0].items():
                texts = []
                for cell, source in zip(rows.pop(number), sources, strict=True):
                    is_sum = formulas and source.data_type == "f" and _SUM.fullmatch(str(source.value))
                    texts.append(source.value if is_sum else read_cell(cell, source))
                    # Any number of cells may show one long text.
                    characters += len(texts[-1])
                    package.require(characters <= _MOST_CHARACTERS)
                if any(texts):
                    grid[number] = texts
            sheets.append(Sheet(sheet.title, grid))
    return sheets


def _rows(sheet: Any, spanned: int) -> tuple[dict[int, Any], int]:
    """The rows that have cells, by number, and the cells that the workbook spans with them."""
    # Some programs declare the wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    rows = {}
    for number, cells in enumerate(sheet.iter_rows(), 1):
        spanned += len(cells) or 1
        check_span(sheet.title, spanned)
        if cells:
            rows[number] = cells
    return rows, spanned


def _cells_without_value(grid: Grid) -> str:
    places = [
        f"{get_column_letter(column)}{number}"
        for number, cells in grid.items()
        for column, cell in enumerate(cells, 1)
        if cell == UNREADABLE
    ]
    return ", ".join(places[:_CELLS_NAMED]) + ("…" if len(places) > _CELLS_NAMED else "")


def _drawings(package: Package) -> Iterator[tuple[str, list[Element]]]:
    """Each sheet's name with its anchored shapes. openpyxl drops all but the commonest pictures."""
    main = package.main_part()
    parts = package.related(main, "worksheet")
    for sheet in package.parse(main).iter("sheet"):
        drawings = package.related(parts.get(sheet.get("id", ""), ""), "drawing").values()
        anchors = [shape for part in drawings for shape in package.parse(part).iterfind(".//from/..")]
        yield sheet.get("name", ""), anchors


def _overlay(grid: Grid, anchors: list[Element]) -> None:
    for anchor in anchors:
        is_picture = any(anchor.find(f".//{tag}") is not None for tag in ("pic", "graphicFrame", "grpSp"))
        text = "\n".join(read_equation(paragraph) for paragraph in anchor.iterfind(".//txBody/p")).strip()
        cells = grid.setdefault(int(anchor.findtext("from/row", "0")) + 1, [""])
        # A picture joins the longest text of its row, which is the problem that it illustrates.
        longest = max(range(len(cells)), key=lambda column: len(cells[column]))
        is_equation = anchor.find(".//oMath") is not None
        if is_picture or not text or (is_equation and cells[longest]):
            cells[longest] += PICTURE
        else:
            cells[longest] += f"\n{settle_notation(text)}"
