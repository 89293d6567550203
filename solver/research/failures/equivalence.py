"""Whether two equations are the same function of a problem's numbers, or merely have the same value.

Each stated number becomes a variable, and both equations are worked out exactly at seeded points. An equation
can't say which of two 3s it means, or whether its 1 is the stated one, so every such reading is tried.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from solver.core.canonical import multiply_out_powers
from solver.core.expression import APPLY, Expression, Number, Operation, leaves, operations
from solver.core.problem import QUANTITY_KINDS, Problem, QuantityKind
from solver.language.constants import grounded_constants

_POINTS = 8
_MOST_READINGS = 512

Reading = tuple[int | None, ...]
"""For each leaf, the variable that it stands for, or None for a constant."""


class Algebra:
    def __init__(self, problem: Problem, kinds: Collection[QuantityKind] = QUANTITY_KINDS) -> None:
        """`kinds` are those of the quantities that the model can choose."""
        self.numbers, self._constants = problem.numbers(kinds), grounded_constants(problem)
        self._variables: dict[Fraction, list[int]] = defaultdict(list)
        # 一半 could be no other number, so ×½ and ÷2 are one method.
        for index, number in enumerate(problem.numbers({*kinds} - {"half"})):
            self._variables[number.value].append(index)

    def equivalent(self, predicted: Expression, gold: Expression) -> bool:
        try:
            if predicted.value != gold.value:
                return False
        except ZeroDivisionError:
            return False
        predicted, gold = _plain(predicted), _plain(gold)
        if predicted == gold:
            return True
        wanted = {_values(gold, reading) for reading in self._gold_readings(gold)} - {None}
        return any(_values(predicted, reading) in wanted for reading in self._readings(predicted))

    def _readings(self, tree: Expression) -> Iterator[Reading]:
        options = [self._meanings(leaf) for leaf in leaves(tree)]
        if prod(map(len, options)) > _MOST_READINGS:
            # Too many to try, so equal numbers count as one.
            options = [meanings[:1] for meanings in options]
        return product(*options)

    def _meanings(self, leaf: Number) -> list[int | None]:
        stated = self._variables.get(leaf.value, [])
        may_be_constant = not stated or leaf.value in self._constants
        return [*stated, None] if may_be_constant else [*stated]

    def _gold_readings(self, gold: Expression) -> list[Reading]:
        """Those that use as many of the stated numbers as they can: with two 3s stated, 3＋3 adds both."""
        uses = Counter(leaf.value for leaf in leaves(gold))
        # The 1 of 1－20% needn't be the stated one, but nobody multiplies by a 1 of their own.
        if not any(_scales_by_one(step) for step in operations(gold)):
            del uses[Fraction(1)]
        needed = {value: min(count, len(self._variables.get(value, []))) for value, count in uses.items()}
        readings = list(self._readings(gold))
        fullest = [
            reading
            for reading in readings
            if all(len({*reading} & {*self._variables.get(v, [])}) == count for v, count in needed.items())
        ]
        return fullest or readings


def _scales_by_one(step: Operation) -> bool:
    one = Number(Fraction(1))
    return (step.operator in ("*", "/") and step.back == one) or (step.operator == "*" and step.front == one)


def _plain(tree: Expression) -> Expression:
    """Without powers, and without rounding a quotient that is whole already."""

    def visit(node: Expression) -> Expression:
        if isinstance(node, Number):
            return node
        is_idle = node.operator in ("floor", "ceil") and node.front.value % node.back.value == 0
        return Operation("/" if is_idle else node.operator, visit(node.front), visit(node.back))

    return visit(multiply_out_powers(tree))


def _values(tree: Expression, reading: Reading) -> tuple[Fraction | None, ...] | None:
    """At each point, with None where it divides by zero; None if it always does."""

    def work_out(node: Expression, point: int, variables: Iterator[int | None]) -> Fraction:
        if isinstance(node, Number):
            variable = next(variables)
            return node.value if variable is None else _coordinate(variable, point)
        front, back = work_out(node.front, point, variables), work_out(node.back, point, variables)
        return APPLY[node.operator](front, back)

    values: list[Fraction | None] = []
    for point in range(_POINTS):
        try:
            values.append(work_out(tree, point, iter(reading)))
        except ZeroDivisionError:
            values.append(None)
    return tuple(values) if any(value is not None for value in values) else None


@cache
def _coordinate(variable: int, point: int) -> Fraction:
    """Whole, of any size and rich in small factors, so that gcd and floor tell their operands apart."""
    rng = random.Random(f"{variable} {point}")
    return Fraction(rng.randrange(101, 1000) * prod(prime ** rng.randrange(4) for prime in (2, 3, 5, 7)))
