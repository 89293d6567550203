"""The teacher's changes to what an item asks, and to which items there are."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import TYPE_CHECKING

from solver.classroom.editing.answers import numbers_in, values_of, with_review
from solver.classroom.editing.making import Solving, end_of
from solver.classroom.editing.numbering import inserted, parts_around, replaced
from solver.classroom.editing.patching import place_after
from solver.classroom.editing.retyped import written_in
from solver.classroom.editing.rewording import only_renames, wording
from solver.classroom.key import AnswerKey, Entry
from solver.core.limits import LONGEST_PROBLEM
from solver.core.messages import SuanshuError
from solver.core.paper import Item, ItemType, Method
from solver.core.problem import Quantity
from solver.language.sentences import shared_clauses
from solver.papers.sheets import split_problem
from solver.solving.assembly import Solved

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline


def reread(pipeline: "Pipeline", key: AnswerKey, index: int, quantities: Sequence[Quantity]) -> AnswerKey:
    """Solve with her numbers. A changed value or unit is changed in the item's text too."""
    entry = key.entries[index]
    old, problem = entry.computed.question, entry.computed.problem
    item, quantities = written_in(old, problem.quantities if problem else (), quantities)
    if item.text != old.text:
        item = item.model_copy(update={"included_answer": None, "stem": _stem_after(old, item.text)})
    new = Entry.of(pipeline.solve_with(item, quantities), entry.origins, True, entry.generated)
    new = new.model_copy(update={"own_label": entry.own_label})
    return _with_stem_of(pipeline, key, index, item.text).replacing(index, index + 1, new)


def rewrite(
    pipeline: Solving, key: AnswerKey, index: int, text: str, *, with_options: bool = False
) -> AnswerKey:
    """Replace an item's text, and its stem in the parts that share it. An empty line starts a new item.

    `with_options` says that `text` holds whatever options the item is to have.
    """
    entry = key.entries[index]
    if with_options and entry.computed.question.choices and not _problems_in(text, None)[-1][-1].choices:
        entry = entry.with_item(choices=(), included_answer=None)
        entry = entry.model_copy(update={"accepted": False})
    new = _rewritten(pipeline, entry, text)
    key = _with_stem_of(pipeline, key, index, new[0].computed.question.text)
    return _with_entries(key, replaced(key.entries, index, new))


def join_with_next(pipeline: Solving, key: AnswerKey, index: int, text: str) -> AnswerKey:
    """Make one question of `text`, which stands for this one, and the next. A shared stem appears once."""
    first, second = key.entries[index : index + 2]
    start, end = first.computed.question, second.computed.question
    if len(typed := split_problem(text)) == 1 and typed[0].included_answer:
        text = typed[0].text
    sentences = re.findall(r"[^。！!]+[。！!]*", end.text)
    joined = text.strip() + "".join(dropwhile(lambda sentence: sentence in text, sentences))
    read = split_problem(joined)
    question = start.model_copy(
        update={
            "text": joined,
            "body": _with_instructions(end, read[0].body if len(read) == 1 else joined),
            "doubt": None,
            "other_reading": None,
            "label": start.label or end.label,
            "choices": end.choices or start.choices,
            "included_answer": end.included_answer or start.included_answer,
            "span": start.span and end.span and (start.span[0], end.span[1]),
            "blanks": start.blanks + end.blanks,
        }
    )
    origins = tuple(dict.fromkeys(first.origins + second.origins))
    solved, generated = next(pipeline.solve([question])), first.generated or second.generated
    both = Entry.of(solved, origins, edited=True, generated=generated)
    if not start.label:
        return key.replacing(index, index + 2, both)
    return _with_entries(key, replaced(key.replacing(index, index + 1, both).entries, index + 1, []))


def remove(key: AnswerKey, index: int) -> AnswerKey:
    """The item's text joins the lines set aside, from where it can be added again."""
    entry = key.entries[index]
    aside = (*key.set_aside, entry.computed.question.text)
    return _with_entries(key, replaced(key.entries, index, [])).model_copy(
        update={"removed": key.removed + entry.origins, "set_aside": aside}
    )


