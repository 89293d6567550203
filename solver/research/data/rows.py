"""A data set's row."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from solver.core.expression import Expression
from solver.core.messages import Message, SuanshuError
from solver.core.parser import MAX_LENGTH, parse

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
TOLERANCE = Fraction(1, 10_000)


@dataclass(frozen=True)
class Row:
    """`answer` and `equation` are None where the set gives none, or one that can't be read."""

    id: str
    text: str
    answer: Fraction | None
    equation: Expression | None = None
    grade: int | None = None
    fault: Message | None = None
    """Why this row of a user's file can't be read. It has no answer, so it counts as wrong."""

    def has_answer(self, value: Fraction | None) -> bool:
        return value is not None and self.answer is not None and abs(value - self.answer) < TOLERANCE


Splits = dict[Split, list[Row]]


def read_equation(written: str) -> Expression | None:
    # Math23K spells 1 2/3 as 1((2)/(3)), and Ape210K has ** and ratios.
    written = re.sub(r"\((\d+)\)", r"\1", written).replace("**", "^").replace(":", "/")
    try:
        expression = parse(written.removeprefix("+"))
        _ = expression.value
    except (SuanshuError, ZeroDivisionError):
        return None
    return expression


def read_answer(written: str) -> Fraction | None:
    if written.isascii() and written.isdigit() and len(written) < MAX_LENGTH:
        return Fraction(int(written))
    expression = read_equation(written)
    return None if expression is None else expression.value
