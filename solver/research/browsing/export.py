"""Rows as files that load again as a user's own."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Literal

import pyarrow as pa

from solver.classroom.exports import MEDIA_TYPES
from solver.classroom.exports.table import csv_file, guarded, looks_like_formula
from solver.core.storage import json_lines
from solver.research.browsing.columns import ROW_COLUMNS
from solver.research.browsing.index import Index
from solver.research.browsing.words import Mask

RowFormat = Literal["jsonl", "csv", "xlsx"]
ROW_MEDIA_TYPES: dict[RowFormat, str] = {
    "jsonl": "application/jsonl",
    "csv": MEDIA_TYPES["csv"],
    "xlsx": MEDIA_TYPES["xlsx"],
}
MOST_WORKBOOK_ROWS = 50_000
"""More would make a workbook too large to load again."""
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


def export_rows(index: Index, among: Mask, row_format: RowFormat) -> bytes:
    columns = [name for name in ROW_COLUMNS if name != "split" or index.source.is_divided]
    table = index.table().select(columns).filter(among)
    return {"jsonl": _jsonl, "csv": _csv, "xlsx": _workbook}[row_format](table)


def _records(table: pa.Table) -> Iterator[dict[str, object]]:
    for batch in table.to_batches(10_000):
        yield from batch.to_pylist()


def _cells(table: pa.Table) -> Iterator[list[str]]:
    yield table.column_names
    for record in _records(table):
        yield ["" if value is None else str(value) for value in record.values()]


def _jsonl(table: pa.Table) -> bytes:
    filled = (
        {name: value for name, value in record.items() if value is not None} for record in _records(table)
    )
    return json_lines(filled)


def _csv(table: pa.Table) -> bytes:
    return csv_file(map(guarded, cells) for cells in _cells(table))


def _workbook(table: pa.Table) -> bytes:
    from solver.classroom.exports.workbook import open_workbook, text_formats  # slow to import

    stream = BytesIO()
    with open_workbook(stream) as workbook:
        sheet, formats = workbook.add_worksheet("rows"), text_formats(workbook)
        sheet.freeze_panes(1, 0)
        for column, name in enumerate(table.column_names):
            sheet.set_column(column, column, {"text": 90, "expression": 28}.get(name, 12))
        for row, cells in enumerate(_cells(table)):
            for column, text in enumerate(cells):
                if text := _CONTROL_CHARACTERS.sub("", text):
                    sheet.write_string(row, column, text, formats[looks_like_formula(text)])
    return stream.getvalue()