def add(pipeline: Solving, key: AnswerKey, text: str, section: str | None = None) -> AnswerKey:
    """At the end of the section, or else of the paper, under the next number."""
    entries = list(key.entries)
    place = end_of(section, entries) if section else None
    place = place or len(entries)
    neighbour = entries[place - 1].computed.question if entries else Item(text="", body="")
    shared = {name: getattr(neighbour, name) for name in ("section", "type", "instructions", "script")}
    shared |= {"grade": key.grade, "uid": "", "span": None, "blanks": ()}
    for problem in _problems_in(text, neighbour.type):
        items = [item.model_copy(update=shared | {"methods": _methods(neighbour, item)}) for item in problem]
        entries = inserted(entries, place, [Entry.of(each, edited=True) for each in pipeline.solve(items)])
        place += len(items)
    aside = tuple(line for line in key.set_aside if line.strip() != text.strip())
    return _with_entries(key, entries).model_copy(update={"set_aside": aside})


def renumber(key: AnswerKey, index: int, label: str) -> AnswerKey:
    entry, label = key.entries[index], label.strip()
    if label == (entry.computed.question.label or ""):
        return key
    own = entry.with_item(label=label or None).model_copy(update={"own_label": label})
    return key.replacing(index, index + 1, own)


def _with_entries(key: AnswerKey, entries: Sequence[Entry]) -> AnswerKey:
    return key.replacing(0, len(key.entries), *entries)


def _problems_in(text: str, kind: ItemType | None) -> list[tuple[Item, ...]]:
    if not text.strip():
        raise SuanshuError("input.empty")
    if len(text) > LONGEST_PROBLEM:
        raise SuanshuError("input.too_long", count=f"{len(text):,}", limit=f"{LONGEST_PROBLEM:,}")
    return [split_problem(part, kind) for part in re.split(r"\n\s*\n", text.strip())]


def _rewritten(pipeline: Solving, entry: Entry, text: str) -> list[Entry]:
    old = entry.computed.question
    read = [item for problem in _problems_in(text, old.type) for item in problem]
    items = [_in_place_of(old, item, is_last=item is read[-1]) for item in read]
    solved = list(pipeline.solve(items))
    if old.included_answer and not read[-1].included_answer and _has_moved(entry, solved[-1]):
        solved[-1] = next(pipeline.solve([items[-1].model_copy(update={"included_answer": None})]))
    entries = [Entry.of(each, entry.origins, edited=True, generated=entry.generated) for each in solved]
    return [with_review(entries[0], entry)] if len(entries) == 1 else entries


def _in_place_of(old: Item, read: Item, is_last: bool) -> Item:
    """What her text says, with all that the old item had from its paper."""
    changes = {
        "text": read.text,
        "body": _with_instructions(old, read.body),
        "stem": _stem_after(old, read.text) or read.stem,
        "choices": read.choices or old.choices * is_last,
        "included_answer": read.included_answer or (old.included_answer if is_last else None),
        "methods": _methods(old, read),
    }
    return old.model_copy(
        update=changes | {name: getattr(read, name) for name in ("fault", "doubt", "other_reading")}
    )


def _methods(old: Item, read: Item) -> tuple[Method, ...]:
    """Those that the headings ask of `old`, and those in the words of `read`."""
    in_its_words = split_problem(old.text)[-1].methods
    return tuple(dict.fromkeys((*(each for each in old.methods if each not in in_its_words), *read.methods)))


def _has_moved(entry: Entry, solved: Solved) -> bool:
    """Whether the sheet's own answer may be to another question than this one."""
    before, after = entry.computed, solved.solution
    if after.source == "sheet":  # Nothing but her words says that it still holds.
        text, answer = after.question.text, after.written_answer
        names_the_gone = answer in before.question.text and answer not in text
        return names_the_gone or not only_renames(wording(before.question), wording(after.question))
    return values_of(before) != values_of(after) or numbers_in(before.question) != numbers_in(after.question)


def _with_instructions(old: Item, body: str) -> str:
    """A heading's （得数保留一位小数） is in the body alone."""
    _, found, rest = old.body.partition(split_problem(old.text)[-1].body or old.body or " ")
    return body + rest if found and rest not in body else body


def _stem_after(old: Item, text: str) -> str:
    return text[: place_after(old.text, text, len(old.stem)) or 0] if old.stem else ""


def _with_stem_of(pipeline: Solving, key: AnswerKey, index: int, text: str) -> AnswerKey:
    """The other parts of the problem, once this one's text has become `text`."""
    old = key.entries[index].computed.question
    for place in parts_around(key.entries, index):
        part = key.entries[place].computed.question
        shared = shared_clauses([old.stem or old.text, part.text])
        end = place_after(old.text, text, len(shared)) if shared and place != index else None
        if shared and end and text[:end] != shared:
            new = _rewritten(pipeline, key.entries[place], text[:end] + part.text[len(shared) :])
            key = key.replacing(place, place + 1, new[-1])
    return key
