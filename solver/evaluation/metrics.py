"""How a generated equation compares with a row's gold one. docs/results.md defines the metrics."""

from typing import NamedTuple

from solver.arithmetic.canonical import bind, normalise
from solver.arithmetic.expression import Expression, Number, leaves, operations
from solver.data.rows import Row


class Marks(NamedTuple):
    value: bool = False
    strict: bool = False
    operator: bool = False
    number_selection: bool = False


def mark(row: Row, generated: Expression, numbers: list[Number]) -> Marks:
    value = row.has_answer(generated.value)
    if row.equation is None:
        return Marks(value)
    ours, gold = (normalise(bind(tree, numbers)) for tree in (generated, row.equation))
    return Marks(
        value,
        strict=ours == gold,
        operator=[node.operator for node in operations(ours)] == [node.operator for node in operations(gold)],
        number_selection=leaves(ours) == leaves(gold),
    )
