"""Small changes to an expression tree: the ways in which a model, or a pupil, nearly gets it right."""

from collections.abc import Callable, Collection, Iterable, Iterator

from solver.core.expression import COMMUTATIVE, Expression, Number, Operation, Operator, leaves

Change = Callable[[Expression], Iterable[Expression]]
"""Gives what may stand in a node's place."""


def single_changes(tree: Expression, change: Change) -> Iterator[tuple[Expression, Expression, Expression]]:
    """Each changed tree, with the node that went and the one that came. A tree may now divide by zero."""
    for new in change(tree):
        yield new, tree, new
    if isinstance(tree, Operation):
        for front, old, new in single_changes(tree.front, change):
            yield Operation(tree.operator, front, tree.back), old, new
        for back, old, new in single_changes(tree.back, change):
            yield Operation(tree.operator, tree.front, back), old, new


def changed_once(tree: Expression, change: Change) -> Iterator[Expression]:
    return (changed for changed, _, _ in single_changes(tree, change))


def swap(node: Expression) -> Iterator[Expression]:
    if isinstance(node, Operation) and node.operator not in COMMUTATIVE:
        yield Operation(node.operator, node.back, node.front)


def put_operator(operators: Iterable[Operator], node: Expression) -> Iterator[Expression]:
    """With the operands in either order."""
    if isinstance(node, Operation):
        for operator in operators:
            if operator != node.operator:
                yield Operation(operator, node.front, node.back)
                yield Operation(operator, node.back, node.front)


def put_number(numbers: Collection[Number], node: Expression) -> Collection[Number]:
    return numbers if isinstance(node, Number) else ()


def drop_operand(node: Expression) -> list[Expression]:
    return [node.front, node.back] if isinstance(node, Operation) else []


def drop_constant(constants: Collection[Number], node: Expression) -> list[Expression]:
    if isinstance(node, Number):
        return []
    sides = ((node.front, node.back), (node.back, node.front))
    return [kept for kept, dropped in sides if all(leaf in constants for leaf in leaves(dropped))]
