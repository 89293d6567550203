"""The smallest change that turns a wrong equation into the gold one, or into one equivalent to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Literal, get_args

from solver.core.canonical import multiply_out_powers
from solver.core.changes import (
    Change,
    changed_once,
    drop_constant,
    drop_operand,
    put_number,
    put_operator,
    swap,
)
from solver.core.expression import COMMUTATIVE, Expression, Number, Operator, leaves
from solver.research.failures.equivalence import Algebra

Repair = Literal[
    "swapped_operands", "wrong_operator", "missing_constant", "wrong_number", "missing_step", "extra_step"
]
_OPERATORS: tuple[Operator, ...] = tuple(operator for operator in get_args(Operator) if operator != "^")
_MOST_LEAVES_TO_CUT_TWICE = 12

Trial = tuple[Repair, Expression, Expression]
"""A repair fits if its two trees agree: the prediction and the gold one, after it has changed either."""


def find_repair(predicted: Expression, gold: Expression, algebra: Algebra) -> Repair | None:
    """The plainest explanation first: 36÷3－1 has an extra step, although 36÷3×1 would also be right."""
    predicted, gold = multiply_out_powers(predicted), multiply_out_powers(gold)
    single = list(_single_changes(predicted, gold, algebra.numbers))
    for repair, ours, theirs in single:
        if _outline(ours) == _outline(theirs):
            return repair
    # Enough cuts can leave 7÷8×8, which is no evidence that the model was after the 7.
    double = (trial for trial in _double_cuts(predicted, gold) if _stated(trial[1]) == _stated(trial[2]))
    for repair, ours, theirs in chain(single, double):
        if algebra.equivalent(ours, theirs):
            return repair
    return _difference_throughout(predicted, gold)


def _single_changes(predicted: Expression, gold: Expression, numbers: Sequence[Number]) -> Iterator[Trial]:
    lacking = _lacking_constants(predicted, gold)

    def put_constant(node: Expression) -> list[Number]:
        return lacking if isinstance(node, Number) and node.quantity is not None else []

    for tree in changed_once(gold, partial(drop_constant, lacking)):
        yield "missing_constant", predicted, tree
    for tree in changed_once(gold, drop_operand):
        yield "missing_step", predicted, tree
    changes: dict[Repair, Change] = {
        "extra_step": drop_operand,
        "swapped_operands": swap,
        "wrong_operator": partial(put_operator, _OPERATORS),
        "missing_constant": put_constant,
        "wrong_number": partial(put_number, {*numbers, *leaves(gold)}),
    }
    for repair, change in changes.items():
        for tree in changed_once(predicted, change):
            yield repair, tree, gold


def _double_cuts(predicted: Expression, gold: Expression) -> Iterator[Trial]:
    def cut_twice(tree: Expression, drop: Change) -> Iterator[Expression]:
        if len(leaves(tree)) <= _MOST_LEAVES_TO_CUT_TWICE:
            for shorter in changed_once(tree, drop):
                yield from changed_once(shorter, drop)

    for tree in cut_twice(gold, partial(drop_constant, _lacking_constants(predicted, gold))):
        yield "missing_constant", predicted, tree
    for tree in cut_twice(gold, drop_operand):
        yield "missing_step", predicted, tree
    for tree in cut_twice(predicted, drop_operand):
        yield "extra_step", tree, gold


def _difference_throughout(predicted: Expression, gold: Expression) -> Repair | None:
    """Where the trees have one shape, and differ in several places but in one respect."""
    if _outline(predicted, ordered=False) == _outline(gold, ordered=False):
        return "swapped_operands"
    if _outline(predicted, operators=False, ordered=False) == _outline(gold, operators=False, ordered=False):
        return "wrong_operator"
    if _outline(predicted, numbers=False) == _outline(gold, numbers=False):
        return "wrong_number"
    return None


def _outline(node: Expression, *, operators: bool = True, numbers: bool = True, ordered: bool = True) -> str:
    """The tree as text, without what is turned off. The order of the operands of ＋ and × never counts."""
    if isinstance(node, Number):
        return str(node.value) if numbers else "n"
    sides = [
        _outline(side, operators=operators, numbers=numbers, ordered=ordered)
        for side in (node.front, node.back)
    ]
    if not ordered or node.operator in COMMUTATIVE:
        sides.sort()
    return f"{node.operator if operators else ''}({','.join(sides)})"


def _stated(tree: Expression) -> set[Number]:
    return {leaf for leaf in leaves(tree) if leaf.quantity is not None}


def _lacking_constants(predicted: Expression, gold: Expression) -> list[Number]:
    return [leaf for leaf in leaves(gold) if leaf.quantity is None and leaf not in leaves(predicted)]
