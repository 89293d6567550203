"""Expression trees over exact numbers."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

Operator = Literal["+", "-", "*", "/"]
APPLY: dict[Operator, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
PRECEDENCE: dict[Operator, int] = {"+": 1, "-": 1, "*": 2, "/": 2}
COMMUTATIVE = ("+", "*")


@dataclass(frozen=True)
class Number:
    """A leaf. Leaves compare by value alone."""

    value: Fraction
    written: str = field(default="", compare=False)
    """School spelling (`3/4`, `20%`, `1又1/2`, `π`); empty for the plain exact one."""
    quantity: int | None = field(default=None, compare=False)
    """Index into the problem's quantities; None for a constant."""


@dataclass(frozen=True)
class Operation:
    operator: Operator
    front: "Expression"
    back: "Expression"

    @cached_property
    def value(self) -> Fraction:
        """Raises ZeroDivisionError where the tree divides by zero."""
        return APPLY[self.operator](self.front.value, self.back.value)


Expression = Number | Operation


def post_order(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Operation):
        yield from post_order(expression.front)
        yield from post_order(expression.back)
    yield expression


def leaves(expression: Expression) -> list[Number]:
    return [node for node in post_order(expression) if isinstance(node, Number)]


def operations(expression: Expression) -> list[Operation]:
    return [node for node in post_order(expression) if isinstance(node, Operation)]
