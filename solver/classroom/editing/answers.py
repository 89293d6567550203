"""The teacher's review of an answer, and what becomes of it when the item changes."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from solver.classroom.editing.rewording import only_renames, wording
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import message
from solver.core.paper import Item
from solver.core.printer import write_plain
from solver.core.program import Finish
from solver.core.solution import Solution
from solver.language.answers import compare
from solver.language.reader import read_problem
from solver.language.script import fold
from solver.solving.corrections import explain_correction
from solver.solving.working.step_questions import StepLabel

_FIGURES_AND_SIGNS = re.compile(r"[0-9]+(?:\.[0-9]+)?|[-+×÷*/%<>≈]")


def accept(key: AnswerKey, index: int) -> AnswerKey:
    return key.replacing(index, index + 1, key.entries[index].model_copy(update={"accepted": True}))


def correct(
    key: AnswerKey,
    index: int,
    typed: str | None,
    finish: Finish = "auto",
    *,
    answer: str = "",
    sentence: str = "",
    keeps_working: bool = False,
) -> AnswerKey:
    """Take her working, answer and sentence. With None, go back to the computed answer, unreviewed.

    With `keeps_working` the computed working stays, if her answer is still the one that it comes to.
    """
    given = {"typed": typed or "", "typed_answer": answer, "typed_sentence": sentence, "finish": finish}
    entry = key.entries[index].model_copy(update=given | {"keeps_working": keeps_working, "accepted": False})
    return key.replacing(index, index + 1, _corrected(entry, None if typed is None else _explained(entry)))


def relabel(key: AnswerKey, index: int, questions: Sequence[str]) -> AnswerKey:
    """Set what each line of the working finds. An empty question leaves its line unlabelled."""
    entry = key.entries[index]
    unchanged = {(label.line, label.question): label for label in entry.labels or ()}
    labels = tuple(
        unchanged.get((line, question)) or StepLabel(line=line, question=question, source="teacher")
        for line, typed in enumerate(questions)
        if (question := " ".join(typed.split()))
    )
    changes = {"labels": labels, "labels_edited": True}
    relabelled = key.replacing(index, index + 1, entry.model_copy(update=changes))
    return relabelled.model_copy(update={"shows_labels": key.shows_labels or bool(labels)})


def numbers_in(item: Item) -> tuple[object, ...]:
    """What two wordings of one item have in common."""
    in_words = (each.value for each in read_problem(item.text).quantities if each.kind != "incidental")
    return (*_FIGURES_AND_SIGNS.findall(fold(wording(item))), *in_words)


def values_of(solution: Solution) -> list[tuple[str, str]]:
    return [(answer.plain, answer.unit) for answer in solution.answers]


def with_review(new: Entry, old: Entry) -> Entry:
    """`new` is `old` solved again. Her work on it stays while its numbers do.

    An answer that she gave or accepted is to check again, unless only names changed or ours bears it out.
    """
    before, after = old.computed, new.computed
    if before.source == "teacher" and before.program and not old.correction:  # a variant of her working
        typed = "\n".join(map(write_plain, before.program.outputs))
        old = old.model_copy(update={"correction": before, "typed": typed})
    new = new.model_copy(update={"own_label": old.own_label})
    if numbers_in(before.question) != numbers_in(after.question):
        return new
    is_same = values_of(before) == values_of(after)
    asks_the_same = only_renames(wording(before.question), wording(after.question))
    is_worked = after.source in ("rule", "model") and bool(after.answers)
    kept = ("typed", "typed_answer", "typed_sentence", "finish", "keeps_working")
    new = new.model_copy(update={name: getattr(old, name) for name in kept})
    doubts, is_borne_out = [], False
    if old.correction:
        hers = _explained(new)
        if not is_same and after.answers and not compare(after.answers, hers.written_answer, after.question):
            doubts.append(message("editor.answer_moved", answer=after.written_answer))
        if word := _word_that_went(old, after.question.text):
            doubts.append(message("editor.word_went", word=word))
        is_borne_out = is_worked and bool(compare(after.answers, hers.written_answer, after.question))
        was_in_doubt = old.needs_review and any(
            each.key.startswith("editor.") for each in old.solution.doubts
        )
        if not (doubts or is_borne_out) and (was_in_doubt or not asks_the_same):
            doubts.append(message("editor.question_changed"))
        if doubts:
            hers = hers.model_copy(update={"status": "check", "doubts": (*doubts, *hers.doubts)})
        new = new.model_copy(update={"correction": hers})
    names_the_gone = not old.correction and _word_that_went(old, after.question.text)
    stands = is_same and not doubts and not names_the_gone and (asks_the_same or is_borne_out)
    changes: dict[str, object] = {"accepted": old.accepted and stands}
    if old.labels_edited and _step_lines(new.solution) == _step_lines(old.solution):
        changes |= {"labels": old.labels, "labels_edited": True}
    return new.model_copy(update=changes)


def _explained(entry: Entry) -> Solution:
    ours = entry.computed
    hers = explain_correction(
        ours.question,
        ours.problem,
        entry.typed,
        answer=entry.typed_answer,
        sentence=entry.typed_sentence,
        finish=entry.finish,
        computed=ours,
    )
    if is_ours := bool(ours.answers) and hers.written_answer == ours.written_answer:
        hers = hers.model_copy(update={"answers": ours.answers})
    if not (entry.keeps_working and (is_ours or compare(ours.answers, hers.written_answer, ours.question))):
        return hers
    workings = {
        layout: working.model_copy(update={"sentence": hers.workings[layout].sentence})
        for layout, working in ours.workings.items()
    }
    return hers.model_copy(update={"program": ours.program, "steps": ours.steps, "workings": workings})


def _corrected(entry: Entry, correction: Solution | None) -> Entry:
    changes: dict[str, object] = {"correction": correction}
    if _step_lines(correction or entry.computed) != _step_lines(entry.solution):
        changes |= {"labels": None, "labels_edited": False}
    return entry.model_copy(update=changes)


def _step_lines(solution: Solution) -> list[tuple[str, ...]]:
    return [working.steps for working in solution.workings.values()]


def _word_that_went(old: Entry, text: str) -> str | None:
    """Two characters around a change, such as the 小明 that became 小华, which are in her answer too."""
    before = old.computed.question.text
    typed = " ".join([old.typed, old.typed_answer, old.typed_sentence, old.solution.written_answer])
    for kind, start, end, *_ in SequenceMatcher(None, before, text, autojunk=False).get_opcodes():
        pairs = (before[place : place + 2] for place in range(max(start - 1, 0), end) if kind != "equal")
        for pair in pairs:
            if len(pair) == 2 and pair.isalpha() and pair in typed and pair not in text:
                return pair
    return None
