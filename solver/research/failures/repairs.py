"""The smallest change that turns a wrong equation into the gold one, or into one equivalent to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Literal, get_args

from solver.core.canonical import multiply_out_powers
from solver.core.expression import COMMUTATIVE, Expression, Number, Operation, Operator, leaves
from solver.research.failures.equivalence import Algebra

Repair = Literal[
    "swapped_operands", "wrong_operator", "missing_constant", "wrong_number", "missing_step", "extra_step"
]
_OPERATORS: tuple[Operator, ...] = tuple(operator for operator in get_args(Operator) if operator != "^")
_MOST_LEAVES_TO_CUT_TWICE = 12

Change = Callable[[Expression], Iterable[Expression]]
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

    def put_number(node: Expression) -> set[Number]:
        return {*numbers, *leaves(gold)} if isinstance(node, Number) else set()

    for tree in _changed_once(gold, partial(_drop_constant, lacking)):
        yield "missing_constant", predicted, tree
    for tree in _changed_once(gold, _drop_operand):
        yield "missing_step", predicted, tree
    changes: dict[Repair, Change] = {
        "extra_step": _drop_operand,
        "swapped_operands": _swap,
        "wrong_operator": _put_operator,
        "missing_constant": put_constant,
        "wrong_number": put_number,
    }
    for repair, change in changes.items():
        for tree in _changed_once(predicted, change):
            yield repair, tree, gold


def _double_cuts(predicted: Expression, gold: Expression) -> Iterator[Trial]:
    def cut_twice(tree: Expression, drop: Change) -> Iterator[Expression]:
        if len(leaves(tree)) <= _MOST_LEAVES_TO_CUT_TWICE:
            for shorter in _changed_once(tree, drop):
                yield from _changed_once(shorter, drop)

    for tree in cut_twice(gold, partial(_drop_constant, _lacking_constants(predicted, gold))):
        yield "missing_constant", predicted, tree
    for tree in cut_twice(gold, _drop_operand):
        yield "missing_step", predicted, tree
    for tree in cut_twice(predicted, _drop_operand):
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


def _changed_once(tree: Expression, change: Change) -> Iterator[Expression]:
    yield from change(tree)
    if isinstance(tree, Operation):
        for front in _changed_once(tree.front, change):
            yield Operation(tree.operator, front, tree.back)
        for back in _changed_once(tree.back, change):
            yield Operation(tree.operator, tree.front, back)


def _swap(node: Expression) -> Iterator[Expression]:
    if isinstance(node, Operation) and node.operator not in COMMUTATIVE:
        yield Operation(node.operator, node.back, node.front)


def _put_operator(node: Expression) -> Iterator[Expression]:
    if isinstance(node, Operation):
        for operator in _OPERATORS:
            if operator != node.operator:
                yield Operation(operator, node.front, node.back)
                yield Operation(operator, node.back, node.front)


def _drop_operand(node: Expression) -> list[Expression]:
    return [node.front, node.back] if isinstance(node, Operation) else []


def _drop_constant(constants: Sequence[Number], node: Expression) -> list[Expression]:
    if isinstance(node, Number):
        return []
    sides = ((node.front, node.back), (node.back, node.front))
    return [kept for kept, dropped in sides if all(leaf in constants for leaf in leaves(dropped))]


def _stated(tree: Expression) -> set[Number]:
    return {leaf for leaf in leaves(tree) if leaf.quantity is not None}


def _lacking_constants(predicted: Expression, gold: Expression) -> list[Number]:
    return [leaf for leaf in leaves(gold) if leaf.quantity is None and leaf not in leaves(predicted)]
