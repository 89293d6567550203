"""Asking the question writer what each step of a key finds."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.new_questions.records import StepQuestion
from solver.classroom.new_questions.stories import cut_question
from solver.core.patterns import regex
from solver.core.printer import write_plain
from solver.language.script import fold
from solver.solving.assembly import outcomes_of
from solver.solving.story.text import Story
from solver.solving.working.lines import first_lines
from solver.solving.working.step_questions import StepLabel

if TYPE_CHECKING:
    from solver.classroom.new_questions.asker import Asker

_ENTRIES_AT_ONCE = 32
_ANSWER_BRACKETS = regex(r"(?<=[?？]) ?[(（] ?[)）]$")


def unlabelled(key: AnswerKey) -> list[int]:
    """The entries of several steps that the writer has yet to see."""
    return [index for index, entry in enumerate(key.entries) if _awaits_labels(entry)]


def label_entries(asker: "Asker", entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """The entries, with labels for those that await them."""
    found = iter(asker.label_steps([entry.solution for entry in entries if _awaits_labels(entry)]))
    return tuple(
        entry.model_copy(update={"labels": _place(entry, next(found))}) if _awaits_labels(entry) else entry
        for entry in entries
    )


def with_labels(key: AnswerKey, labelled: Sequence[Entry]) -> AnswerKey:
    """Take over the labels that still fit: the teacher may have changed the key while they were written."""
    found = {_working_of(entry): entry.labels for entry in labelled}
    entries = tuple(
        entry.model_copy(update={"labels": found[_working_of(entry)]})
        if entry.labels is None and _working_of(entry) in found
        else entry
        for entry in key.entries
    )
    return key.model_copy(update={"entries": entries})


def label_key(
    asker: "Asker", key: AnswerKey, on_progress: Callable[[int], None] = lambda _: None
) -> AnswerKey:
    """`on_progress` is given the number of entries done."""
    entries: list[Entry] = []
    for start in range(0, len(key.entries), _ENTRIES_AT_ONCE):
        entries += label_entries(asker, key.entries[start : start + _ENTRIES_AT_ONCE])
        on_progress(len(entries))
    return key.model_copy(update={"entries": tuple(entries)})


def _awaits_labels(entry: Entry) -> bool:
    steps = sum(step.operator is not None and step.kind != "rounding" for step in entry.solution.steps)
    return entry.labels is None and entry.solution.problem is not None and steps > 1


def _working_of(entry: Entry) -> tuple[object, ...]:
    solution = entry.solution
    return solution.question.body, *(working.steps for working in solution.workings.values())


def _place(entry: Entry, questions: Sequence[StepQuestion]) -> tuple[StepLabel, ...]:
    """Each question at the line where its step starts, and the problem's own at the last step."""
    solution = entry.solution
    outcomes = outcomes_of(solution, Story(solution.problem)) if solution.problem and questions else []
    if not outcomes:
        return ()
    # These lines carry no units, which the teacher's own reading of the numbers may have changed.
    lines = solution.workings["taiwan"].steps
    if len(lines) != len(solution.workings["mainland"].steps):
        return ()
    places = {
        step: lines.index(line)
        for outcome in outcomes
        for step, line in first_lines(outcome, "taiwan").items()
        if line in lines
    }
    by_expression = {write_plain(step): place for step, place in places.items()}
    counts = Counter(step.value for step in places)
    by_value = {step.value: place for step, place in places.items() if counts[step.value] == 1}
    own = _ANSWER_BRACKETS.sub("", " ".join(cut_question(solution.question.body)[1].split()))
    # The same words can't ask for two values. Each may have been confirmed on a different part of the story.
    wordings = Counter(map(fold, [own, *(each.question for each in questions)]))
    labels = {
        line: StepLabel(line=line, question=each.question, source="writer")
        for each in questions
        if wordings[fold(each.question)] == 1
        and (line := by_expression.get(each.expression, by_value.get(each.value))) is not None
    }
    last = by_expression.get(write_plain(outcomes[0].expression)) if len(outcomes) == 1 else None
    if last is not None and own:
        labels[last] = StepLabel(line=last, question=own, source="problem")
    return tuple(labels[line] for line in sorted(labels))
