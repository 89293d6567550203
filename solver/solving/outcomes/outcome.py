"""An expression's value, and what is done to it to make the answer."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation, amounts, operations
from solver.solving.outcomes.dimensions import Dimensions
from solver.solving.story.precision import Direction
from solver.solving.story.text import Story
from solver.solving.story.wanted import Ask


class Amount(NamedTuple):
    value: Fraction
    unit: str = ""


class UnitChange(NamedTuple):
    before: Amount
    after: Amount


class Division(NamedTuple):
    """The last step, as a whole quotient and what is left."""

    quotient: Amount
    remainder: Amount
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
    answers: tuple[Amount, ...]
    unit_change: UnitChange | None = None
    division: Division | None = None
    rounding: Rounding | None = None
    proposed: Operation | None = None
    """The last step as it was given, where that was `floor`, `ceil` or `mod`. `expression` has ÷ for it."""

    @property
    def value(self) -> Fraction:
        return self.answers[0].value

    @cached_property
    def leaves(self) -> list[Number]:
        """Without exponents."""
        return amounts(self.expression)

    @cached_property
    def steps(self) -> list[Operation]:
        return operations(self.expression)

    @property
    def stated_expression(self) -> Expression:
        """`expression`, with a last `floor`, `ceil` or `mod` put back as it was finally settled."""
        root, rounding = self.expression, self.rounding
        if self.proposed is None or not isinstance(root, Operation):
            return root
        if self.division:
            return Operation("mod" if self.division.remainder_only else "floor", root.front, root.back)
        if rounding and rounding.direction != "half_up" and not rounding.places and not self.unit_change:
            return Operation("ceil" if rounding.direction == "up" else "floor", root.front, root.back)
        return root
