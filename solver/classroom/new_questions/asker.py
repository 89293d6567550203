"""More questions about a story, and a question for each step of a solution."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path

from solver.classroom.new_questions.confirming import Confirmer, Wanted, Worded
from solver.classroom.new_questions.reading import Reading
from solver.classroom.new_questions.records import NewQuestion, StepQuestion
from solver.classroom.new_questions.stories import Told
from solver.classroom.new_questions.targets import is_askable
from solver.core.expression import Operation, operations
from solver.core.messages import Script
from solver.core.printer import write_plain
from solver.core.solution import Solution
from solver.language.script import script_for
from solver.models.shipped import DEFAULT_WRITER
from solver.papers.sheets import split_problem
from solver.solving.pipeline import Pipeline

_MOST_TARGETS = 16


class Asker:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, pipeline: Pipeline, writer: str | Path = DEFAULT_WRITER) -> None:
        self._pipeline, self._confirmer, self._writer = pipeline, Confirmer(pipeline, writer), str(writer)

    def more_questions(self, text: str, limit: int = 8, script: Script | None = None) -> list[NewQuestion]:
        """Easy to hard, each with an answer of its own. Raises SuanshuError for text that can't be read.

        `script` is for a story that reads alike in both.
        """
        questions = split_problem(text)
        told = Told(self._pipeline.read(questions[0].body), script)
        solutions = [solution for solution, _ in self._pipeline.solve(questions)] if told.has_question else []
        taken = {
            each.value
            for solution in solutions
            for each in solution.answers
            if isinstance(each.value, Fraction)
        }
        steps = _steps(told, solutions[0]) if solutions else []

        # Only a true step is sure to keep its meaning without the facts after it.
        wanted = [Wanted(told, step, may_cut=solutions[0].status == "confident") for step in steps[:-1]]
        for end in dict.fromkeys((told.cut.story_end, told.cut.facts_end)):
            wanted += [
                Wanted(told, each.value, each.may_cut, False) for each in Reading.of(told, end).targets
            ]
        wanted = _untried(wanted, taken)
        found: dict[str, NewQuestion] = {}
        for (_, value, *_), each in zip(wanted, self._confirmer.confirm(wanted), strict=True):
            if each and not _repeats_the_lead_in(told, each.worded):
                (story, question, draft), solution, solving = each
                trace = draft.trace(self._writer) if draft else None
                found.setdefault(
                    question,
                    NewQuestion(
                        story=story,
                        question=question,
                        target=write_plain(value),
                        solution=solution,
                        trace=trace,
                        solving=solving,
                    ),
                )
        return sorted(islice(found.values(), limit), key=lambda new: len(new.solution.steps))

    def label_steps(self, solutions: Sequence[Solution]) -> list[tuple[StepQuestion, ...]]:
        """For each solution, the steps before its last that got a question."""
        wanted = []
        for solution in solutions:
            told = Told(solution.problem, script_for(solution.question)) if solution.problem else None
            steps = _steps(told, solution)[:-1] if told and told.cut.story_end else []
            wanted.append([Wanted(told, step) for step in steps if told and is_askable(step)])
        confirmed = iter(self._confirmer.confirm([each for own in wanted for each in own]))
        return [
            tuple(
                StepQuestion(expression=write_plain(step), value=step.value, question=found.worded.question)
                for (_, step, *_), found in zip(own, confirmed, strict=False)
                if found
            )
            for own in wanted
        ]


def _steps(told: Told, solution: Solution) -> list[Operation]:
    trees = solution.program.outputs if solution.program and not solution.program.equations else ()
    return list(dict.fromkeys(step for tree in trees for step in operations(told.bind(tree))))


def _repeats_the_lead_in(told: Told, new: Worded) -> bool:
    """原来做900条裙子的布，原来做900条裙子要用布多少米？ is clumsy, though it will do for a step."""
    lead_in = told.story.text[slice(*told.lead_in)] if told.lead_in else ""
    return bool(lead_in) and new.story.endswith(lead_in) and new.question[:2] == lead_in[:2]


def _untried(wanted: Iterable[Wanted], taken: set[Fraction]) -> list[Wanted]:
    """One for each value that isn't `taken`."""
    chosen: dict[Fraction, Wanted] = {}
    for each in wanted:
        if is_askable(each.value) and each.value.value not in taken:
            chosen.setdefault(each.value.value, each)
    return list(chosen.values())[:_MOST_TARGETS]
