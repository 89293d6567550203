"""JSON objects, one a line, one after another or in an array. A broken one doesn't take the rest with it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from solver.core.answers import Answer
from solver.core.limits import LONGEST_PROBLEM, LONGEST_ROW
from solver.core.messages import message
from solver.papers.files.jsonl import encodable
from solver.research.data.own_files.entries import RawRow, read_headings, read_split

# Numbers stay as they are written, so that 0.1 is a tenth.
_DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str, parse_constant=lambda _: None)
_BETWEEN_ROWS = re.compile(r"(?:[\s,\]]|\[(?=\s*[{\]])|(?:#|//|```).*)*+")
_NEXT_ROW = re.compile(r'\n(?![\s"}\]])|\n[ \t]*(?=\{)|(?<=\})[ \t]*+,?[ \t]*+(?=\{)')
_PAIR = re.compile(r'"([^"\n]{1,30})"\s*:\s*(?:"([^"\n]*)"|([0-9]+))')
_USUAL_ROW = 2_000
_MOST_LISTS = 100


def json_entries(text: str) -> Iterator[RawRow]:
    for name, start, end in _lists_inside(text) or [("", 0, len(text))]:
        split = name if read_split(name) else ""
        for entry in _entries(text[start:end], 1 + text.count("\n", 0, start)):
            yield entry._replace(split=entry.split or split)


def _lists_inside(text: str) -> list[tuple[str, int, int]]:
    """Where the rows are in a file such as `{"data": […]}` or `{"train": […], "test": […]}`."""
    try:
        whole = _DECODER.decode(text) if text.lstrip().startswith("{") else {}
        lists, end = [], 0
        for name, rows in islice(whole.items(), _MOST_LISTS):
            if isinstance(rows, list) and any(isinstance(row, dict) for row in rows):
                spellings = "|".join(re.escape(json.dumps(name, ensure_ascii=flag)) for flag in (True, False))
                if found := re.compile(rf"(?:{spellings})\s*:\s*(?=\[)").search(text, end):
                    _, end = _DECODER.raw_decode(text, found.end())
                    lists.append((name, found.end(), end))
        return [] if not lists or _entry(1, whole).text else lists
    except (ValueError, RecursionError):
        return []


def _entries(text: str, line: int) -> Iterator[RawRow]:
    position = counted = 0
    while (gap := _BETWEEN_ROWS.match(text, position)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if found := _row_at(text, start, line):
            entry, position = found
            yield entry
        else:
            following = _NEXT_ROW.search(text, start + 1)
            position = following.start() if following else len(text)
            yield _broken(line, text[start:position])


def _row_at(text: str, start: int, line: int) -> tuple[RawRow, int] | None:
    """With where it ends. On the whole text, each error would count its lines again from the top."""
    for reach in (_USUAL_ROW, LONGEST_ROW) if text[start] == "{" else ():
        with suppress(ValueError, RecursionError):
            fields, length = _DECODER.raw_decode(text[start : start + reach])
            return _entry(line, fields), start + length
    return None


def _entry(line: int, fields: dict[str, object]) -> RawRow:
    fields = {name: value for name, value in fields.items() if value != []}
    headings = read_headings(tuple(fields)) or read_headings((*fields, "text"))
    if headings is None:
        return RawRow(line)
    values = list(fields.values())
    entry = headings.entry(line, list(map(_written, values)))
    given = values[headings.answer] if headings.answer is not None else None
    if isinstance(given, list) and given and all(isinstance(each, dict) for each in given):
        with suppress(ValueError):
            return entry._replace(answers=tuple(map(Answer.model_validate, given)))
    return entry


def _broken(line: int, written: str) -> RawRow:
    """With what can be made out, since its id and split say where it counts."""
    pairs = _PAIR.findall(written, 0, LONGEST_ROW)
    legible: dict[str, object] = {name: text or number for name, text, number in pairs}
    too_long = message("data.long_text", limit=f"{LONGEST_PROBLEM:,}") if written[LONGEST_ROW:] else None
    return _entry(line, legible)._replace(fault=too_long or message("data.not_json"))


def _written(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(each, list | dict) for each in value):
        return "；".join(map(_written, value))
    if value is None:
        return ""
    return encodable(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
