"""What the index holds of each row: all that a search, a filter or a chart needs, and no tree."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any

import pyarrow as pa
from pydantic import TypeAdapter

from solver.language.script import fold
from solver.research.data.figures import find_figures
from solver.research.data.grounding import reaches
from solver.research.data.rows import Row, Split, read_equation
from solver.research.data.templates import shape

NO_CONSTANT = "none"
ROW_COLUMNS = ("id", "split", "grade", "text", "expression", "answer")
"""Those that a file of one's own has."""

_LARGEST = Fraction(10**300)
_ROW = TypeAdapter(Row)
_DIGITS = re.compile(r"\([0-9]+/[0-9]+\)|[0-9]+(?:/[0-9]+)?")
_WORDS_AND_SIGNS = re.compile(r"[^\W_]+|\)?[+*/-]\(?")

_SCHEMA = pa.schema(
    {
        **dict.fromkeys(
            ("id", "split", "text", "expression", "answer", "searchable", "template"), pa.string()
        ),
        # The row as JSON, where its answer and its expression don't say it all.
        "whole": pa.string(),
        # Each of these is a set, with spaces between its members.
        **dict.fromkeys(("operators", "constants", "kinds"), pa.string()),
        **dict.fromkeys(("grade", "length", "operator_count"), pa.int32()),
        **dict.fromkeys(("fingerprint", "outline"), pa.int64()),
        "disagrees": pa.bool_(),
        # For sorting: the id with its digits padded, and the first answer.
        "id_order": pa.string(),
        "value": pa.float64(),
    }
)


def describe(rows: Iterable[tuple[Split, Row]]) -> pa.Table:
    return pa.Table.from_pylist([_describe(split, row) for split, row in rows], _SCHEMA)


def restore(fields: dict[str, Any]) -> Row:
    if fields["whole"]:
        return _ROW.validate_json(fields["whole"])
    answer = Fraction(fields["answer"]) if fields["answer"] else None
    equation = read_equation(fields["expression"]) if fields["expression"] else None
    return Row.of(fields["id"], fields["text"], answer, equation, fields["grade"])


def searchable(text: str) -> str:
    """The same for either script. OpenCC leaves the 著 of 沿著 alone, because 著名 has it in both."""
    return fold(text).replace("著", "着")


def _describe(split: Split, row: Row) -> dict[str, object]:
    figures, folded = find_figures(row.text), searchable(row.text)
    numbers, outline = [figure.number for figure in figures], _outline(folded)
    first = row.answers[0].number if row.answers else None
    is_plain = replace(row, columns=()) == Row.of(row.id, row.text, row.answer, row.equation, row.grade)
    fields: dict[str, object] = {
        "id": row.id,
        "id_order": re.sub("[0-9]+", lambda digits: digits[0].zfill(12), row.id),
        "value": None if first is None else float(max(-_LARGEST, min(first, _LARGEST))),
        "split": split,
        "grade": row.grade,
        "text": row.text,
        "answer": row.written_answer or None,
        "expression": row.written_program,
        "whole": None if is_plain else _ROW.dump_json(row).decode(),
        "searchable": folded,
        "length": len("".join(row.text.split())),
        "kinds": " ".join(sorted({figure.kind for figure in figures})),
        "fingerprint": _hashed(outline + " ".join(str(number.value) for number in numbers)),
        "outline": _hashed(outline),
        "disagrees": False,
    }
    if row.equation is None:
        return fields
    found = shape(row.equation, numbers)
    return fields | {
        "template": found.template,
        "operator_count": found.operator_count,
        "operators": " ".join(sorted(set(found.operators))),
        "constants": " ".join(found.constants) or NO_CONSTANT,
        "disagrees": row.answer is not None and not reaches(row.equation.value, row.answer, row.text),
    }


def _outline(folded: str) -> str:
    """The words, and the signs too: 25+4 and 25×4 are different problems."""
    return "".join(_WORDS_AND_SIGNS.findall(_DIGITS.sub("", folded).replace("×", "*").replace("÷", "/")))


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
