"""带150元够不够: the one comparison whose conclusion follows from a cost and a stated amount."""

from typing import NamedTuple

from solver.core.expression import leaves, operations
from solver.core.numbers import write_exact
from solver.solving.outcomes.outcome import Outcome


class Verdict(NamedTuple):
    line: str
    """`135＜150`"""
    conclusion: str


def find_verdict(outcome: Outcome) -> Verdict | None:
    story, cost = outcome.story, outcome.dimensions.unit_of(outcome.expression)
    if outcome.asks or cost is None or cost.kind != "money" or not story.has("够不够|够[^,。?]{0,4}吗"):
        return None
    used = {leaf.quantity for leaf in leaves(outcome.expression)}
    unused = [number for number in story.problem.numbers() if number.quantity not in used]
    budgets = [n for n in unused if (unit := outcome.dimensions.unit_of(n)) and unit.equals(cost)]
    if len(budgets) != 1 or budgets[0].quantity is None or not operations(outcome.expression):
        return None
    span = story.spans[budgets[0].quantity]
    clause = story.plain[slice(*story.clause_at(span.start))]
    if not any(word in clause for word in ("带", "够", "准备", "有")):
        return None
    budget = budgets[0].value
    sign = "＜" if outcome.value < budget else "＞" if outcome.value > budget else "＝"
    conclusion = story.say("explaining.enough" if outcome.value <= budget else "explaining.not_enough")
    return Verdict(f"{write_exact(outcome.value)}{sign}{write_exact(budget)}", conclusion)
