"""Finding words for targets: a question is kept if it is true to the story, and the solver agrees."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from solver.classroom.new_questions.reading import Reading
from solver.classroom.new_questions.sense import reads_true
from solver.classroom.new_questions.spelling import spell
from solver.classroom.new_questions.stories import Told, quantities_in
from solver.classroom.new_questions.targets import Target
from solver.core.expression import Expression, operations
from solver.core.solution import Solution
from solver.language.script import fold, in_script
from solver.models.trace import Trace
from solver.models.writer.checkpoint import load_writer, write_questions
from solver.models.writer.passage import Passage
from solver.models.writer.search import Draft
from solver.papers.sheets import split_problem
from solver.solving.pipeline import Pipeline

_DRAFTS_TRIED = 2
_LEAST_PROBABILITY, _LEAST_WHERE_UNDERSTOOD = 0.12, 0.06


class Wanted(NamedTuple):
    told: Told
    value: Expression
    may_cut: bool = False
    """Whether a shorter story may be tried."""
    is_a_step: bool = True
    """A step of a solution is worth asking for even where the story's reading doesn't explain it."""


class _Task(NamedTuple):
    reading: Reading
    value: Expression
    targets: list[Target]
    """A question has to suit one of them."""
    story_end: int


class Worded(NamedTuple):
    story: str
    question: str
    draft: Draft | None
    """None for a plain question, put together from the story's words."""


class Confirmed(NamedTuple):
    worded: Worded
    solution: Solution
    solving: Trace | None


class Confirmer:
    def __init__(self, pipeline: Pipeline, writer: str | Path) -> None:
        self._pipeline, self._network = pipeline, load_writer(writer)

    def confirm(self, wanted: Sequence[Wanted]) -> list[Confirmed | None]:
        """For each value, the best question that passes: the writer's before a plain one."""
        ends = [told.story_ends(value)[: 1 + may_cut] for told, value, may_cut, _ in wanted]
        confirmed: list[Confirmed | None] = [None] * len(wanted)
        for attempt in range(max(map(len, ends), default=0)):
            waiting = [index for index, found in enumerate(confirmed) if not found and ends[index][attempt:]]
            tasks = {index: task for index in waiting if (task := _task(wanted[index], ends[index][attempt]))}
            for index, found in zip(tasks, self._write(list(tasks.values())), strict=True):
                confirmed[index] = found
        return confirmed

    def _write(self, tasks: Sequence[_Task]) -> list[Confirmed | None]:
        passages = [
            Passage.for_target(reading.told.problem, end, value, reading.told.words)
            for reading, value, _, end in tasks
        ]
        written = write_questions(self._network, passages)
        tries = [list(_wordings(*each)) for each in zip(tasks, passages, written, strict=True)]
        confirmed: list[Confirmed | None] = [None] * len(tasks)
        for attempt in range(max(map(len, tries), default=0)):
            waiting = [index for index, found in enumerate(confirmed) if not found and tries[index][attempt:]]
            tried = self._solve([(tasks[index], tries[index][attempt]) for index in waiting])
            for index, found in zip(waiting, tried, strict=True):
                confirmed[index] = found
        return confirmed

    def _solve(self, tried: Sequence[tuple[_Task, Worded]]) -> list[Confirmed | None]:
        # As `suanshu solve` would take the text, so that a teacher who pastes it gets the same answer.
        items = [
            in_script(split_problem(each.story + each.question), task.reading.told.story.script)
            for task, each in tried
        ]
        solved = self._pipeline.solve([parts[0] for parts in items])
        return [
            Confirmed(worded, solution, trace) if len(parts) == 1 and _finds(solution, task.value) else None
            for (task, worded), parts, (solution, trace) in zip(tried, items, solved, strict=True)
        ]


def _task(wanted: Wanted, story_end: int) -> _Task | None:
    reading = Reading.of(wanted.told, story_end)
    targets = [*filter(None, [reading.target_for(wanted.value)]), *[Target(wanted.value)] * wanted.is_a_step]
    return _Task(reading, wanted.value, targets, story_end) if targets else None


def _wordings(task: _Task, passage: Passage, drafts: Sequence[Draft]) -> Iterator[Worded]:
    reading, value, targets, end = task
    told, story = reading.told, reading.told.story_up_to(end)
    # A question about the whole story has many wordings, which share its probability.
    is_whole = len(operations(value)) > 1 and len(quantities_in(value)) == len(told.amounts())

    def is_true(draft: Draft, target: Target) -> bool:
        least = _LEAST_WHERE_UNDERSTOOD if is_whole or target.is_understood else _LEAST_PROBABILITY
        return draft.probability >= least and reads_true(draft.words, target, reading, fold(story))

    for draft in [each for each in drafts if any(is_true(each, target) for target in targets)][
        :_DRAFTS_TRIED
    ]:
        yield Worded(story, spell(draft.words, passage, told.story), draft)
    for words in targets[0].wordings:
        if targets[0].allows("".join(words)):
            yield Worded(story, spell(words, passage, told.story), None)


def _finds(solution: Solution, value: Expression) -> bool:
    return solution.status == "confident" and [answer.value for answer in solution.answers] == [value.value]
