"""Putting a Solution together from what was worked out."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from solver.core.messages import Message, SuanshuError, message
from solver.core.paper import Item
from solver.core.problem import Problem
from solver.core.program import Finish, Program
from solver.core.solution import LAYOUTS, Layout, Solution, Source, Working
from solver.models.trace import Trace
from solver.solving.matching import against_sheet, find_options
from solver.solving.outcomes.binding import bind_to_story
from solver.solving.outcomes.comparison import find_verdict
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story
from solver.solving.working.lines import write_working
from solver.solving.working.sentence import typed_answers, write_answer, write_sentence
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
    finish: Finish = "auto",
    confidence: float = 1.0,
    doubts: Sequence[Message] = (),
) -> Solution:
    """`outcomes` has one entry, but for a teacher who answers 各是多少 with one expression for each value."""
    first = outcomes[0]
    written = "、".join(map(write_answer, outcomes))
    if verdict := find_verdict(first):
        written += f"（{verdict.conclusion}）"
    answers = [answer for outcome in outcomes for answer in typed_answers(outcome)]
    program = Program(outputs=tuple(outcome.stated_expression for outcome in outcomes), finish=finish)
    solution = Solution(
        question=question,
        problem=problem,
        source=source,
        status="confident",
        confidence=confidence,
        doubts=tuple(doubts),
        answers=tuple(answers),
        written_answer=written,
        program=program,
        steps=each_once(map(list_steps, outcomes)),
    )
    return with_options(
        solution, lambda letters: {each: _working(outcomes, each, letters) for each in LAYOUTS}
    )


def with_options(solution: Solution, workings: Callable[[str], dict[Layout, Working]]) -> Solution:
    """Held against the item's options and the sheet. `workings` is given the right option's letter."""
    question, answers, written, doubts = (
        solution.question,
        solution.answers,
        solution.written_answer,
        solution.doubts,
    )
    places = find_options(question, answers, solution.program) if question.choices else []
    letters = "、".join(question.choices[place].letter for place in places)
    if len(places) > 1:
        doubts = (message("explaining.several_choices", letters=letters), *doubts)
    if places:
        written = f"{letters}（{written}）"
        answers = tuple(answer.model_copy(update={"choice": places[0] + 1}) for answer in answers)
    elif question.choices:
        doubts = (message("explaining.no_matching_choice", answer=written), *doubts)
    changes = {"answers": answers, "written_answer": written, "workings": workings(letters)}
    return against_sheet(
        solution.model_copy(update=changes | {"doubts": () if solution.source == "teacher" else doubts})
    )


def outcomes_of(solution: Solution, story: Story) -> list[Outcome]:
    """The solution's program, worked on `story`. Empty where that doesn't come to the solution's answers."""
    program = solution.program
    if program is None or program.equations:
        return []
    is_same_reading = story.problem == solution.problem
    trees = [tree if is_same_reading else bind_to_story(story, tree) for tree in program.outputs]
    with suppress(SuanshuError):
        by_teacher = solution.source == "teacher"
        outcomes = [finish_problem(story, tree, program.finish, by_teacher=by_teacher) for tree in trees]
        values = [answer.value for outcome in outcomes for answer in typed_answers(outcome)]
        if values == [answer.value for answer in solution.answers]:
            return outcomes
    return []


def _working(outcomes: Sequence[Outcome], layout: Layout, choice: str) -> Working:
    parts = [write_working(outcome, layout) for outcome in outcomes]
    sentence = write_sentence(outcomes[0], layout, further=outcomes[1:], choice=choice)
    if len(parts) == 1:
        return parts[0].model_copy(update={"sentence": sentence})
    return Working(
        notes=each_once(part.notes for part in parts),
        steps=each_once(part.steps for part in parts),
        sentence=sentence,
    )


def each_once(groups: Iterable[Iterable[_Part]]) -> tuple[_Part, ...]:
    return tuple(dict.fromkeys(item for group in groups for item in group))
