"""A text or JSON Lines file of any length, a part at a time."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from solver.core.messages import SuanshuError
from solver.core.paper import Paper
from solver.papers.files.decoding import decode, encoding_of
from solver.papers.files.document import Document, Progress
from solver.papers.files.formats import MAX_FILE_BYTES, identify
from solver.papers.files.jsonl import has_a_row_a_line, read_rows
from solver.papers.files.notation import tidy
from solver.papers.files.problem_list import is_problem_list, read_problem_list
from solver.papers.files.reader import read_paper, split_document, tidied
from solver.papers.sheets import split_sheet
from solver.papers.sheets.instructions import find_instructions

LONGEST_WHOLE = 256 * 1024
"""In bytes: some 2,000 problems, far more than any sheet whose key or instructions must reach them all."""

_CHARACTERS_A_PART = 30_000
_LINES_SAMPLED = 100
_LINES_BESIDE_A_SEAM = 8
_SEAMS_TRIED = 12

_Line = tuple[int, str]
"""With its number."""
_Reader = Callable[[Iterable[list[_Line]]], Iterator[Paper]]


def stream_paper(name: str, stream: BinaryIO, progress: Progress | None = None) -> Iterator[Paper]:
    """The file's questions in order. A short file, or one of another format, is one part."""
    start = stream.read(LONGEST_WHOLE)
    # Whole lines, since half a character would look like damage.
    sample = start[: start.rfind(b"\n") + 1] or start
    read = _reader(name, sample) if len(start) == LONGEST_WHOLE else None
    if read is None:
        yield read_paper(name, start + stream.read(MAX_FILE_BYTES + 1 - len(start)), progress=progress)
        return
    text = io.TextIOWrapper(rejoined(start, stream), encoding_of(name, sample), "replace")
    yield from read(_parts(_lines(name, text)))


def rejoined(start: bytes, rest: BinaryIO) -> BinaryIO:
    """The stream with what was read of it put back, since a pipe can't be rewound."""
    return io.BufferedReader(_Rejoined(start, rest))


class _Rejoined(io.RawIOBase):
    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        view = memoryview(buffer)
        content = self._start.read(len(view)) or self._rest.read(len(view))
        view[: len(content)] = content
        return len(content)


def _reader(name: str, sample: bytes) -> _Reader | None:
    # What is wrong with a file is better said by the reader that sees all of it.
    with suppress(SuanshuError):
        if (kind := identify(name, sample)) in ("text", "jsonl") and (text := decode(name, sample).strip()):
            if kind == "text":
                return _problem_lists if is_problem_list(text) else _sheets
            return _json_rows if has_a_row_a_line(text.split("\n")[:_LINES_SAMPLED]) else None
    return None


def _lines(name: str, text: io.TextIOWrapper) -> Iterator[_Line]:
    """Those that hold anything."""
    for number, line in enumerate(iter(partial(text.readline, MAX_FILE_BYTES + 1), ""), 1):
        if len(line) > MAX_FILE_BYTES:
            raise SuanshuError("limits.endless_row", name=name, line=number, limit=f"{MAX_FILE_BYTES:,}")
        if (bare := line.replace("\ufeff", "").rstrip("\n\x00\x1a")).strip():
            yield number, bare


def _parts(lines: Iterable[_Line]) -> Iterator[list[_Line]]:
    part: list[_Line] = []
    size = 0
    for line in lines:
        if size >= _CHARACTERS_A_PART:
            yield part
            part, size = [], 0
        part.append(line)
        size += len(line[1])
    yield part


def _json_rows(parts: Iterable[list[_Line]]) -> Iterator[Paper]:
    return (_split(read_rows(part)) for part in parts)


def _problem_lists(parts: Iterable[list[_Line]]) -> Iterator[Paper]:
    return (_split(read_problem_list(line for _, line in part)) for part in parts)


def _sheets(parts: Iterable[list[_Line]]) -> Iterator[Paper]:
    """Each part ends between two questions, and the next begins with the headings that still hold."""
    opening: list[str] | None = None
    headings: list[str] = []
    lines: list[str] = []
    for part in parts:
        lines += [line for _, line in part]
        if (seam := _last_seam(lines)) is None:
            continue
        sheet = _split(Document(text="\n".join([*headings, *lines[:seam]])))
        yield sheet
        opening = _opening(sheet) if opening is None else opening
        headings = opening + _last_headings(sheet, opening)
        del lines[:seam]
    if lines:
        yield _split(Document(text="\n".join([*headings, *lines])))


def _opening(sheet: Paper) -> list[str]:
    """The title, and the instructions above the first section or item."""
    spans = [section.span for section in sheet.sections[:1] if section.span]
    spans += [item.span for item in sheet.items[:1] if item.span]
    above = sheet.source[: min(spans)[0] if spans else 0].split("\n")[:-1]
    return [line for line in above if find_instructions(line) or (sheet.title and sheet.title in line)][:3]


def _last_headings(sheet: Paper, opening: list[str]) -> list[str]:
    """The last item's section, and whatever else it was told."""
    if not sheet.items:
        return []
    last = sheet.items[-1]
    spans = [section.span for section in sheet.sections[-1:] if section.name == last.section]
    lines = [sheet.source[slice(*span)] for span in spans if span and last.section != sheet.title]
    said = "".join(opening + lines)
    return lines + [f"（{instruction}）" for instruction in last.instructions if instruction not in said]


def _last_seam(lines: list[str]) -> int | None:
    """A late place where a cut changes no question nearby. None asks for more lines, but not for ever."""
    last = len(lines) - _LINES_BESIDE_A_SEAM
    for place in range(last, max(last - _SEAMS_TRIED, 0), -1):
        before = lines[max(place - _LINES_BESIDE_A_SEAM, 0) : place]
        after = lines[place : place + _LINES_BESIDE_A_SEAM]
        if _asked(before) + _asked(after) == _asked(before + after):
            return place
    return None if sum(map(len, lines)) < LONGEST_WHOLE else len(lines)


def _asked(lines: list[str]) -> list[dict[str, object]]:
    questions = split_sheet(tidy("\n".join(lines))).items
    return [
        question.model_dump(include={"text", "label", "choices", "included_answer", "doubt"})
        for question in questions
    ]


def _split(document: Document) -> Paper:
    return split_document(tidied(document))
