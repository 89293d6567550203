"""JSON Lines: one `{"id": …, "text": …}` a line."""

import json
from collections.abc import Iterable, Sequence

from solver.core.messages import SuanshuError, message
from solver.core.patterns import regex
from solver.papers.files.document import UNREADABLE, Document, Row

_DECODER = json.JSONDecoder(strict=False)
_ID_IN_BROKEN_LINE = regex(r'"id"\s*:\s*("[^"\\]*"|-?[0-9]{1,30}(?![0-9.eE]))')
_BETWEEN_VALUES = regex(r"[\s,]*")
_LONE_SURROGATE = regex("[\ud800-\udfff]")


def read_jsonl(name: str, text: str) -> Document:
    # Not splitlines: a JSON string may hold U+2028.
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise SuanshuError("files.empty", name=name)
    values = _values(text)
    entries = _line_by_line(lines) if values is None else [(line, value, "") for line, value in values]
    if not any(_problem_text(value) is not None for _, value, _ in entries):
        raise SuanshuError("files.no_json_lines", name=name)
    return Document(rows=tuple(_row(*entry) for entry in entries))


def has_a_row_a_line(first_lines: Sequence[str]) -> bool:
    """Unlike an array or indented objects, which can only be read whole."""
    is_array = "".join(first_lines).lstrip().startswith("[")
    entries = _line_by_line(enumerate(first_lines))
    return not is_array and any(_problem_text(value) is not None for _, value, _ in entries)


def read_rows(lines: Iterable[tuple[int, str]]) -> Document:
    """Some lines of a file that has a row a line, with their numbers."""
    stripped = ((number, line.strip()) for number, line in lines)
    return Document(rows=tuple(_row(*entry) for entry in _line_by_line(stripped)))


def _line_by_line(lines: Iterable[tuple[int, str]]) -> list[tuple[int, object, str]]:
    """Each value with its line number, and the line itself where it is not JSON."""
    entries: list[tuple[int, object, str]] = []
    for number, line in lines:
        if values := _values(line):
            entries += [(number, value, "") for _, value in values]
        else:
            found = _ID_IN_BROKEN_LINE.search(line)
            ids = _values(found[1]) if found else None
            entries.append((number, {"id": ids[0][1] if ids else None}, line))
    return entries


def _values(text: str) -> list[tuple[int, object]] | None:
    """The values and their lines, be they indented or in an array. None unless all the text is JSON."""
    values: list[tuple[int, object]] = []
    line, counted, position = 1, 0, 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        line, counted = line + text.count("\n", counted, gap.end()), gap.end()
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError):
            return None
        is_list_of_rows = isinstance(value, list) and any(isinstance(entry, dict) for entry in value)
        values += [(line, entry) for entry in (value if is_list_of_rows else [value])]
    return values


def _row(line: int, value: object, broken_line: str) -> Row:
    row_id, text = _id(_field(value, "id")), _problem_text(value)
    if broken_line:
        return Row(id=row_id, text=broken_line, fault=message("files.line_not_json", line=line))
    if text is None or not text.strip():
        return Row(id=row_id, text=text or "", fault=message("files.line_without_text", line=line))
    return Row(id=row_id, text=text)


def _field(value: object, name: str) -> object:
    if not isinstance(value, dict):
        return None
    return value.get(name, next((found for key, found in value.items() if key.strip().lower() == name), None))


def _problem_text(value: object) -> str | None:
    text = _field(value, "text")
    return encodable(text) if isinstance(text, str) else None


def _id(value: object) -> str | int | None:
    if value is None or type(value) is int:
        return value
    return encodable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def encodable(text: str) -> str:
    return _LONE_SURROGATE.sub(UNREADABLE, text)
