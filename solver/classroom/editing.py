"""Making an answer key from a sheet, and the teacher's changes to it. Each returns a new key."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import dropwhile
from typing import TYPE_CHECKING, Protocol

from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import SuanshuError
from solver.core.paper import Item, Paper, with_ids
from solver.core.problem import Quantity
from solver.core.program import Finish
from solver.core.solution import Solution
from solver.papers.sheets import split_problem
from solver.solving.assembly import Solved
from solver.solving.corrections import explain_correction
from solver.solving.explain import default_layout
from solver.solving.working.step_questions import StepLabel

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline


class Solving(Protocol):
    name: str

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]: ...


def make_key(
    pipeline: Solving,
    sheet: Paper,
    earlier: AnswerKey | None = None,
    on_progress: Callable[[int, int], None] = lambda *_: None,
) -> AnswerKey:
    """Solve a sheet. Where `earlier` had the same question, the teacher's work on it is kept."""
    questions = {item.uid: item for item in with_ids(sheet.items)}
    touched = [
        entry for entry in (earlier.entries if earlier else ()) if entry.is_touched or not entry.origins
    ]
    kept = [entry for entry in touched if all(origin in questions for origin in entry.origins)]
    removed = tuple(origin for origin in (earlier.removed if earlier else ()) if origin in questions)

    placed: dict[str, list[Entry]] = {origin: [] for origin in removed}
    for entry in kept:
        for origin in entry.origins:
            placed.setdefault(origin, [])
        if entry.origins:
            placed[entry.origins[0]].append(_relabelled(entry, questions[entry.origins[0]]))
    fresh = [origin for origin in questions if origin not in placed]
    for done, solved in enumerate(pipeline.solve([questions[origin] for origin in fresh])):
        placed[fresh[done]] = [Entry.of(solved, (fresh[done],))]
        on_progress(done + 1, len(fresh))

    same_sheet = earlier if earlier and _is_mostly_there(earlier, questions) else None
    added = [entry for entry in kept if same_sheet and not entry.origins]
    added_again = {entry.computed.question.text for entry in added}
    taken_out = [questions[origin].text for origin in removed if questions[origin].text not in added_again]
    return AnswerKey(
        model=pipeline.name,
        layout=same_sheet.layout if same_sheet else default_layout("".join(q.text for q in sheet.items)),
        title=sheet.title or (same_sheet.title if same_sheet else ""),
        entries=(*(entry for origin in questions for entry in placed[origin]), *added),
        removed=removed,
        set_aside=(*sheet.set_aside, *taken_out),
        notices=sheet.notices,
        shows_labels=earlier.shows_labels if earlier else True,
    )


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
) -> AnswerKey:
    """Take her working, answer and sentence. With None, go back to the computed answer, unreviewed."""
    entry = key.entries[index]
    question, problem = entry.computed.question, entry.computed.problem
    correction = (
        None
        if typed is None
        else explain_correction(
            question, problem, typed, answer=answer, sentence=sentence, finish=finish, computed=entry.computed
        )
    )
    changes = {"correction": correction, "typed": typed or "", "finish": finish, "accepted": False}
    changes |= {"typed_answer": answer, "typed_sentence": sentence}
    if _step_lines(correction or entry.computed) != _step_lines(entry.solution):
        changes |= {"labels": None, "labels_edited": False}
    return key.replacing(index, index + 1, entry.model_copy(update=changes))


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


def reread(pipeline: "Pipeline", key: AnswerKey, index: int, quantities: Sequence[Quantity]) -> AnswerKey:
    entry = key.entries[index]
    solved = pipeline.solve_with(entry.computed.question, quantities)
    return key.replacing(index, index + 1, _edited(entry, solved))


def rewrite(pipeline: "Pipeline", key: AnswerKey, index: int, text: str) -> AnswerKey:
    """Replace a question's text. An empty line in it starts a new question."""
    entry = key.entries[index]
    old, questions = entry.computed.question, _questions_in(text)
    last = questions[-1]
    questions[-1] = last.model_copy(
        update={
            "choices": last.choices or old.choices,
            "included_answer": last.included_answer or old.included_answer,
        }
    )
    labels = [
        f"{old.label}({n})" if old.label and len(questions) > 1 else old.label
        for n in range(1, len(questions) + 1)
    ]
    questions = [
        question.model_copy(update={"label": label, "id": old.id, "section": old.section})
        for question, label in zip(questions, labels, strict=True)
    ]
    entries = [_edited(entry, solved) for solved in pipeline.solve(questions)]
    return key.replacing(index, index + 1, *entries)


def join_with_next(pipeline: "Pipeline", key: AnswerKey, index: int, text: str) -> AnswerKey:
    """Make one question of `text`, which stands for this one, and the next. A shared stem appears once."""
    first, second = key.entries[index : index + 2]
    start, end = first.computed.question, second.computed.question
    sentences = re.findall(r"[^。！!]+[。！!]*", end.body)
    joined = text.strip() + "".join(dropwhile(lambda sentence: sentence in text, sentences))
    question = end.model_copy(
        update={
            "text": joined,
            "body": joined,
            "doubt": None,
            "label": start.label or end.label,
            "included_answer": end.included_answer or start.included_answer,
        }
    )
    origins = tuple(dict.fromkeys(first.origins + second.origins))
    solved, generated = next(pipeline.solve([question])), first.generated or second.generated
    return key.replacing(index, index + 2, Entry.of(solved, origins, edited=True, generated=generated))


def remove(key: AnswerKey, index: int) -> AnswerKey:
    """The question's text joins the lines set aside, from where it can be added again."""
    entry = key.entries[index]
    aside = (*key.set_aside, entry.computed.question.text)
    return key.replacing(index, index + 1).model_copy(
        update={"removed": key.removed + entry.origins, "set_aside": aside}
    )


def add(pipeline: "Pipeline", key: AnswerKey, text: str) -> AnswerKey:
    entries = [Entry.of(solved, edited=True) for solved in pipeline.solve(_questions_in(text))]
    aside = tuple(line for line in key.set_aside if line.strip() != text.strip())
    return key.replacing(len(key.entries), len(key.entries), *entries).model_copy(update={"set_aside": aside})


def _edited(entry: Entry, solved: Solved) -> Entry:
    return Entry.of(solved, entry.origins, edited=True, generated=entry.generated)


def _step_lines(solution: Solution) -> list[tuple[str, ...]]:
    return [working.steps for working in solution.workings.values()]


def _questions_in(text: str) -> list[Item]:
    if not text.strip():
        raise SuanshuError("input.empty")
    return [question for part in re.split(r"\n\s*\n", text.strip()) for question in split_problem(part)]


def _is_mostly_there(key: AnswerKey, origins: Container[str]) -> bool:
    known = {origin for entry in key.entries for origin in entry.origins} or set(key.removed)
    return bool(known) and 2 * sum(origin in origins for origin in known) >= len(known)


def _relabelled(entry: Entry, question: Item) -> Entry:
    """The entry under the label and section that its question has now. A split one keeps its `(2)`."""
    old = entry.computed.question
    part = re.search(r"\(\d+\)$", old.label or "") if entry.edited and question.label else None
    label = question.label
    if part and label and not label.endswith(")"):
        label += part[0]
    return entry.with_item(label=label, section=question.section, id=question.id)
