"""What a generator writes for a problem: any equations, then what answers each question."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Literal, Self

from solver.core.expression import Expression, Number, Operation, is_defined, leaves, map_operands, operations
from solver.core.messages import SuanshuError
from solver.core.program import Equation, Program

Relation = Literal["<=", "<", "max", "min"]

NO_ANSWER = "?"
# Until it is solved for, an unknown stands at a value that no problem states, so every tree has a value.
UNKNOWNS = {
    "x": Number(Fraction(10_007, 97), "x", is_unknown=True),
    "y": Number(Fraction(20_011, 311), "y", is_unknown=True),
}
LETTERS = UNKNOWNS | {NO_ANSWER: Number(Fraction(0), NO_ANSWER)}
"""The last entries of a wide language's starting pool."""

_Polynomial = dict[tuple[int, int], Fraction]
"""The powers of x and y -> their coefficient."""
_ONE, _X, _Y = (0, 0), (1, 0), (0, 1)
_MOST_TERMS = 12


@dataclass(frozen=True)
class Comparison:
    """`<=` and `<` answer yes where they hold. `max` and `min` answer with a side."""

    relation: Relation
    sides: tuple[Expression, ...]

    @property
    def verdict(self) -> bool | int | None:
        """Whether it holds, or the place of the side that wins; None for a tie."""
        values = [side.value for side in self.sides]
        if self.relation in ("<=", "<"):
            return values[0] < values[1] or (self.relation == "<=" and values[0] == values[1])
        best = max(values) if self.relation == "max" else min(values)
        return values.index(best) if values.count(best) == 1 else None


@dataclass(frozen=True)
class Formulation:
    outputs: tuple[Expression | Comparison, ...]
    """In the order of the questions. There are none where the problem can't be answered."""
    equations: tuple[tuple[Expression, Expression], ...] = ()

    @classmethod
    def of(cls, written: Expression | Self) -> Self:
        return cls((written,)) if isinstance(written, Number | Operation) else written

    @property
    def plain(self) -> Expression | None:
        """The one expression, where that is all there is."""
        only = self.outputs[0] if len(self.outputs) == 1 and not self.equations else None
        return None if only is None or isinstance(only, Comparison) or has_unknown(only) else only

    @property
    def amounts(self) -> list[Expression]:
        """The outputs that are numbers."""
        return [output for output in self.outputs if not isinstance(output, Comparison)]

    @property
    def comparisons(self) -> list[Comparison]:
        return [output for output in self.outputs if isinstance(output, Comparison)]

    @property
    def program(self) -> Program:
        """Its equations and amounts or, where it only compares, the sides. Solve it first."""
        outputs = self.amounts or [side for each in self.comparisons for side in each.sides]
        return Program(
            outputs=tuple(outputs), equations=tuple(Equation(front=a, back=b) for a, b in self.equations)
        )

    def trees(self) -> Iterator[Expression]:
        for equation in self.equations:
            yield from equation
        for output in self.outputs:
            yield from output.sides if isinstance(output, Comparison) else (output,)

    def map(self, change: Callable[[Expression], Expression]) -> Self:
        outputs = (
            replace(each, sides=tuple(map(change, each.sides)))
            if isinstance(each, Comparison)
            else change(each)
            for each in self.outputs
        )
        return type(self)(tuple(outputs), tuple((change(a), change(b)) for a, b in self.equations))

    def solved(self) -> Self:
        """With each unknown at its value. Raises SuanshuError unless the equations fix them all, linearly."""
        names = {leaf.written for tree in self.trees() for leaf in leaves(tree) if leaf.is_unknown}
        if not names and not self.equations:
            return self
        values = _solve([_linear(*equation) for equation in self.equations], names)
        solved = self.map(
            lambda tree: map_leaves(
                tree, lambda n: replace(n, value=values[n.written]) if n.is_unknown else n
            )
        )
        steps = (step for tree in solved.trees() for step in operations(tree))
        if not all(is_defined(step.operator, step.front.value, step.back.value) for step in steps):
            raise SuanshuError("judging.unsolvable")
        return solved


def has_unknown(tree: Expression) -> bool:
    return tree.is_unknown if isinstance(tree, Number) else has_unknown(tree.front) or has_unknown(tree.back)


def map_leaves(tree: Expression, change: Callable[[Number], Expression]) -> Expression:
    if isinstance(tree, Number):
        return change(tree)
    return map_operands(tree, lambda operand: map_leaves(operand, change))


def _solve(rows: list[_Polynomial], names: set[str]) -> dict[str, Fraction]:
    """Cramer's rule. An unknown that isn't used gets an equation of its own."""
    rows = rows + [
        {power: Fraction(1)} for name, power in zip(UNKNOWNS, (_X, _Y), strict=True) if name not in names
    ]
    if len(rows) == len(UNKNOWNS):
        (a, b, e), (c, d, f) = ([row.get(power, Fraction(0)) for power in (_X, _Y, _ONE)] for row in rows)
        if determinant := a * d - b * c:
            return {"x": (b * f - e * d) / determinant, "y": (e * c - a * f) / determinant}
    raise SuanshuError("judging.unsolvable")


def _linear(front: Expression, back: Expression) -> _Polynomial:
    """What is 0 once the denominators are cleared: 120÷x＝100÷x＋2 is as linear as 3x＝12."""
    top, bottom = _as_ratio(Operation("-", front, back))
    x, y = (min(power[axis] for power in (*top, *bottom)) for axis in (0, 1))
    top = {(i - x, j - y): factor for (i, j), factor in top.items()}
    if not top.keys() <= {_ONE, _X, _Y}:
        raise SuanshuError("judging.unsolvable")
    return top


def _as_ratio(tree: Expression) -> tuple[_Polynomial, _Polynomial]:
    one = {_ONE: Fraction(1)}
    if not has_unknown(tree):
        return {_ONE: tree.value}, one
    if isinstance(tree, Number):
        return {_X if tree.written == "x" else _Y: Fraction(1)}, one
    (a, b), (c, d) = _as_ratio(tree.front), _as_ratio(tree.back)
    sign = 1 if tree.operator == "+" else -1
    if tree.operator in ("+", "-"):
        top, bottom = (
            (_sum(a, c, sign), b) if b == d else (_sum(_times(a, d), _times(c, b), sign), _times(b, d))
        )
    else:
        top, bottom = (_times(a, c), _times(b, d)) if tree.operator == "*" else (_times(a, d), _times(b, c))
    if tree.operator not in ("+", "-", "*", "/") or not bottom or len(top) + len(bottom) > _MOST_TERMS:
        raise SuanshuError("judging.unsolvable")
    return top, bottom


def _sum(first: _Polynomial, second: _Polynomial, sign: int) -> _Polynomial:
    terms = {power: first.get(power, Fraction(0)) + sign * second.get(power, 0) for power in first | second}
    return {power: factor for power, factor in terms.items() if factor}


def _times(first: _Polynomial, second: _Polynomial) -> _Polynomial:
    terms: _Polynomial = defaultdict(Fraction)
    for ((i, j), a), ((k, m), b) in product(first.items(), second.items()):
        terms[i + k, j + m] += a * b
    return {power: factor for power, factor in terms.items() if factor}
