"""Model-labelled equations for training rows that come with an answer alone."""

import json
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from solver.core.messages import SuanshuError
from solver.core.paths import ASSETS
from solver.core.records import Record
from solver.core.storage import read_versioned
from solver.research.data.formulations import read_formulation, row_of
from solver.research.data.rows import Row, read_equation

FORMAT = "suanshu-labels"
VERSION = 1

Labels = dict[str, dict[str, str]]
"""Data set -> row id -> an expression, or a formulation in the curriculum's notation."""


class _File(Record):
    format: str = FORMAT
    version: int = VERSION
    equations: Labels


def load_labels(path: str | Path) -> Labels:
    """The mapping alone, as a script of one's own may write it, is read too."""
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise SuanshuError("data.no_labels", path=path, cause=error.strerror) from None
    with suppress(ValueError):
        return TypeAdapter(Labels).validate_json(content)
    return read_versioned(_File, content, FORMAT, VERSION).equations


def labels_file(labels: Labels) -> bytes:
    """A line for each row, so that two files compare well."""
    ordered = {name: dict(sorted(labels[name].items())) for name in sorted(labels)}
    return (json.dumps(_File(equations=ordered).model_dump(), indent=0) + "\n").encode()


def shipped_labels() -> Labels:
    """Those that `suanshu label` found, and those that a language model wrote for rows that it left."""
    searched, written = (
        load_labels(ASSETS / "data" / "labels" / f"{name}.json") for name in ("searched", "written")
    )
    return {name: searched.get(name, {}) | written.get(name, {}) for name in searched | written}


def labelled(row: Row, label: str) -> Row:
    """The row with the label in place of its own equation; with none, if a formulation misses its answers."""
    if not any(mark in label for mark in ";="):
        equation, answer = read_equation(label), row.answer
        if equation is not None and answer is not None and row.rounds(equation.value, answer):
            answer = equation.value
        return Row.of(row.id, row.text, answer, equation)
    with suppress(SuanshuError, ZeroDivisionError):
        written = row_of(row.id, row.text, read_formulation(label))
        values = [answer.number for answer in written.answers if answer.number is not None]
        # A set may give only one of the things that a row asks for, and not always the first.
        if row.has_values(values) or (row.answer is not None and any(map(row.has_answer, values))):
            return written
    return Row.of(row.id, row.text, row.answer)
