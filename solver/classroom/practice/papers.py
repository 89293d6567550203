"""A key's problems with their parts, and a key with chosen questions added."""

import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix

from solver.classroom.files import sheet_language
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import translate
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN, PLURAL_COUNTS

_CLAUSES_WITH_A_NUMBER = regex(
    rf"(?>.*?[\d兩{PLURAL_COUNTS}]).*(?:[。！!：:\n，；;．]|[,.](?!\d))", re.DOTALL
)


def with_added(key: AnswerKey, chosen: Sequence[Sequence[Entry]]) -> AnswerKey:
    """Number the questions and put them at the end, but for those that the key has already.

    Each of `chosen` is a question, or several that share a stem.
    """
    entries, script = list(key.entries), sheet_language(key)
    has_sheet = any(entry.origins for entry in entries)
    section = translate("practice.section", script) if has_sheet else None
    numbered = (e.solution.question.label or "" for e in entries if e.solution.question.section == section)
    number = len({label.partition("(")[0] for label in numbered})
    present = {entry.solution.question.body for entry in entries}
    for parts in chosen:
        if present.issuperset(part.solution.question.body for part in parts):
            continue
        number += 1
        for place, part in enumerate(parts, 1):
            label = f"{number}({place})" if len(parts) > 1 else str(number)
            entries.append(
                part.with_item(label=label, section=section, id=None).model_copy(update={"origins": ()})
            )
            present.add(part.solution.question.body)
    return key.model_copy(update={"entries": tuple(entries)})


def sharing_a_stem(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """The entries in runs. Questions that open with the same facts must get the same new numbers."""
    run: list[Entry] = []
    for entry in entries:
        if run and not _share_a_stem(run[-1], entry):
            yield run
            run = []
        run.append(entry)
    if run:
        yield run


def _share_a_stem(first: Entry, second: Entry) -> bool:
    one, other = first.solution.question, second.solution.question
    opening = commonprefix([one.text, other.text])  # noqa: RUF071 (text, not paths)
    is_same_row = (one.id, one.section) == (other.id, other.section)
    return is_same_row and _CLAUSES_WITH_A_NUMBER.match(opening) is not None


def name_of(entry: Entry, position: int) -> str:
    """By which the teacher finds it on the sheet: 二(3)."""
    question = entry.solution.question
    section = re.match(rf"\s*([{ONE_TO_TEN}]+)[、.．]", question.section or "")
    label = str(question.id if question.id is not None else question.label or position)
    return f"{section[1]}({label})" if section else label
