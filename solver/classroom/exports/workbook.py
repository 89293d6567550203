"""The key as an Excel workbook in which every cell is text."""

import math
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from solver.classroom.exports.in_memory import workbook_bytes
from solver.classroom.exports.printout import Printout
from solver.classroom.exports.table import looks_like_formula, rows
from solver.classroom.exports.typesetting import width

_FONTS = {"zh-Hant": "Microsoft JhengHei", "zh-Hans": "Microsoft YaHei"}
_HEADER_ROW = 3
_NARROWEST = 7
# One for each column, so that the table still prints legibly across a page.
_WIDEST = (10, 12, 40, 14, 14, 22, 24, 24, 18, 12, 14)
_LINE_HEIGHT, _TALLEST_ROW = 16, 409
_EDGE = Side(style="thin", color="808080")
_BORDER = Border(left=_EDGE, right=_EDGE, top=_EDGE, bottom=_EDGE)
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_HEADER_FILL, _REVIEW_FILL = (PatternFill("solid", fgColor=colour) for colour in ("E4E9F2", "FFF6DD"))


def write_workbook(printout: Printout) -> bytes:
    workbook = Workbook()
    workbook.properties.title, workbook.properties.creator = printout.title, None
    sheet = workbook.active
    sheet.title = printout.subtitle
    name = _FONTS[printout.script]
    plain, bold = Font(name=name, size=10), Font(name=name, size=10, bold=True)
    _put(sheet.cell(1, 1), f"{printout.title}\u3000{printout.subtitle}", Font(name=name, size=14, bold=True))
    _put(sheet.cell(2, 1), printout.summary, bold if printout.review_count else plain)

    table = rows(printout)
    widths = list(map(_column_width, zip(*table, strict=True), _WIDEST))
    fills = [_HEADER_FILL]
    fills += [
        _REVIEW_FILL if entry.marking and entry.marking.needs_review else None for entry in printout.entries
    ]
    for number, (texts, fill) in enumerate(zip(table, fills, strict=True), _HEADER_ROW):
        for column, text in enumerate(texts, 1):
            cell = sheet.cell(number, column)
            _put(cell, text, bold if fill else plain)
            cell.alignment, cell.border = _WRAPPED, _BORDER
            if fill:
                cell.fill = fill
        sheet.row_dimensions[number].height = _row_height(texts, widths)
    for column, column_width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = column_width
    sheet.auto_filter.ref = f"A{_HEADER_ROW}:{get_column_letter(len(widths))}{sheet.max_row}"
    _set_view_and_page(sheet)
    return workbook_bytes(workbook)


def _put(cell: Any, text: str, font: Any) -> None:
    cell.font, cell.number_format = font, "@"
    if text:
        cell.value = text
        # openpyxl takes a leading = for a formula, and so would Excel once the cell was edited.
        cell.data_type = "s"
        cell.quotePrefix = looks_like_formula(text)


def _excel_width(line: str) -> float:
    """Excel measures in digits, and a Chinese character is about two."""
    return 2 * width(line) + 1


def _column_width(texts: tuple[str, ...], limit: int) -> float:
    widest = max(_excel_width(line) for text in texts for line in text.split("\n"))
    return min(max(widest + 2, _NARROWEST), limit)


def _row_height(texts: list[str], widths: list[float]) -> float:
    """Not every spreadsheet program fits rows to wrapped text by itself."""
    lines = max(
        sum(math.ceil(_excel_width(line) / (column_width - 1)) for line in text.split("\n"))
        for text, column_width in zip(texts, widths, strict=True)
    )
    return min(lines * _LINE_HEIGHT + 4, _TALLEST_ROW)


def _set_view_and_page(sheet: Any) -> None:
    sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"
    sheet.page_setup.paperSize, sheet.page_setup.orientation = sheet.PAPERSIZE_A4, "landscape"
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    sheet.page_margins.left = sheet.page_margins.right = sheet.page_margins.top = 0.4
    sheet.oddFooter.center.text = "&P / &N"
