"""What an equation is like, whatever its numbers: its template, operators and constants.

`numbers` are the text's, in its order. `figures.stated_numbers(text)` gives those of the Dataset page.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.core.canonical import bind, normalise
from solver.core.expression import Expression, Number, Operation, Operator, amounts, operations
from solver.core.numbers import write_exact
from solver.core.printer import write_plain
from solver.language.script import fold
from solver.research.data.rows import read_equation

_SLOT = re.compile("n([1-9][0-9]?)")
_STAND_IN = 10**15


class Shape(NamedTuple):
    template: str
    operators: tuple[Operator, ...]
    """In the order of their steps. A fraction that the text states is a number, and no division."""
    constants: tuple[str, ...]
    """The distinct numbers that the text doesn't state, from the smallest. An exponent is none."""

    @property
    def operator_count(self) -> int:
        return len(self.operators)


def shape(equation: Expression, numbers: Sequence[Number]) -> Shape:
    tree = normalise(tie(equation, numbers))
    constants = sorted({leaf.value for leaf in amounts(tree) if leaf.quantity is None})
    operators = tuple(step.operator for step in operations(tree))
    return Shape(_write(tree), operators, tuple(map(write_exact, constants)))


def template(equation: Expression, numbers: Sequence[Number]) -> str:
    """`n3-n1*n2` or `n1*(1-n2)`: normalised, with the constants as they are."""
    return shape(equation, numbers).template


def tie(equation: Expression, numbers: Sequence[Number]) -> Expression:
    """The equation with each leaf's `quantity` set to its place in `numbers`."""
    return bind(equation, [Number(each.value, each.written, place) for place, each in enumerate(numbers)])


def read_template(typed: str) -> str | None:
    """The template that someone means by `x = N2 × N1`; None where that is no template."""
    folded = fold(typed)
    places = [int(place) for place in _SLOT.findall(folded)]
    # Far apart and uneven, so that no template divides by zero with them.
    stand_ins = [Number(Fraction(_STAND_IN + place**7)) for place in range(1, max(places, default=0) + 1)]
    written = _SLOT.sub(lambda slot: f"({stand_ins[int(slot[1]) - 1].value}.0)", folded)
    equation = read_equation(re.sub(r"^\s*x\s*=", "", written)) if places else None
    return None if equation is None else template(equation, stand_ins)


def _write(tree: Expression) -> str:
    names: list[str] = []

    def numbered(node: Expression) -> Expression:
        """The printer knows where brackets go, and writes each leaf's place in `names` for it."""
        if isinstance(node, Operation):
            return Operation(node.operator, numbered(node.front), numbered(node.back))
        name = write_exact(node.value) if node.quantity is None else f"n{node.quantity + 1}"
        names.append(f"({name})" if "/" in name or "-" in name else name)
        return Number(Fraction(len(names) - 1))

    return re.sub("[0-9]+", lambda place: names[int(place[0])], write_plain(numbered(tree)))
