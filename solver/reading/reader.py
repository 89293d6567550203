"""The one reader that training and solving share."""

import re
from collections.abc import Sequence
from fractions import Fraction

from solver.reading.problem import Problem, Quantity

_NUMBER = re.compile(r"\((\d+/[1-9]\d*)\)|(\d+(?:\.\d+)?)(%?)")


def read_problem(text: str, quantities: Sequence[Quantity] | None = None) -> Problem:
    """Find the quantities in `text`, or take the given ones in their place."""
    return Problem(text=text, quantities=tuple(_find(text) if quantities is None else quantities))


def _find(text: str) -> list[Quantity]:
    return [
        Quantity(
            start=match.start(),
            end=match.end(),
            value=Fraction(match[1] or match[2]) / (100 if match[3] else 1),
            kind="fraction" if match[1] else "percent" if match[3] else "digits",
            written=match[0].strip("()"),
        )
        for match in _NUMBER.finditer(text)
    ]
