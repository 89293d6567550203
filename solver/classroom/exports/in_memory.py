"""Saving a workbook without the disk.

openpyxl passes each sheet through the shared temporary folder. That fails on a full disk, and a program that
is killed leaves the user's text there.
"""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


def start_rows(sheet: Any) -> None:
    """For a write-only sheet, after its columns are set and before its first row."""
    sheet._writer = WorksheetWriter(sheet, BytesIO())
    sheet._writer.write_top()


def workbook_bytes(workbook: Any) -> bytes:
    """Of a workbook without charts or images."""
    stream = BytesIO()
    archive = ZipFile(stream, "w", ZIP_DEFLATED)
    saver = ExcelWriter(workbook, archive)

    def write_worksheet(sheet: Any) -> None:
        if workbook.write_only:
            sheet.close()
            writer = sheet._writer
        else:
            writer = WorksheetWriter(sheet, BytesIO())
            writer.write()
        sheet._drawing, sheet._rels = None, writer._rels
        archive.writestr(sheet.path[1:], writer.read())
        saver.manifest.append(sheet)

    saver.write_worksheet = write_worksheet
    saver.save()
    return stream.getvalue()
