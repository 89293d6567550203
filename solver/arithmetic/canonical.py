"""Equation normalisation (thesis 3.1.2), and tying a written equation to a problem's numbers."""

from collections.abc import Sequence
from math import gcd

from solver.arithmetic.expression import COMMUTATIVE, Expression, Number, Operation


def bind(expression: Expression, numbers: Sequence[Number]) -> Expression:
    """Replace each leaf by the first of `numbers` with its value; other leaves stay as they are.

    A division that spells one of their fractions, such as `(3/4)`, becomes that one leaf.
    """
    by_value = {number.value: number for number in reversed(numbers)}
    fractions = {number.value: number for number in reversed(numbers) if "/" in number.written}

    def visit(node: Expression) -> Expression:
        if isinstance(node, Number):
            return by_value.get(node.value, node)
        front, back = node.front, node.back
        if node.operator == "/" and _is_whole(front) and _is_whole(back) and back.value:
            in_lowest_terms = gcd(int(front.value), int(back.value)) == 1
            divides_stated_numbers = front.value in by_value and back.value in by_value
            if node.value in fractions and (in_lowest_terms or not divides_stated_numbers):
                return fractions[node.value]
        return Operation(node.operator, visit(front), visit(back))

    return visit(expression)


def normalise(expression: Expression) -> Expression:
    """Put the operands of + and × in text order, where both come from the text."""
    if isinstance(expression, Number):
        return expression
    front, back = normalise(expression.front), normalise(expression.back)
    first, second = _place_in_text(front), _place_in_text(back)
    if expression.operator in COMMUTATIVE and first is not None and second is not None and second < first:
        front, back = back, front
    return Operation(expression.operator, front, back)


def _place_in_text(node: Expression) -> int | None:
    return node.quantity if isinstance(node, Number) else None


def _is_whole(node: Expression) -> bool:
    return isinstance(node, Number) and node.value.denominator == 1
