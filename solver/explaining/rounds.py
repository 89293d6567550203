"""The order in which a combined equation is worked, one line for each round."""

from collections.abc import Container

from solver.arithmetic.expression import PRECEDENCE, Operation

_ENCLOSED = max(PRECEDENCE.values()) + 1


def next_round(root: Operation, done: Container[int]) -> list[Operation]:
    """The innermost brackets first, and within them powers, then × and ÷, then ＋ and －.

    `done` holds the ids of the steps already worked.
    """
    ranked: list[tuple[tuple[int, int], Operation]] = []

    def visit(node: Operation, depth: int) -> None:
        waiting = [
            (child, is_back)
            for child, is_back in ((node.front, False), (node.back, True))
            if isinstance(child, Operation) and id(child) not in done
        ]
        precedence = PRECEDENCE.get(node.operator, _ENCLOSED)
        for child, is_back in waiting:
            inner = PRECEDENCE.get(child.operator)
            visit(child, depth + (inner is None or inner < precedence + is_back))
        if not waiting:
            ranked.append(((depth, precedence), node))

    visit(root, 0)
    first = max(rank for rank, _ in ranked)
    return [node for rank, node in ranked if rank == first]
