"""Worked solutions that need no model: a conversion or a plain sum."""

from collections.abc import Sequence

from solver.core.expression import Expression, Operation
from solver.core.messages import Message, SuanshuError, message
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.problem import Problem
from solver.core.program import Finish
from solver.core.solution import Layout, Solution
from solver.language.script import fold, is_traditional
from solver.language.sums import read_sums
from solver.solving.assembly import assemble
from solver.solving.outcomes.binding import require_workable
from solver.solving.outcomes.finishing import (
    divide,
    finish_problem,
    is_division,
    keep_remainder,
    start,
)
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.rounding import round_off
from solver.solving.outcomes.tidying import open_last_division, tidy
from solver.solving.story.text import Story
from solver.solving.story.wanted import NO_ASK, asks_in_two_units, find_asks

_SHAPE = regex(
    r"#(?P<signs>(?:[-+]#){0,9})(?:=|是|等于|合|相当于|也就是)@[?.。]?(?:\([^()#]*[分小]数[^()#]*\))?"
)


def read_conversion(story: Story) -> Expression | None:
    """The expression, where the text is nothing but amounts, signs and the unit to give them in."""
    asks, problem = find_asks(story), story.problem
    asked = asks[-1].unit if len(asks) == 1 or asks_in_two_units(asks) else None
    units = [story.unit(quantity.working_unit) for quantity in problem.quantities]
    if asked is None or problem.unsettled_units or not all(unit and unit.equals(asked) for unit in units):
        return None
    skeleton, position = "", 0
    for index, span in enumerate(story.spans):
        skeleton += story.plain[position : span.start] + "#"
        position = span.start + len(story.quote_quantity(index))
    skeleton += story.plain[position : asks[0].slot.start] + "@" + story.plain[asks[-1].slot.end :]
    shape = _SHAPE.fullmatch(skeleton)
    if shape is None or skeleton.count("#") != len(units):
        return None
    first, *others = problem.numbers()
    expression: Expression = first
    for sign, number in zip(shape["signs"][::2], others, strict=True):
        expression = Operation("+" if sign == "+" else "-", expression, number)
    return expression if expression.value >= 0 else None


_REMAINDER_FORM = regex(r"……|⋯|…[\s(□_]|\.{6}|·{3}|(?<![其剩多业])余")
_ESTIMATE = regex("估算|估一估|估计|≈")
# A teacher may answer a text that was too long to solve. What it asks is at its end.
WORDING = 1_000


def default_layout(text: str) -> Layout:
    return "taiwan" if is_traditional(text) else "mainland"


def unsolved(question: Item, reasons: Sequence[Message], problem: Problem | None = None) -> Solution:
    return Solution(question=question, problem=problem, status="unsolved", doubts=tuple(reasons))


def explain_conversion(question: Item, story: Story, doubts: Sequence[Message] = ()) -> Solution | None:
    """A problem that only restates amounts in another unit, which needs no model."""
    conversion = read_conversion(story)
    if conversion is None or _fault(conversion):
        return None
    return assemble(question, story.problem, [finish_problem(story, conversion)], "rule", doubts=doubts)


def explain_sum(question: Item, expression: Expression, finish: Finish = "auto") -> Solution:
    """Plain arithmetic, computed exactly."""
    if fault := _fault(expression):
        return Solution(question=question, source="rule", status="unsolved", doubts=(fault,))
    outcome = finish_sum(question, expression, finish)
    is_estimate = _ESTIMATE.search(_instructions(question)) and outcome.rounding is None
    doubts = [message("explaining.estimate")] if is_estimate else []
    # 最大公因数和最小公倍数 asks for two.
    further = [finish_sum(question, each, "auto") for each in read_sums(question.body)[1:]]
    return assemble(question, None, [outcome, *further], "rule", finish=finish, doubts=doubts)


def _fault(expression: Expression) -> Message | None:
    try:
        require_workable(expression)
    except SuanshuError as error:
        return error.message
    return None


def _wording(question: Item) -> str:
    """The question's own instruction comes first, and so wins over its section's."""
    return "。".join(part[-WORDING:] for part in (question.text, question.body, question.section or ""))


def _instructions(question: Item) -> str:
    return fold(_wording(question))


def finish_sum(question: Item, expression: Expression, finish: Finish) -> Outcome:
    story = Story(Problem(text=_wording(question), quantities=()), question.script)
    expression, proposed = open_last_division(tidy(story, expression))
    outcome = start(story, (), NO_ASK, expression, proposed)
    if finish == "auto" and proposed and proposed.operator == "mod":
        return keep_remainder(outcome)
    if finish == "remainder" or (finish == "auto" and _wants_remainder(question, expression)):
        return divide(outcome)
    return round_off(outcome, finish, by_teacher=True)


def _wants_remainder(question: Item, expression: Expression) -> bool:
    if not isinstance(expression, Operation) or not is_division(expression):
        return False
    if _REMAINDER_FORM.search(fold(question.text)):
        return True
    in_whole_numbers = expression.front.value.denominator == expression.back.value.denominator == 1
    asked = _REMAINDER_FORM.search(_instructions(question) + fold(question.included_answer or ""))
    return in_whole_numbers and expression.value.denominator > 1 and asked is not None
