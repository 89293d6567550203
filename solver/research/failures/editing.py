"""A case solved again after its wording or its numbers were edited."""

from typing import TYPE_CHECKING, NamedTuple

from solver.core.expression import Expression, Number, Operation, leaves, map_operands
from solver.core.problem import Problem
from solver.core.solution import Solution
from solver.language.reader import read_problem
from solver.models.trace import Trace
from solver.papers.sheets import split_problem
from solver.research.failures.equivalence import Algebra
from solver.research.failures.findings import Finding

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline


class Edited(NamedTuple):
    solution: Solution
    trace: Trace | None
    keeps_method: bool | None = None
    follows_gold: bool | None = None
    """Whether the new equation is the earlier one, and the gold one, over the new numbers, if known."""


def solve_edited(pipeline: "Pipeline", finding: Finding, text: str) -> Edited:
    solution, trace = next(pipeline.solve(split_problem(text)[:1]))
    if trace is None or finding.decoded_text is None or trace.formulation().plain is None:
        return Edited(solution, trace)
    before = read_problem(finding.decoded_text)
    algebra = Algebra(trace.problem, pipeline.config.quantity_kinds)

    def follows(tree: Expression | None) -> bool | None:
        carried = carry_over(tree, before, trace.problem) if tree else None
        return None if carried is None else algebra.equivalent(trace.expression(), carried)

    return Edited(solution, trace, follows(finding.predicted), follows(finding.gold))


def carry_over(tree: Expression, before: Problem, after: Problem) -> Expression | None:
    """The tree over the edited problem's numbers, or None where they can't be paired with the old ones."""
    old, new = (_stated(problem) for problem in (before, after))
    used = {leaf.value for leaf in leaves(tree) if leaf.quantity is not None}
    old_values, new_values = ([number.value for number in numbers] for numbers in (old, new))
    if len(old) != len(new):
        return tree if used <= set(new_values) else None
    # The same numbers in another order: only the words tell moved clauses from exchanged numbers.
    if sorted(old_values) == sorted(new_values) and _wording(before) != _wording(after):
        return tree
    replacements: dict[Number, Number] = {}
    for number, successor in zip(old, new, strict=True):
        if replacements.setdefault(number, successor) != successor and number.value in used:
            return None  # Two equal numbers have parted, and the tree can't say which it meant.

    def replace(node: Expression) -> Expression:
        if isinstance(node, Operation):
            return map_operands(node, replace)
        return node if node.quantity is None else replacements.get(node, node)

    return replace(tree)


def _stated(problem: Problem) -> list[Number]:
    pairs = zip(problem.numbers(), problem.quantities, strict=True)
    return [number for number, quantity in pairs if quantity.kind != "incidental"]


def _wording(problem: Problem) -> list[str]:
    """The text between the numbers."""
    starts = [0, *(quantity.end for quantity in problem.quantities)]
    ends = [*(quantity.start for quantity in problem.quantities), len(problem.text)]
    return [problem.text[start:end] for start, end in zip(starts, ends, strict=True)]
