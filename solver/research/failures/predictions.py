"""Another system's predictions, from JSON lines with an `id` and an `expression`, `answers` or both."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from io import StringIO
from typing import Literal, NamedTuple

from solver.core.answers import Answer
from solver.core.limits import LONGEST_ROW, MOST_BAD_ROWS
from solver.core.messages import Message, SuanshuError, message
from solver.core.parser import MAX_LENGTH
from solver.language.reader import read_problem
from solver.papers.files.decoding import decode
from solver.research.data.own_files.values import answers_in, program_in
from solver.research.data.rows import Row, write_program
from solver.research.evaluation.metrics import Marks, mark
from solver.research.evaluation.report import RowResult

Fault = Literal["missing", "unreadable", "no_prediction", "bad_expression", "repeated", "unknown"]
_SHOWN = 12


class Predictions(NamedTuple):
    results: list[RowResult]
    """One for each row, in the rows' order. A row without a prediction is wrong."""
    faults: dict[Fault, list[str]]
    """The ids of the missing rows, and the numbers of the lines with any other fault."""

    def notices(self) -> list[Message]:
        return [
            message(
                f"failures.lines_{fault}",
                count=f"{len(places):,}",
                places=", ".join(places[:_SHOWN]) + (", …" if places[_SHOWN:] else ""),
            )
            for fault, places in self.faults.items()
        ]


def read_predictions(name: str, content: bytes, rows: Sequence[Row]) -> Predictions:
    by_id = {row.id: row for row in rows}
    results: dict[str, RowResult] = {}
    faults: dict[Fault, list[str]] = defaultdict(list)
    for number, line in enumerate(StringIO(decode(name, content)), 1):
        if not line.strip():
            continue
        fields = _fields(line)
        if not (row_id := fields.get("id")):
            faults["unreadable"].append(str(number))
            if len(faults["unreadable"]) > MOST_BAD_ROWS:
                raise SuanshuError(
                    "limits.too_many_bad_rows", name=name, limit=f"{MOST_BAD_ROWS:,}", cause=""
                )
        elif row_id in results or row_id not in by_id:
            faults["repeated" if row_id in results else "unknown"].append(str(number))
        else:
            result = results[row_id] = _result(by_id[row_id], fields)
            if result.answer is None:
                faults["no_prediction"].append(str(number))
            elif fields.get("expression") and result.expression is None:
                faults["bad_expression"].append(str(number))
    if not results:
        raise SuanshuError("failures.no_predictions", name=name, example=rows[0].id)
    if missing := [row.id for row in rows if row.id not in results]:
        faults["missing"] = missing
    return Predictions([results.get(row.id) or _result(row, {}) for row in rows], dict(faults))


def _fields(line: str) -> dict[str, str]:
    """Those that are text or numbers, as text."""
    if len(line) > LONGEST_ROW:
        return {}
    try:
        fields = json.loads(line, parse_float=_in_full, parse_int=str)
    except (ValueError, ArithmeticError, RecursionError):
        return {}
    if not isinstance(fields, dict):
        return {}
    for name in ("answer", "answers"):
        if isinstance(several := fields.get(name), list):
            values = (each.get("value") if isinstance(each, dict) else each for each in several)
            fields[name] = "；".join(map(str, values))
    return {name: value.strip() for name, value in fields.items() if isinstance(value, str)}


def _in_full(written: str) -> str:
    """1e-05 as 0.00001."""
    number = Decimal(written)
    return f"{number:f}" if abs(number.adjusted()) < MAX_LENGTH else written


def _result(row: Row, fields: dict[str, str]) -> RowResult:
    """The system's own answers stand where it gives any, since it may have rounded its equation's value."""
    expression = fields.get("expression", "")
    program = program_in(expression) if 0 < len(expression) <= MAX_LENGTH else None
    written = fields.get("answers") or fields.get("answer", "")
    answers = answers_in(written, row.text) if 0 < len(written) <= MAX_LENGTH else ()
    if program and not answers:
        answers = tuple(Answer(value=output.value) for output in program.outputs)
    marks = Marks(value=row.has_values([each.number for each in answers if each.number is not None]))
    if program:
        numbers = []
        with suppress(SuanshuError):
            numbers = read_problem(row.text).numbers()
        marks = mark(row, program, numbers)
    # `suanshu eval --output` keeps the equation of a row that the solver would not answer.
    if fields.get("status") == "unsolved":
        answers = ()
    return RowResult(
        id=row.id,
        grade=row.grade,
        expression=write_program(program) if program else None,
        marks=marks,
        status="check" if answers else "unsolved",
        answer=answers[0].plain if answers else None,
        answers=answers,
        confidence=0.0,
        answer_is_right=row.is_answered_by(answers),
    )
