"""Whether a program computes what a diagram would show, for any numbers and not for these alone."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from solver.core.expression import APPLY, Expression, Number
from solver.core.program import Program

Amounts = Mapping[str, Fraction]
Shape = Callable[[Fraction, Mapping[int, Fraction]], Amounts]
"""A diagram's amounts by name, from its base amount and its relations, which go by their quantity's index."""


class Fit(NamedTuple):
    amounts: Amounts
    given: str
    quantity: int
    """Which amount the problem gives, and by which of its quantities."""
    asked: list[str]
    unknowns: dict[str, str]
    """The letter of each amount that has one."""


def fit(program: Program, shape: Shape, relations: Mapping[int, Fraction]) -> Fit | None:
    """For a program that uses the relations and one amount. It must still fit with other numbers."""
    givens = {leaf.quantity: leaf.value for leaf in program.leaves if leaf.quantity is not None}
    if len(others := givens.keys() - relations.keys()) != 1:
        return None
    (quantity,) = others
    letters = {leaf.written: leaf.value for leaf in program.leaves if leaf.is_unknown}
    changed = {index: value * Fraction(1009 + index, 1013 + 3 * index) for index, value in relations.items()}
    at_nought, at_one = shape(Fraction(0), relations), shape(Fraction(1), relations)
    for given in at_one:
        if not (slope := at_one[given] - at_nought[given]):
            continue
        base = (givens[quantity] - at_nought[given]) / slope
        amounts, trial = shape(base, relations), shape(base * Fraction(1021, 1019), changed)
        choices = ([name for name in amounts if amounts[name] == value] for value in letters.values())
        for names in product(*choices):
            unknowns = dict(zip(names, letters, strict=False))
            values: dict[int | str, Fraction] = {letter: trial[name] for name, letter in unknowns.items()}
            values |= dict([*changed.items(), (quantity, trial[given])])
            asked = _outputs(program, values, trial) if len(unknowns) == len(letters) else None
            if asked and [amounts[name] for name in asked] == [tree.value for tree in program.outputs]:
                return Fit(amounts, given, quantity, asked, unknowns)
    return None


def _outputs(program: Program, values: Mapping[int | str, Fraction], amounts: Amounts) -> list[str] | None:
    def value(tree: Expression) -> Fraction:
        if not isinstance(tree, Number):
            return APPLY[tree.operator](value(tree.front), value(tree.back))
        if tree.is_unknown:
            return values[tree.written]
        return tree.value if tree.quantity is None else values[tree.quantity]

    names = {amount: name for name, amount in reversed(list(amounts.items()))}
    try:
        holds = all(value(equation.front) == value(equation.back) for equation in program.equations)
        return [names[value(tree)] for tree in program.outputs] if holds else None
    except (KeyError, ZeroDivisionError):
        return None
