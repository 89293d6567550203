"""From a file's entries to rows by split, with a remark on each line that isn't as it should be."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.limits import LONGEST_PROBLEM, MOST_BAD_ROWS
from solver.core.messages import Message, SuanshuError, message
from solver.language.quantities.passage import Passage
from solver.language.quantities.scanner import check_digits
from solver.papers.files.document import UNREADABLE
from solver.research.data.formulations import read_formulation
from solver.research.data.own_files.entries import RawRow, read_split
from solver.research.data.own_files.values import answers_in, grade_in, program_in
from solver.research.data.rows import SPLITS, Row, Split, Splits, write_program

_LONGEST_CELL = 400
_QUOTED = 40
_MANY_DIGITS = re.compile(r"[\d, ]{60}")


class Remark(NamedTuple):
    line: int
    message: Message
    """Names the line too."""
    is_fault: bool
    """Whether the row is unusable. Otherwise it loaded, with the change that the message names."""


class OwnFile(NamedTuple):
    splits: Splits
    """With the bad rows, since they count as wrong. One whose split is unknown is in every split."""
    is_divided: bool
    remarks: tuple[Remark, ...]


def collect(name: str, found: Iterable[RawRow]) -> OwnFile:
    entries = list(_until_hopeless(name, found))
    is_divided = any(read_split(entry.split) for entry in entries)
    placed: list[tuple[Split | None, Row]] = []
    remarks: list[Remark] = []
    uses: dict[tuple[Split | None, str], int] = {}
    given_ids = {entry.id for entry in entries}
    for place, entry in enumerate(entries, 1):
        split = _split_of(entry) if is_divided else "validation"
        spare_id = f"row-{place}" if str(place) in given_ids else str(place)
        row, notes = _read(entry._replace(id=entry.id or spare_id), split)
        if is_divided and not entry.split:
            notes.append(message("data.split_assumed"))
        count = uses[split, row.id] = uses.get((split, row.id), 0) + 1
        if count > 1:
            notes.append(message("data.repeated_id", id=_quoted(row.id), count=count))
            row = replace(row, id=f"{row.id}#{count}")
        placed.append((split, row))
        remarks += [_remark(entry, note, bool(row.fault)) for note in ([row.fault] if row.fault else notes)]
    if all(row.fault for _, row in placed):
        cause = remarks[0].message if remarks else message("data.no_rows")
        raise SuanshuError("data.unreadable", path=name, cause=cause)
    named = {split for split, _ in placed}
    splits = {
        each: [row for split, row in placed if split in (each, None)] for each in SPLITS if each in named
    }
    return OwnFile(splits, is_divided, tuple(remarks))


def _until_hopeless(name: str, entries: Iterable[RawRow]) -> Iterator[RawRow]:
    illegible = 0
    for entry in entries:
        if entry.fault or not entry.text:
            illegible += 1
            if illegible > MOST_BAD_ROWS:
                cause = _remark(entry, entry.fault or message("data.no_text"), is_fault=True).message
                raise SuanshuError(
                    "limits.too_many_bad_rows", name=name, limit=f"{MOST_BAD_ROWS:,}", cause=cause
                )
        yield entry


def _split_of(entry: RawRow) -> Split | None:
    return read_split(entry.split) if entry.split or entry.fault else "train"


def _read(entry: RawRow, split: Split | None) -> tuple[Row, list[Message]]:
    program = program_in(entry.equation) if 0 < len(entry.equation) <= _LONGEST_CELL else None
    is_legible = 0 < len(entry.answer) <= _LONGEST_CELL and len(entry.text) <= LONGEST_PROBLEM
    answers = entry.answers or (answers_in(entry.answer, entry.text) if is_legible else ())
    if program and not entry.answer:
        answers = answers or tuple(Answer(value=output.value) for output in program.outputs)
    grade = grade_in(entry.grade)
    if fault := entry.fault or _fault(entry, split, has_answer=bool(answers)):
        # It keeps a text, because whatever scores it expects one.
        return Row(entry.id, entry.text[:LONGEST_PROBLEM] or "?", grade=grade, fault=fault), []
    row, notes = Row(entry.id, entry.text, answers, program, grade, columns=entry.columns), []
    if program and program.equations and not row.has_values([output.value for output in program.outputs]):
        # Its unknown may be only a step on the way to the answer.
        row = replace(row, program=None)
    elif program and row.equation is None:
        with suppress(SuanshuError):
            row = replace(row, formulation=read_formulation(write_program(program)))
    if entry.equation and row.program is None:
        notes.append(message("data.equation_dropped", found=_quoted(entry.equation)))
    if entry.grade and grade is None:
        notes.append(message("data.grade_dropped", found=_quoted(entry.grade)))
    return row, notes


def _fault(entry: RawRow, split: Split | None, has_answer: bool) -> Message | None:
    if not entry.text:
        return message("data.no_text")
    if len(entry.text) > LONGEST_PROBLEM:
        return message("data.long_text", limit=f"{LONGEST_PROBLEM:,}")
    if _MANY_DIGITS.search(entry.text):
        try:
            check_digits(Passage(entry.text))
        except SuanshuError as error:
            return error.message
    if UNREADABLE in entry.text:
        return message("data.damaged_text")
    if not has_answer and UNREADABLE in entry.answer + entry.equation:
        return message("data.damaged_answer")
    if not has_answer and (found := entry.answer or entry.equation):
        return message("data.bad_answer" if entry.answer else "data.bad_equation", found=_quoted(found))
    if not has_answer:
        return message("data.no_answer")
    return None if split else message("data.bad_split", found=_quoted(entry.split))


def _remark(entry: RawRow, what: Message, is_fault: bool) -> Remark:
    names = [entry.sheet] * bool(entry.sheet) + [f"id {_quoted(entry.id)}"] * bool(entry.id)
    place = f"{entry.line} ({', '.join(names)})" if names else entry.line
    return Remark(entry.line, message("data.on_line", line=place, what=what), is_fault)


def _quoted(cell: str) -> str:
    return " ".join(cell[:_QUOTED].split()) + "…" * (len(cell) > _QUOTED)
