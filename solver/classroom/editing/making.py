"""Solving a paper into a key, again if need be, and the teacher's changes to the paper as a whole."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Protocol

from solver.classroom.editing.answers import numbers_in, with_review
from solver.classroom.editing.numbering import inserted, replaced
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import Language
from solver.core.paper import Item, Paper
from solver.language.reader import read_problem
from solver.language.script import in_script, script_of
from solver.solving.assembly import Solved
from solver.solving.explain import unsolved

_LEAST_LIKENESS = 0.7
"""Of two texts with the same numbers, for one to be the other reworded."""


class Solving(Protocol):
    name: str

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]: ...


def make_key(
    pipeline: Solving,
    sheet: Paper,
    earlier: AnswerKey | None = None,
    on_progress: Callable[[int, int], None] = lambda *_: None,
    script: Language | None = None,
) -> AnswerKey:
    """Solve a paper. Where `earlier` had the same item, the teacher's work on it is kept.

    `script` is for a paper that reads alike in both.
    """
    words = "".join([sheet.title, *(item.text + (item.section or "") for item in sheet.items)])
    script = script_of(words) or (None if script == "en" else script)
    items = {item.uid: item for item in in_script(sheet.items, script)}
    reworded = _reworded(earlier, items) if earlier else {}
    same = earlier if earlier and _share_there(earlier, items, reworded) >= 1 / 2 else None
    if same and same.own_grade:
        items = {uid: item.model_copy(update={"grade": same.own_grade}) for uid, item in items.items()}
    touched = [each for each in (earlier.entries if earlier else ()) if each.is_touched or not each.origins]
    kept = [entry for entry in touched if all(origin in items for origin in entry.origins)]
    removed = tuple(origin for origin in (earlier.removed if earlier else ()) if origin in items)

    placed: dict[str, list[Entry]] = {origin: [] for origin in removed}
    for entry in kept:
        for origin in entry.origins:
            placed.setdefault(origin, [])
        if entry.origins:
            placed[entry.origins[0]].append(_moved(entry, items[entry.origins[0]]))
    fresh = [origin for origin in items if origin not in placed]
    for done, solved in enumerate(pipeline.solve([items[origin] for origin in fresh])):
        entry, old = Entry.of(solved, (fresh[done],)), reworded.get(fresh[done])
        placed[fresh[done]] = [with_review(entry, old) if old else entry]
        on_progress(done + 1, len(fresh))

    added = [entry for entry in kept if same and not entry.origins]
    added_again = {entry.computed.question.text for entry in added}
    taken_out = [items[origin].text for origin in removed if items[origin].text not in added_again]
    key = AnswerKey(
        model=pipeline.name,
        layout=same.layout if same else "taiwan" if script == "zh-Hant" else "mainland",
        script=script,
        title=sheet.title or (same.title if same else ""),
        grade=(same and same.own_grade) or sheet.grade,
        own_grade=same.own_grade if same else None,
        source=sheet.source,
        sections=sheet.sections,
        entries=tuple(_in_order(items, placed)),
        removed=removed,
        set_aside=(*sheet.set_aside, *taken_out),
        notices=sheet.notices,
        shows_labels=earlier.shows_labels if earlier else True,
    )
    if same:
        key = set_headings(key, key.title if same.own_title is None else same.own_title, same.own_headings)
    return key.replacing(0, len(key.entries), *_with_own_labels(_with_added(key.entries, added)))


def continues(earlier: AnswerKey, sheet: Paper) -> bool:
    """Whether the sheet is the same paper after an edit, and not another that shares some of its items."""
    items = {item.uid: item for item in sheet.items}
    reworded = _reworded(earlier, items)
    there = {*items, *(origin for entry in reworded.values() for origin in entry.origins)}
    loses_work = any(entry.is_touched and not there.issuperset(entry.origins) for entry in earlier.entries)
    is_retitled = earlier.own_title is None and earlier.title and sheet.title not in ("", earlier.title)
    least = 1 if is_retitled else 3 / 4 if loses_work else 1 / 2
    return _share_there(earlier, items, reworded) >= least


def set_headings(key: AnswerKey, title: str, headings: Mapping[str, str] = {}) -> AnswerKey:
    """`headings` has her words for any of the sections, by their present names."""
    title = " ".join(title.split())
    present = {entry.computed.question.section for entry in key.entries}
    tidied = {old: " ".join(new.split()) for old, new in headings.items() if old in present}
    names = {old: new for old, new in tidied.items() if new and new != old}
    own = {first: names.get(last, last) for first, last in key.own_headings.items()}
    own |= {old: new for old, new in names.items() if old not in key.own_headings.values()}
    entries = tuple(
        entry.with_item(section=names[name]) if (name := entry.computed.question.section) in names else entry
        for entry in key.entries
    )
    sections = tuple(
        each.model_copy(update={"name": names[each.name]}) if each.name in names else each
        for each in key.sections
    )
    changes = {"entries": entries, "sections": sections, "own_headings": own, "title": title}
    return key.model_copy(update=changes | ({"own_title": title} if title != key.title else {}))


def set_grade(pipeline: Solving, key: AnswerKey, grade: int | None) -> AnswerKey:
    """Solve each item as that grade would. Her corrections stay."""
    entries = [entry.with_item(grade=grade) for entry in key.entries]
    places = [place for place, entry in enumerate(entries) if _can_be_solved_again(entry)]
    for place, solved in zip(
        places, pipeline.solve([entries[n].computed.question for n in places]), strict=True
    ):
        old = entries[place]
        if solved.solution != old.computed:
            entries[place] = with_review(Entry.of(solved, old.origins, old.edited), old)
    return key.model_copy(update={"entries": tuple(entries), "grade": grade, "own_grade": grade})


def _can_be_solved_again(entry: Entry) -> bool:
    """Not a generated item, whose answer came with it, nor one whose numbers she has read for us."""
    problem = entry.computed.problem
    is_reread = entry.edited and problem and problem.quantities != read_problem(problem.text).quantities
    return not (entry.generated or is_reread)


def _reworded(earlier: AnswerKey, items: Mapping[str, Item]) -> dict[str, Entry]:
    """For a new item, the entry that it rewords, if she had reviewed that."""
    known = {origin for entry in earlier.entries for origin in entry.origins}
    gone = [
        entry
        for entry in earlier.entries
        if entry.is_touched and not entry.edited and len(entry.origins) == 1 and entry.origins[0] not in items
    ]
    new = {uid: numbers_in(item) for uid, item in items.items() if gone and uid not in known}
    found: dict[str, Entry] = {}
    for entry in gone:
        old = entry.computed.question
        numbers = numbers_in(old)
        likeness = {
            uid: SequenceMatcher(None, old.text, items[uid].text).ratio()
            for uid in new
            if new[uid] == numbers and uid not in found
        }
        if max(likeness.values(), default=0) >= _LEAST_LIKENESS:
            found[max(likeness, key=likeness.__getitem__)] = entry
    return found


def _share_there(key: AnswerKey, items: Mapping[str, Item], reworded: Mapping[str, Entry]) -> float:
    known = {origin for entry in key.entries for origin in entry.origins} or set(key.removed)
    return (sum(origin in items for origin in known) + len(reworded)) / len(known) if known else 0


def _moved(entry: Entry, item: Item) -> Entry:
    """The entry where its item now stands in the paper."""
    return entry.with_item(
        **{name: getattr(item, name) for name in ("label", "section", "id", "span", "blanks")}
    )


def _in_order(items: Mapping[str, Item], placed: Mapping[str, list[Entry]]) -> list[Entry]:
    """Numbered as they would be after taking out or splitting each item again."""
    entries = [
        placed[origin][0] if placed[origin] else Entry(computed=unsolved(item, ()))
        for origin, item in items.items()
    ]
    for index, origin in reversed(list(enumerate(items))):
        if len(placed[origin]) != 1:
            entries = replaced(entries, index, placed[origin])
    return entries


def end_of(section: str | None, entries: Sequence[Entry]) -> int | None:
    places = [place for place, entry in enumerate(entries, 1) if entry.computed.question.section == section]
    return max(places, default=None)


def _with_added(own: Sequence[Entry], added: Sequence[Entry]) -> list[Entry]:
    """What was added to one of the paper's sections goes to its end. A section that was added goes last."""
    entries = list(own)
    for entry in added:
        section = entry.computed.question.section
        if end_of(section, own) and (end := end_of(section, entries)):
            entries = inserted(entries, end, [entry])
        else:
            entries.append(entry)
    return entries


def _with_own_labels(entries: Sequence[Entry]) -> list[Entry]:
    return [
        each if each.own_label is None else each.with_item(label=each.own_label or None) for each in entries
    ]
