"""Writing questions for targets, and keeping those that the solver confidently answers with the target."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from solver.classroom.new_questions.sense import reads_well
from solver.classroom.new_questions.spelling import spell
from solver.classroom.new_questions.stories import Told, quantities_in
from solver.classroom.new_questions.targets import leaves_a_true_rest
from solver.core.expression import Expression, operations
from solver.core.solution import Solution
from solver.models.trace import Trace
from solver.models.writer.checkpoint import load_writer, write_questions
from solver.models.writer.passage import Passage
from solver.models.writer.search import Draft
from solver.papers.sheets import split_problem
from solver.solving.pipeline import Pipeline

_DRAFTS_TRIED = 3
_LEAST_PROBABILITY, _LEAST_FOR_THE_WHOLE = 0.12, 0.06


class Wanted(NamedTuple):
    told: Told
    target: Expression
    may_cut: bool = False
    """Whether a shorter story may be tried. Only a true step is sure to keep its meaning without the rest."""


class _Task(NamedTuple):
    told: Told
    target: Expression
    story_end: int


class Confirmed(NamedTuple):
    story: str
    question: str
    draft: Draft
    solution: Solution
    solving: Trace | None


class Confirmer:
    def __init__(self, pipeline: Pipeline, writer: str | Path) -> None:
        self._pipeline, self._network = pipeline, load_writer(writer)

    def confirm(self, wanted: Sequence[Wanted]) -> list[Confirmed | None]:
        """For each target, the writer's best question that passes."""
        ends = [told.story_ends(target)[: 1 + may_cut] for told, target, may_cut in wanted]
        confirmed: list[Confirmed | None] = [None] * len(wanted)
        for attempt in range(max(map(len, ends), default=0)):
            waiting = [index for index, found in enumerate(confirmed) if not found and ends[index][attempt:]]
            tasks = [_Task(wanted[i].told, wanted[i].target, ends[i][attempt]) for i in waiting]
            for index, found in zip(waiting, self._write(tasks), strict=True):
                confirmed[index] = found
        return confirmed

    def _write(self, wanted: Sequence[_Task]) -> list[Confirmed | None]:
        passages = [
            Passage.for_target(each.told.problem, each.story_end, each.target, each.told.words)
            for each in wanted
        ]
        drafts = [
            [draft for draft in written if _is_worth_solving(draft, task)]
            for task, written in zip(wanted, write_questions(self._network, passages), strict=True)
        ]
        confirmed: list[Confirmed | None] = [None] * len(wanted)
        for attempt in range(_DRAFTS_TRIED):
            waiting = [
                index for index, found in enumerate(confirmed) if not found and drafts[index][attempt:]
            ]
            tried = self._solve([(wanted[index], drafts[index][attempt]) for index in waiting])
            for index, found in zip(waiting, tried, strict=True):
                confirmed[index] = found
        return confirmed

    def _solve(self, drafted: Sequence[tuple[_Task, Draft]]) -> list[Confirmed | None]:
        texts = [
            (each.told.story_up_to(each.story_end), spell(draft.words, draft.passage, each.told.story))
            for each, draft in drafted
        ]
        # As `suanshu solve` would take the text, so that a teacher who pastes it gets the same answer.
        questions = [split_problem(story + question) for story, question in texts]
        solved = self._pipeline.solve([parts[0] for parts in questions])
        return [
            Confirmed(*text, draft, solution, trace)
            if len(parts) == 1 and _finds(solution, each.target)
            else None
            for (each, draft), text, parts, (solution, trace) in zip(
                drafted, texts, questions, solved, strict=True
            )
        ]


def _is_worth_solving(draft: Draft, task: _Task) -> bool:
    # A question about the whole story has many wordings, which share its probability.
    steps, used = len(operations(task.target)), len(quantities_in(task.target))
    is_whole = steps > 1 and used == len(task.told.amounts())
    least = _LEAST_FOR_THE_WHOLE if is_whole else _LEAST_PROBABILITY
    if "剩" in "".join(draft.words) and not leaves_a_true_rest(task.told, task.target):
        return False
    return draft.probability >= least and reads_well(draft.words, draft.passage)


def _finds(solution: Solution, target: Expression) -> bool:
    return solution.status == "confident" and [answer.value for answer in solution.answers] == [target.value]
