"""Writing questions for targets, and keeping those that the solver confidently answers with the target."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from solver.arithmetic.expression import Expression
from solver.asking.sense import reads_well
from solver.asking.spelling import spell
from solver.asking.stories import Told
from solver.explaining.solution import Solution
from solver.pipeline import Pipeline
from solver.questions.passage import Passage
from solver.questions.search import Draft
from solver.questions.writer import load_writer, write_questions
from solver.reading.sheets import split_problem

_DRAFTS_TRIED = 3
_LEAST_PROBABILITY = 0.1


class _Wanted(NamedTuple):
    told: Told
    target: Expression
    story_end: int


class Confirmed(NamedTuple):
    story: str
    question: str
    draft: Draft
    solution: Solution


class Confirmer:
    def __init__(self, pipeline: Pipeline, writer: str | Path) -> None:
        self._pipeline, self._network = pipeline, load_writer(writer)

    def confirm(self, targets: Sequence[tuple[Told, Expression]], *, cutting: bool) -> list[Confirmed | None]:
        """For each target, the writer's best question that passes.

        With `cutting`, a target that fails with its whole story is tried with a shorter one.
        """
        ends = [told.story_ends(target) for told, target in targets]
        confirmed: list[Confirmed | None] = [None] * len(targets)
        for attempt in range(1 + cutting):
            waiting = [index for index, found in enumerate(confirmed) if not found and ends[index][attempt:]]
            wanted = [_Wanted(*targets[index], ends[index][attempt]) for index in waiting]
            for index, found in zip(waiting, self._write(wanted), strict=True):
                confirmed[index] = found
        return confirmed

    def _write(self, wanted: Sequence[_Wanted]) -> list[Confirmed | None]:
        passages = [
            Passage.for_target(each.told.problem, each.story_end, each.target, each.told.words)
            for each in wanted
        ]
        drafts = [list(filter(_is_worth_solving, each)) for each in write_questions(self._network, passages)]
        confirmed: list[Confirmed | None] = [None] * len(wanted)
        for attempt in range(_DRAFTS_TRIED):
            waiting = [
                index for index, found in enumerate(confirmed) if not found and drafts[index][attempt:]
            ]
            tried = self._solve([(wanted[index], drafts[index][attempt]) for index in waiting])
            for index, found in zip(waiting, tried, strict=True):
                confirmed[index] = found
        return confirmed

    def _solve(self, drafted: Sequence[tuple[_Wanted, Draft]]) -> list[Confirmed | None]:
        texts = [
            (each.told.story_up_to(each.story_end), spell(draft.words, draft.passage, each.told.story))
            for each, draft in drafted
        ]
        # As `suanshu solve` would take the text, so that a teacher who pastes it gets the same answer.
        questions = [split_problem(story + question) for story, question in texts]
        solved = self._pipeline.solve([parts[0] for parts in questions])
        return [
            Confirmed(*text, draft, solution) if len(parts) == 1 and _finds(solution, each.target) else None
            for (each, draft), text, parts, (solution, _) in zip(
                drafted, texts, questions, solved, strict=True
            )
        ]


def _is_worth_solving(draft: Draft) -> bool:
    return draft.probability >= _LEAST_PROBABILITY and reads_well(draft.words, draft.passage)


def _finds(solution: Solution, target: Expression) -> bool:
    return solution.status == "confident" and [answer.value for answer in solution.answers] == [target.value]
