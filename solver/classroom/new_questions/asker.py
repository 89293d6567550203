"""More questions about a story, and a question for each step of a solution."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from pathlib import Path

from solver.classroom.new_questions.confirming import Confirmed, Confirmer, Wanted
from solver.classroom.new_questions.records import NewQuestion, StepQuestion
from solver.classroom.new_questions.shapes import shape_targets
from solver.classroom.new_questions.stories import Told
from solver.classroom.new_questions.targets import combinations, is_askable
from solver.core.expression import Expression, Operation, operations
from solver.core.printer import write_plain
from solver.core.solution import Solution
from solver.models.shipped import DEFAULT_WRITER
from solver.papers.sheets import split_problem
from solver.solving.pipeline import Pipeline

_TARGETS_A_ROUND = 12
_ROUNDS = 2
_MOST_AMOUNTS = 10


class Asker:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, pipeline: Pipeline, writer: str | Path = DEFAULT_WRITER) -> None:
        self._pipeline, self._confirmer, self._writer = pipeline, Confirmer(pipeline, writer), str(writer)

    def more_questions(self, text: str, limit: int = 8) -> list[NewQuestion]:
        """Easy to hard, each with an answer of its own. Raises SuanshuError for text that can't be read."""
        questions = split_problem(text)
        told = Told(self._pipeline.read(questions[0].body))
        solutions = [solution for solution, _ in self._pipeline.solve(questions)] if told.has_question else []
        taken = {
            each.value
            for solution in solutions
            for each in solution.answers
            if isinstance(each.value, Fraction)
        }
        steps = _steps(told, solutions[0]) if solutions else []

        known: list[Expression] = [*told.amounts()[:_MOST_AMOUNTS]]
        true_steps = steps if solutions and solutions[0].status == "confident" else []
        known += true_steps[-1:]
        found: dict[str, tuple[Expression, Confirmed]] = {}
        for _ in range(_ROUNDS):
            targets = _untried([*steps[:-1], *shape_targets(told), *combinations(told, known)], taken)
            confirmed = self._confirmer.confirm([Wanted(told, each, each in true_steps) for each in targets])
            for target, each in zip(targets, confirmed, strict=True):
                if each is None or _repeats_the_lead_in(told, each):
                    continue
                if found.setdefault(each.question, (target, each))[0] is target:
                    known.append(target)
        chosen = sorted(islice(found.values(), limit), key=lambda pair: len(pair[1].solution.steps))
        return [
            NewQuestion(
                story=each.story,
                question=each.question,
                target=write_plain(target),
                solution=each.solution,
                trace=each.draft.trace(self._writer),
                solving=each.solving,
            )
            for target, each in chosen
        ]

    def label_steps(self, solutions: Sequence[Solution]) -> list[tuple[StepQuestion, ...]]:
        """For each solution, the steps before its last that got a question."""
        wanted = []
        for solution in solutions:
            told = Told(solution.problem) if solution.problem else None
            steps = _steps(told, solution)[:-1] if told and told.cut.story_end else []
            wanted.append([Wanted(told, step) for step in steps if told and is_askable(step)])
        confirmed = iter(self._confirmer.confirm([each for own in wanted for each in own]))
        return [
            tuple(
                StepQuestion(expression=write_plain(step), value=step.value, question=found.question)
                for (_, step, _), found in zip(own, confirmed, strict=False)
                if found
            )
            for own in wanted
        ]


def _steps(told: Told, solution: Solution) -> list[Operation]:
    trees = solution.program.outputs if solution.program and not solution.program.equations else ()
    return list(dict.fromkeys(step for tree in trees for step in operations(told.bind(tree))))


def _repeats_the_lead_in(told: Told, new: Confirmed) -> bool:
    """原来做900条裙子的布，原来做900条裙子要用布多少米？ is clumsy, though it will do for a step."""
    lead_in = told.story.text[slice(*told.lead_in)] if told.lead_in else ""
    return bool(lead_in) and new.story.endswith(lead_in) and new.question[:2] == lead_in[:2]


def _untried(targets: Iterable[Expression], taken: set[Fraction]) -> list[Expression]:
    """A round's targets. Their values join `taken`."""
    chosen: list[Expression] = []
    for target in targets:
        if len(chosen) < _TARGETS_A_ROUND and is_askable(target) and target.value not in taken:
            taken.add(target.value)
            chosen.append(target)
    return chosen
