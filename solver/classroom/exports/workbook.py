"""The key as an Excel workbook in which every cell is text."""

import math
from io import BytesIO
from itertools import product
from typing import Any

from xlsxwriter import Workbook

from solver.classroom.exports.printout import Printout
from solver.classroom.exports.table import looks_like_formula, rows
from solver.classroom.exports.typesetting import width

_FONTS = {"zh-Hant": "Microsoft JhengHei", "zh-Hans": "Microsoft YaHei"}
_HEADER_ROW = 2
_NARROWEST = 7
# One for each column, so that the table still prints legibly across a page.
_WIDEST = (10, 12, 40, 14, 14, 22, 24, 24, 18, 12, 14)
_LINE_HEIGHT, _TALLEST_ROW = 16, 409
_A4 = 9
_CELL = {"border": 1, "border_color": "#808080", "text_wrap": True, "valign": "top"}
_LOOKS: dict[str, dict[str, object]] = {
    "title": {"font_size": 14, "bold": True},
    "summary": {},
    "header": _CELL | {"bold": True, "bg_color": "#E4E9F2"},
    "review": _CELL | {"bold": True, "bg_color": "#FFF6DD"},
    "plain": _CELL,
}


def open_workbook(stream: BytesIO) -> Any:
    """By default each sheet would pass through the shared temporary folder, where a crash would leave it."""
    return Workbook(stream, {"in_memory": True})


def text_formats(workbook: Any, **look: object) -> dict[bool, Any]:
    """By whether the text looks like a formula, which Excel would run once the cell was edited."""
    return {
        is_quoted: workbook.add_format(look | {"num_format": "@", "quote_prefix": is_quoted})
        for is_quoted in (False, True)
    }


def write_workbook(printout: Printout) -> bytes:
    stream, table = BytesIO(), rows(printout)
    widths = list(map(_column_width, zip(*table, strict=True), _WIDEST))
    looks = ["header", *("review" if entry.needs_review else "plain" for entry in printout.entries)]
    with open_workbook(stream) as workbook:
        workbook.set_properties({"title": printout.title[:255]})
        sheet, font = workbook.add_worksheet(printout.subtitle), {"font_name": _FONTS[printout.script]}
        formats = {
            name: text_formats(workbook, **({"font_size": 10} | font | look)) for name, look in _LOOKS.items()
        }

        def put(row: int, column: int, text: str, look: str) -> None:
            write = sheet.write_string if text else sheet.write_blank
            write(row, column, text, formats[look][looks_like_formula(text)])

        put(0, 0, f"{printout.title}\u3000{printout.subtitle}", "title")
        put(1, 0, printout.summary, "summary")
        for row, column in product(range(len(table)), range(len(widths))):
            put(_HEADER_ROW + row, column, table[row][column], looks[row])
        for row, texts in enumerate(table, _HEADER_ROW):
            sheet.set_row(row, _row_height(texts, widths))
        for column, column_width in enumerate(widths):
            sheet.set_column(column, column, column_width)
        sheet.autofilter(_HEADER_ROW, 0, _HEADER_ROW + len(table) - 1, len(widths) - 1)
        _set_view_and_page(sheet)
    return stream.getvalue()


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
    sheet.freeze_panes(_HEADER_ROW + 1, 0)
    sheet.repeat_rows(_HEADER_ROW)
    sheet.set_paper(_A4)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.set_margins(left=0.4, right=0.4, top=0.4)
    sheet.set_footer("&C&P / &N")
