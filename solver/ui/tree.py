"""Expression trees, drawn with Graphviz."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple, TypeAlias

import graphviz

from solver.core.expression import Expression, Number, operations
from solver.core.printer import SCHOOL_SIGNS
from solver.core.problem import Problem
from solver.ui.chips import INK, Chip, number_chip, result_chip

# Mid-tones, which show on a light page and a dark one.
_LINE = "#87918d"
_MARKED = "#e8590c"
_FONTS = "PingFang TC,PingFang SC,Microsoft JhengHei,Microsoft YaHei,Noto Sans CJK TC,sans-serif"


class Statement(NamedTuple):
    """An equation or a comparison, which stands over its two sides as an operator does."""

    sign: str
    chip: Chip
    front: "Node"
    back: "Node"


Node: TypeAlias = Expression | Statement


def draw_forest(
    roots: Sequence[Node],
    chip_of: Callable[[Expression], Chip],
    marked: Node | None = None,
    caption: str = "",
) -> graphviz.Digraph:
    """The marked root gets a thick outline and the caption."""
    graph = graphviz.Digraph(
        graph_attr={
            "bgcolor": "transparent",
            "ordering": "out",
            "nodesep": "0.3",
            "ranksep": "0.35",
            "pad": "0.1",
        },
        node_attr={"fontname": _FONTS, "fontsize": "16", "fontcolor": INK, "color": _LINE, "shape": "box"},
        edge_attr={"color": _LINE, "arrowhead": "none", "penwidth": "1.6"},
    )
    # The page morphs a node into its namesake in the last drawing, and loses its outline on the way.
    drawing = hash((tuple(roots), marked, caption)) % 10**8
    names = (f"n{drawing}_{index}" for index in count())

    def add(node: Node, is_marked: bool = False) -> str:
        name, chip = next(names), node.chip if isinstance(node, Statement) else chip_of(node)
        lines = [str(chip)]
        if not isinstance(node, Number):
            lines.insert(0, node.sign if isinstance(node, Statement) else SCHOOL_SIGNS[node.operator])
        style = {"style": "filled,rounded" if chip.role == "result" else "filled", "fillcolor": chip.fill}
        if is_marked:
            lines.insert(0, f"★ {caption}")
            style |= {"color": _MARKED, "penwidth": "4"}
        label = graphviz.nohtml(r"\n".join(map(graphviz.escape, lines)))
        graph.node(name, label, tooltip=" ", margin="0.18,0.08", **style)
        if not isinstance(node, Number):
            for child in (node.front, node.back):
                graph.edge(name, add(child), tooltip=" ")
        return name

    for root in roots:
        add(root, root is marked)
    return graph


def draw_expression(expression: Expression, problem: Problem | None) -> graphviz.Digraph:
    """For a tree that has no trace: plain arithmetic, or a teacher's own."""
    return draw_forest([expression], chips_for(expression, problem))


def chips_for(
    expression: Expression, problem: Problem | None, times: Sequence[int] = ()
) -> Callable[[Expression], Chip]:
    """`times` say when each of its operations was taken; by default, one after another."""
    steps = operations(expression) if times else list(dict.fromkeys(operations(expression)))
    time_of = dict(zip(steps, times or range(len(steps)), strict=True))
    return lambda node: (
        number_chip(node, problem) if isinstance(node, Number) else result_chip(node, time_of[node])
    )
