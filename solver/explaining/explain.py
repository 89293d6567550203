"""From an expression to a worked solution: the model's, a plain sum, or the teacher's own."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, get_args

from solver.arithmetic.expression import Expression, Operation
from solver.arithmetic.printer import write_plain
from solver.explaining.asking import NO_ASK
from solver.explaining.doubts import find_doubts
from solver.explaining.finishing import Finish, divide, finish_problem, is_division, round_off, start
from solver.explaining.matching import find_choice, included_agrees
from solver.explaining.outcome import Outcome
from solver.explaining.sentence import write_answer
from solver.explaining.solution import Layout, Proposal, Solution
from solver.explaining.story import Story
from solver.explaining.typed import read_typed
from solver.explaining.working import list_steps, write_working
from solver.messages import Message, message
from solver.reading.problem import Problem
from solver.reading.script import fold, is_traditional
from solver.reading.worksheet import Question

__all__ = ["Finish", "default_layout", "explain", "explain_correction", "explain_sum", "unsolved"]

_REMAINDER_FORM = re.compile(r"……|⋯|…[\s(□_]|\.{6}|·{3}|余")
_ESTIMATE = re.compile("估算|估一估|估计|≈")


def default_layout(text: str) -> Layout:
    return "taiwan" if is_traditional(text) else "mainland"


def unsolved(question: Question, reasons: Sequence[Message], problem: Problem | None = None) -> Solution:
    return Solution(question=question, problem=problem, status="unsolved", doubts=tuple(reasons))


def explain(
    question: Question,
    problem: Problem,
    proposals: Sequence[Proposal],
    *,
    threshold: float = 0.95,
    doubts: Sequence[Message] = (),
) -> Solution:
    """Work the first of `proposals`, a beam with the best first. `doubts` are those the caller found."""
    if not proposals:
        return unsolved(question, [*doubts, message("explaining.no_expression")], problem)
    value = _value(proposals[0].expression)
    if value is None:
        return unsolved(question, [*doubts, message("arithmetic.division_by_zero")], problem)
    confidence = min(sum(p.probability for p in proposals if _value(p.expression) == value), 1.0)
    outcome = finish_problem(Story(problem), proposals[0].expression)
    found = [*doubts, *find_doubts(outcome)]
    if confidence <= threshold:
        found.append(message("explaining.low_confidence", percent=int(confidence * 100)))
    return _solution(question, problem, outcome, "model", confidence, found)


def explain_sum(question: Question, expression: Expression) -> Solution:
    """Plain arithmetic, computed exactly."""
    if _value(expression) is None:
        refusal = unsolved(question, [message("arithmetic.division_by_zero")])
        return refusal.model_copy(update={"source": "arithmetic"})
    outcome = _finish_sum(question, expression, "auto")
    is_estimate = _ESTIMATE.search(_instructions(question)) and outcome.rounding is None
    doubts = [message("explaining.estimate")] if is_estimate else []
    return _solution(question, None, outcome, "arithmetic", 1.0, doubts)


def explain_correction(
    question: Question, problem: Problem | None, typed: str, *, finish: Finish = "auto"
) -> Solution:
    """Rebuild the working from the teacher's expression, or raise SuanshuError.

    `finish` overrules the rounding that the question's words would give: `exact` refuses it.
    """
    story = Story(problem or Problem(text=question.body, quantities=()))
    expression = read_typed(story, typed)
    outcome = (
        finish_problem(story, expression, finish) if problem else _finish_sum(question, expression, finish)
    )
    return _solution(question, problem, outcome, "teacher", 1.0, [])


def _value(expression: Expression) -> Fraction | None:
    try:
        return expression.value
    except ZeroDivisionError:
        return None


def _instructions(question: Question) -> str:
    return fold(f"{question.text}。{question.body}。{question.section or ''}")


def _finish_sum(question: Question, expression: Expression, finish: Finish) -> Outcome:
    story = Story(Problem(text=f"{question.body}。{question.section or ''}", quantities=()))
    outcome = start(story, (), NO_ASK, expression)
    if finish == "remainder" or (finish == "auto" and _wants_remainder(question, expression)):
        return divide(outcome)
    return round_off(outcome, finish, fold(question.text))


def _wants_remainder(question: Question, expression: Expression) -> bool:
    if not isinstance(expression, Operation) or not is_division(expression):
        return False
    if _REMAINDER_FORM.search(fold(question.text)):
        return True
    in_whole_numbers = expression.front.value.denominator == expression.back.value.denominator == 1
    asked = _REMAINDER_FORM.search(_instructions(question) + fold(question.included_answer or ""))
    return in_whole_numbers and expression.value.denominator > 1 and asked is not None


def _solution(
    question: Question,
    problem: Problem | None,
    outcome: Outcome,
    source: Literal["model", "arithmetic", "teacher"],
    confidence: float,
    doubts: list[Message],
) -> Solution:
    written = write_answer(outcome)
    if choice := find_choice(outcome, question.choices):
        written = f"{choice.letter}（{written}）"
    elif question.choices:
        doubts = [message("explaining.no_matching_choice", answer=written), *doubts]
    included = question.included_answer
    differs = bool(included) and included_agrees(outcome, included or "", question.choices) is False
    if differs:
        doubts = [message("explaining.included_differs", included=included, answer=written), *doubts]
    if source == "teacher":
        doubts = []
    return Solution(
        question=question,
        problem=problem,
        source=source,
        status="check" if doubts else "confident",
        confidence=confidence,
        doubts=tuple(doubts),
        answers=outcome.answers,
        written_answer=written,
        expression=write_plain(outcome.expression),
        steps=list_steps(outcome),
        workings={layout: write_working(outcome, layout) for layout in get_args(Layout)},
        included_answer_differs=differs,
    )
