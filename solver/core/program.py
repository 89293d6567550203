"""How a solution's numbers are computed: expression trees, and any equations that fix their unknowns."""

from typing import Annotated, Literal, get_args

from pydantic import PlainSerializer, PlainValidator

from solver.core.expression import Expression, Number, Operation, Operator, is_defined, leaves, post_order
from solver.core.numbers import MAX_BITS, Exact, bits
from solver.core.parser import MAX_LEAVES
from solver.core.printer import write_plain
from solver.core.records import Many, Record

Finish = Literal["auto", "exact", "up", "down", "remainder"]
"""What is done with the last value. `auto` follows the problem's words."""


class _Leaf(Record):
    value: Exact
    written: str = ""
    quantity: int | None = None
    is_unknown: bool = False


def _write_tree(tree: Expression) -> list[object]:
    """In post-order, so that a deep tree is no deep JSON."""
    return [
        node.operator
        if isinstance(node, Operation)
        else _Leaf(**vars(node)).model_dump(mode="json", exclude_defaults=True)
        for node in post_order(tree)
    ]


def _read_tree(nodes: object) -> Expression:
    if isinstance(nodes, Number | Operation):
        return nodes
    if not isinstance(nodes, list) or len(nodes) > 4 * MAX_LEAVES:
        raise ValueError("expected an expression in post-order")
    stack: list[Expression] = []
    for node in nodes:
        if node not in get_args(Operator):
            stack.append(Number(**dict(_Leaf.model_validate(node))))
        elif len(stack) < 2 or not is_defined(node, stack[-2].value, stack[-1].value):
            raise ValueError("a step can't be worked out")
        else:
            stack[-2:] = [Operation(node, *stack[-2:])]
            if bits(stack[-1].value) > MAX_BITS:
                raise ValueError("a step's result has too many digits")
    if len(stack) != 1:
        raise ValueError("expected one expression")
    return stack[0]


Tree = Annotated[Expression, PlainValidator(_read_tree), PlainSerializer(_write_tree, when_used="json")]


class Equation(Record):
    front: Tree
    back: Tree


class Program(Record):
    """An unknown is a leaf that carries its solved value, so every tree has a value."""

    outputs: Many[Tree]
    """One for each thing asked. A division may answer two blanks, with its quotient and its remainder."""
    equations: Many[Equation] = ()
    finish: Finish = "auto"

    @property
    def leaves(self) -> list[Number]:
        sides = (side for equation in self.equations for side in (equation.front, equation.back))
        return [leaf for tree in (*sides, *self.outputs) for leaf in leaves(tree)]

    @property
    def plain(self) -> str | None:
        """The equations, `x+y=35;2*x+4*y=94`, or without any the first output, `50-3*12`."""
        equations = ";".join(f"{write_plain(each.front)}={write_plain(each.back)}" for each in self.equations)
        return equations or next(map(write_plain, self.outputs), None)
