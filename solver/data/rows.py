"""A data set's row."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from solver.arithmetic.expression import Expression
from solver.arithmetic.parser import parse
from solver.messages import SuanshuError

Split = Literal["train", "validation", "test"]
TOLERANCE = Fraction(1, 10_000)


@dataclass(frozen=True)
class Row:
    """`answer` and `equation` are None where the set gives none, or one that can't be read."""

    id: str
    text: str
    answer: Fraction | None
    equation: Expression | None = None
    grade: int | None = None

    def has_answer(self, value: Fraction | None) -> bool:
        return value is not None and self.answer is not None and abs(value - self.answer) < TOLERANCE


Splits = dict[Split, list[Row]]


def read_equation(written: str) -> Expression | None:
    # Math23K spells 1 2/3 as 1((2)/(3)).
    try:
        expression = parse(re.sub(r"\((\d+)\)", r"\1", written))
        _ = expression.value
    except (SuanshuError, ZeroDivisionError):
        return None
    return expression


def read_answer(written: str) -> Fraction | None:
    expression = read_equation(written)
    return None if expression is None else expression.value
