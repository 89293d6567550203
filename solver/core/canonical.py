"""Equation normalisation (thesis 3.1.2), and tying a written equation to a problem's numbers."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import gcd

from solver.core.expression import COMMUTATIVE, EXPONENTS, Expression, Number, Operation, map_operands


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
        return map_operands(node, visit)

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


def multiply_out_powers(expression: Expression) -> Expression:
    if isinstance(expression, Number):
        return expression
    front = multiply_out_powers(expression.front)
    if expression.operator != "^":
        return Operation(expression.operator, front, multiply_out_powers(expression.back))
    square = Operation("*", front, front)
    return square if expression.back.value == 2 else Operation("*", square, front)


def gather_powers(expression: Expression) -> Expression:
    """Write a factor that stands two or three times in a product as its power: π×r×r is π×r²."""
    if isinstance(expression, Number):
        return expression
    factors = _factors(expression)
    for factor in factors:
        # 2×π×2 is a circumference, and 100×100 a conversion.
        may_be_raised = factor.value != 2 and (isinstance(factor, Operation) or factor.quantity is not None)
        if (count := factors.count(factor)) in EXPONENTS and may_be_raised:
            first = factors.index(factor)
            others = [gather_powers(other) for other in factors if other != factor]
            others.insert(first, Operation("^", gather_powers(factor), Number(Fraction(count))))
            return reduce(lambda front, back: Operation("*", front, back), others)
    return Operation(expression.operator, gather_powers(expression.front), gather_powers(expression.back))


def _factors(node: Expression) -> list[Expression]:
    if isinstance(node, Operation) and node.operator == "*":
        return [*_factors(node.front), *_factors(node.back)]
    return [node]


def _place_in_text(node: Expression) -> int | None:
    return node.quantity if isinstance(node, Number) else None


def _is_whole(node: Expression) -> bool:
    return isinstance(node, Number) and node.value.denominator == 1
