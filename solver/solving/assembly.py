"""Putting a Solution together from what was worked out."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar, get_args

from solver.core.messages import Message, message
from solver.core.paper import Item
from solver.core.printer import write_plain
from solver.core.problem import Problem
from solver.core.solution import Layout, Solution, Source, Working
from solver.models.trace import Trace
from solver.solving.matching import find_choices, included_agrees
from solver.solving.outcomes.comparison import find_verdict
from solver.solving.outcomes.outcome import Outcome
from solver.solving.working.lines import write_working
from solver.solving.working.sentence import write_answer, write_sentence
from solver.solving.working.steps import list_steps

_Part = TypeVar("_Part", bound=Hashable)


class Solved(NamedTuple):
    solution: Solution
    trace: Trace | None = None
    """The decode that gave the answer; None where the model had no part."""


def assemble(
    question: Item,
    problem: Problem | None,
    outcomes: Sequence[Outcome],
    source: Source,
    *,
    confidence: float = 1.0,
    doubts: Sequence[Message] = (),
) -> Solution:
    """`outcomes` has one entry, but for a teacher who answers 各是多少 with one expression for each value."""
    first = outcomes[0]
    written = "、".join(map(write_answer, outcomes))
    if verdict := find_verdict(first):
        written += f"（{verdict.conclusion}）"
    if question.doubt:
        doubts = [question.doubt, *doubts]
    letters = "、".join(choice.letter for choice in find_choices(first, question.choices))
    if "、" in letters:
        doubts = [message("explaining.several_choices", letters=letters), *doubts]
    if letters:
        written = f"{letters}（{written}）"
    elif question.choices:
        doubts = [message("explaining.no_matching_choice", answer=written), *doubts]
    included = question.included_answer or ""
    differs = bool(included) and included_agrees(outcomes, included, question.choices) is False
    if differs:
        doubts = [message("explaining.included_differs", included=included, answer=written), *doubts]
    if source == "teacher":
        doubts = ()
    return Solution(
        question=question,
        problem=problem,
        source=source,
        status="check" if doubts else "confident",
        confidence=confidence,
        doubts=tuple(doubts),
        answers=tuple(answer for outcome in outcomes for answer in outcome.answers),
        written_answer=written,
        expression=write_plain(first.stated_expression),
        steps=_each_once(map(list_steps, outcomes)),
        workings={layout: _working(outcomes, layout, letters) for layout in get_args(Layout)},
        included_answer_differs=differs,
    )


def _working(outcomes: Sequence[Outcome], layout: Layout, choice: str) -> Working:
    parts = [write_working(outcome, layout) for outcome in outcomes]
    sentence = write_sentence(outcomes[0], layout, further=outcomes[1:], choice=choice)
    if len(parts) == 1:
        return parts[0].model_copy(update={"sentence": sentence})
    return Working(
        notes=_each_once(part.notes for part in parts),
        steps=_each_once(part.steps for part in parts),
        sentence=sentence,
    )


def _each_once(groups: Iterable[Iterable[_Part]]) -> tuple[_Part, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
