"""How a generated equation compares with a row's gold one. docs/research.md defines the metrics."""

from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from solver.core.canonical import bind, multiply_out_powers, normalise
from solver.core.expression import Expression, Number, Operation, Operator, leaves, operations
from solver.core.program import Program
from solver.models.trace import Trace
from solver.research.data.rows import Row

Z_95 = 1.96


class Marks(NamedTuple):
    value: bool = False
    strict: bool = False
    operator: bool = False
    number_selection: bool = False


def interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    if not total:
        return 0.0, 1.0
    middle, spread = count + Z_95**2 / 2, Z_95 * sqrt(count * (total - count) / total + Z_95**2 / 4)
    return max(0.0, (middle - spread) / (total + Z_95**2)), min(1.0, (middle + spread) / (total + Z_95**2))


def mark(row: Row, generated: Program, numbers: list[Number]) -> Marks:
    """Each mark needs every equation and every output to match."""
    value = row.has_values(_values(generated, len(row.answers)))
    if row.program is None:
        return Marks(value)
    ours, gold = (
        [normalise(bind(multiply_out_powers(tree), numbers)) for tree in _trees(program)]
        for program in (generated, row.program)
    )
    return Marks(
        value,
        strict=ours == gold,
        operator=list(map(_operators, ours)) == list(map(_operators, gold)),
        number_selection=list(map(leaves, ours)) == list(map(leaves, gold)),
    )


def mark_candidate(row: Row, trace: Trace, numbers: list[Number], candidate: int | None = None) -> Marks:
    """By default the chosen one. The sides of a comparison are no answers."""
    marks = mark(row, trace.program(candidate), numbers)
    return marks if trace.formulation(candidate).amounts else marks._replace(value=False)


def _values(program: Program, wanted: int) -> list[Fraction]:
    """One whole division gives two answers, where two are wanted: its quotient and its remainder."""
    if wanted == 2 and len(program.outputs) == 1:
        [last] = program.outputs
        if isinstance(last, Operation) and last.operator in ("floor", "mod"):
            return [Fraction(last.front.value // last.back.value), last.front.value % last.back.value]
    return [output.value for output in program.outputs]


def _trees(program: Program) -> list[Expression]:
    return [*(side for each in program.equations for side in (each.front, each.back)), *program.outputs]


def _operators(tree: Expression) -> list[Operator]:
    return [node.operator for node in operations(tree)]


SIGNIFICANCE_LEVEL = 0.05


def mcnemar(fixed: int, broken: int) -> float:
    """The p-value of McNemar's exact two-sided test, from the rows that only one system gets right."""
    changed = fixed + broken
    ways = tail = 1
    for count in range(min(fixed, broken)):
        ways = ways * (changed - count) // (count + 1)
        tail += ways
    return min(1.0, float(Fraction(2 * tail, 2**changed)))


def write_p_value(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def write_share(count: int, total: int) -> str:
    return f"{count / total:.1%}" if total else "–"
