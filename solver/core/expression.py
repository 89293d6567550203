"""Expression trees over exact numbers."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from math import ceil, floor, gcd
from typing import Literal

Operator = Literal["+", "-", "*", "/", "floor", "ceil", "mod", "^", "gcd", "lcm"]
"""`floor`, `ceil` and `mod` divide, and give the quotient rounded down, rounded up, or the remainder."""
FOUR_OPERATORS: tuple[Operator, ...] = ("+", "-", "*", "/")
DIVISIONS: tuple[Operator, ...] = ("/", "floor", "ceil", "mod")
WHOLE_DIVISIONS: tuple[Operator, ...] = ("floor", "ceil", "mod")
EXPONENTS = (2, 3)


def _common_measure(front: Fraction, back: Fraction) -> Fraction:
    whole = gcd(front.numerator * back.denominator, back.numerator * front.denominator)
    return Fraction(whole, front.denominator * back.denominator)


APPLY: dict[Operator, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "floor": lambda front, back: Fraction(floor(front / back)),
    "ceil": lambda front, back: Fraction(ceil(front / back)),
    "mod": operator.mod,
    "^": lambda front, back: front ** int(back),
    "gcd": _common_measure,
    "lcm": lambda front, back: abs(front * back) / _common_measure(front, back),
}
PRECEDENCE: dict[Operator, int] = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
"""Of the operators that stand between their operands. The others are written as calls."""
INVERSE: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}
COMMUTATIVE = ("+", "*", "gcd", "lcm")


def is_defined(operator: Operator, front: Fraction, back: Fraction) -> bool:
    """Whether a primary school gives the operation a meaning."""
    if operator == "^":
        return back in EXPONENTS
    if operator in ("gcd", "lcm"):
        return min(front, back) > 0 and front.denominator == back.denominator == 1
    if operator in WHOLE_DIVISIONS:
        return front >= 0 and back > 0
    return operator != "/" or back != 0


@dataclass(frozen=True)
class Number:
    """A leaf. Leaves compare by value alone."""

    value: Fraction
    written: str = field(default="", compare=False)
    """School spelling (`3/4`, `20%`, `1又1/2`, `π`); empty for the plain exact one."""
    quantity: int | None = field(default=None, compare=False)
    """Index into the problem's quantities; None for a constant."""
    is_unknown: bool = False
    """The leaf is the letter in `written`, and its value is the one that the equations give it."""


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
ONE = Number(Fraction(1))


def post_order(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Operation):
        yield from post_order(expression.front)
        yield from post_order(expression.back)
    yield expression


def leaves(expression: Expression) -> list[Number]:
    if isinstance(expression, Number):
        return [expression]
    return leaves(expression.front) + leaves(expression.back)


def amounts(expression: Expression) -> list[Number]:
    """The leaves other than exponents, which stand for nothing in a story."""
    if isinstance(expression, Number):
        return [expression]
    return amounts(expression.front) + ([] if expression.operator == "^" else amounts(expression.back))


def size(expression: Expression) -> int:
    """The count of leaves once powers are multiplied out, which bounds the digits of the value."""
    if isinstance(expression, Number):
        return 1
    if expression.operator == "^":
        return size(expression.front) * int(expression.back.value)
    return size(expression.front) + size(expression.back)


def operations(expression: Expression) -> list[Operation]:
    if isinstance(expression, Number):
        return []
    return [*operations(expression.front), *operations(expression.back), expression]


def chained(step: Operation) -> list[Expression]:
    """The three numbers of gcd(gcd(a, b), c)."""
    if isinstance(step.front, Operation) and step.front.operator == step.operator:
        return [*chained(step.front), step.back]
    return [step.front, step.back]


def map_operands(step: Operation, change: Callable[[Expression], Expression]) -> Operation:
    """The step over changed operands, or the step itself where neither changes. An exponent stays."""
    front, back = change(step.front), step.back if step.operator == "^" else change(step.back)
    return step if front is step.front and back is step.back else Operation(step.operator, front, back)


def joined(operator: Operator, operands: Iterable[Expression]) -> Expression:
    """From the left: (a＋b)＋c."""
    return reduce(lambda front, back: Operation(operator, front, back), operands)


def is_constant(node: Expression) -> bool:
    """Whether none of its numbers comes from the text."""
    if isinstance(node, Number):
        return node.quantity is None
    return is_constant(node.front) and is_constant(node.back)
