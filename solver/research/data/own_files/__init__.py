"""A user's own data: JSON, JSON lines, CSV, Excel or a saved key. docs/reference.md has the columns."""

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath

from solver.core.messages import SuanshuError
from solver.papers.files.decoding import decode
from solver.research.data.own_files.collecting import OwnFile, Remark, collect
from solver.research.data.own_files.entries import RawRow
from solver.research.data.own_files.json_entries import json_entries
from solver.research.data.own_files.key_entries import is_answer_key, key_entries
from solver.research.data.own_files.table_entries import delimited_entries, workbook_entries

__all__ = ["EXTENSIONS", "OwnFile", "Remark", "read_own_file"]

EXTENSIONS = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".xlsx", ".xlsm")
_OPENS_AS_JSON = re.compile(r'[\s\[]*\{\s*"')


def read_own_file(name: str, content: bytes) -> OwnFile:
    """Raises SuanshuError only where no row at all can be read."""
    return collect(name, _entries(name, content))


def _entries(name: str, content: bytes) -> Iterator[RawRow]:
    extension = PureWindowsPath(name).suffix.lower()
    if extension not in EXTENSIONS:
        raise SuanshuError("data.other_format", name=name)
    if extension.startswith(".xls") or content.startswith(b"PK\x03\x04"):
        return workbook_entries(name, content)
    text = decode(name, content)
    if text.strip() and not ("json" in extension or _OPENS_AS_JSON.match(text)):
        return delimited_entries(name, text)
    return key_entries(name, text) if is_answer_key(text) else json_entries(text)
