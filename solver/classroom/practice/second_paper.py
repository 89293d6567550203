"""Paper B: a paper with new numbers throughout, which follows the corrections of the first."""

import re
from collections.abc import Callable, Mapping, Sequence

from solver.classroom.editing import Solving
from solver.classroom.files import sheet_language
from solver.classroom.key import AnswerKey, Entry, Followed, Renewal
from solver.classroom.practice.following import has_changed, in_doubt, note_of, reworked
from solver.classroom.practice.papers import name_of, sharing_a_stem
from solver.classroom.practice.variants import vary
from solver.core.messages import Message, SuanshuError, message, translate

Renewed = Sequence[Entry] | Message
"""A problem's variant, or why it has none."""
Renew = Callable[[Sequence[Entry]], Renewed]


def renewing(seed: int, pipeline: Solving | None = None) -> Renew:
    def renew(parts: Sequence[Entry]) -> Renewed:
        try:
            return vary(parts, 1, seed, pipeline)[0]
        except SuanshuError as error:
            return error.message

    return renew


def second_paper(key: AnswerKey, seed: int, renew: Renew | None = None, paper: str = "") -> AnswerKey:
    """An item that can't be varied keeps its numbers, and the key's notices say which and why.

    `paper` is the key's id in the library.
    """
    renew = renew or renewing(seed)
    pairs = [pair for parts in sharing_a_stem(key.entries) for pair in _renewed(parts, renew)]
    script = sheet_language(key)
    title = re.sub(r"[(（]?[AＡB]卷[)）]?", "", key.title or translate("exports.untitled", script)).strip()
    changes = {
        "title": translate("practice.second_title", script, title=title),
        "sections": tuple(section.model_copy(update={"span": None}) for section in key.sections),
        "renews": Renewal(paper=paper, seed=seed),
    }
    notes = {entry.uid: note for entry, note in pairs}
    return _with(key.emptied().model_copy(update=changes), [entry for entry, _ in pairs], notes)


def followed(first: AnswerKey, second: AnswerKey, renew: Renew) -> AnswerKey:
    """Paper B after the first paper's latest changes.

    It may have been printed, so an item keeps its numbers and her wording wherever the new working fits them.
    """
    own, notes = (
        {entry.uid: entry for entry in second.entries},
        dict(second.renews.items if second.renews else {}),
    )
    for problem in sharing_a_stem(first.entries):
        parts = [part for part in problem if part.uid in own and part.uid in notes]
        if not any(has_changed(part, notes[part.uid]) for part in parts):
            continue
        olds = [own[part.uid] for part in parts]
        kept = [_kept(part, old, notes[part.uid]) for part, old in zip(parts, olds, strict=True)]
        if all(kept) or any(old.edited or (old.generated and old.correction) for old in olds):
            pairs = [
                (entry or in_doubt(old), note_of(part))
                for part, old, entry in zip(parts, olds, kept, strict=True)
            ]
        else:
            pairs = _renewed(parts, renew)
        for old, (entry, note) in zip(olds, pairs, strict=True):
            item = old.computed.question
            own[old.uid], notes[old.uid] = entry.with_item(label=item.label, section=item.section), note
    is_unchanged = second.renews is None or notes == second.renews.items
    return second if is_unchanged else _with(second, list(own.values()), notes)


def _kept(part: Entry, entry: Entry, note: Followed) -> Entry | None:
    if not has_changed(part, note):
        return entry
    is_same_item = entry.generated == "variant" and note_of(part).item == note.item
    return reworked(part, entry) if is_same_item or entry.edited else None


def _renewed(parts: Sequence[Entry], renew: Renew) -> list[tuple[Entry, Followed]]:
    is_unchecked = any(part.needs_review and part.solution.answers for part in parts)
    renewed = message("practice.check_first") if is_unchecked else renew(parts)
    reason, entries = (renewed, parts) if isinstance(renewed, Message) else (None, renewed)
    # Origins of its own keep it from being taken for the first paper when that is solved again.
    own = [
        {"origins": (f"B/{part.uid}",), "edited": False, "generated": None if reason else "variant"}
        for part in parts
    ]
    return [
        (entry.with_item(span=None).model_copy(update=changes), note_of(part, reason))
        for part, entry, changes in zip(parts, entries, own, strict=True)
    ]


def _with(key: AnswerKey, entries: Sequence[Entry], notes: Mapping[str, Followed]) -> AnswerKey:
    unvaried: dict[str, tuple[Message, list[str]]] = {}
    for position, entry in enumerate(entries, 1):
        if (note := notes.get(entry.uid)) and (reason := note.why_unvaried):
            unvaried.setdefault(reason.key, (reason, []))[1].append(name_of(entry, position))
    notices = (
        message("practice.unvaried", labels=", ".join(own), reason=why) for why, own in unvaried.values()
    )
    renews = key.renews and key.renews.model_copy(update={"items": dict(notes)})
    return key.model_copy(update={"entries": tuple(entries), "notices": tuple(notices), "renews": renews})
