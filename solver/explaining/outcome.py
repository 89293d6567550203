"""An expression's value, and what is done to it to make the answer."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from solver.arithmetic.expression import Expression
from solver.explaining.asking import Ask
from solver.explaining.dimensions import Dimensions
from solver.explaining.precision import Direction
from solver.explaining.solution import Answer
from solver.explaining.story import Story


class UnitChange(NamedTuple):
    before: Answer
    after: Answer


class Division(NamedTuple):
    """The last step, as a whole quotient and what is left."""

    quotient: Answer
    remainder: Answer
    remainder_only: bool = False


class Rounding(NamedTuple):
    direction: Direction
    places: int
    before: Fraction
    after: Fraction


@dataclass(frozen=True)
class Outcome:
    story: Story
    asks: tuple[Ask, ...]
    """One for each blank that is filled in; empty where the text has none."""
    ask: Ask
    """The one that the expression answers."""
    expression: Expression
    dimensions: Dimensions
    unit: str
    """Of the expression's own value."""
    answers: tuple[Answer, ...]
    unit_change: UnitChange | None = None
    division: Division | None = None
    rounding: Rounding | None = None

    @property
    def value(self) -> Fraction:
        return self.answers[0].value
