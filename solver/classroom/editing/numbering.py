"""Keeping a paper's numbers in a run as items come and go: 1, 2, 3(1), 3(2), 4."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.classroom.key import Entry

_LABEL = re.compile(r"(\D*)([0-9]{1,6})(?:\(([0-9]{1,3})\))?")


class _Label(NamedTuple):
    prefix: str
    number: int
    part: int | None

    def __str__(self) -> str:
        return f"{self.prefix}{self.number}" + (f"({self.part})" if self.part else "")


def parts_around(entries: Sequence[Entry], index: int) -> range:
    """The places of the entry and of the other parts of its problem."""
    start = stop = index
    while start and _are_parts(entries[start - 1], entries[start]):
        start -= 1
    while stop + 1 < len(entries) and _are_parts(entries[stop], entries[stop + 1]):
        stop += 1
    return range(start, stop + 1)


def replaced(entries: Sequence[Entry], index: int, new: Sequence[Entry]) -> list[Entry]:
    """Several in its place become parts of its problem. With none, the later numbers close the gap."""
    label, parts = _label(entries[index]), parts_around(entries, index)
    before, after = entries[: parts.start], entries[parts.stop :]
    problem = [*entries[parts.start : index], *new, *entries[index + 1 : parts.stop]]
    if label and not problem:
        after = _shifted(after, label, -1)
    elif len(new) != 1:
        problem = _as_parts(problem, label, entries[index].computed.question.label)
    return [*before, *problem, *after]


def inserted(entries: Sequence[Entry], index: int, new: Sequence[Entry]) -> list[Entry]:
    """`new` is one problem, which takes the number after that of the entry before `index`."""
    if not (last := _label(entries[index - 1]) if index else None):
        return [*entries[:index], *new, *entries[index:]]
    problem = _as_parts(new, last._replace(number=last.number + 1), None)
    return [*entries[:index], *problem, *_shifted(entries[index:], last, 1)]


def _label(entry: Entry) -> _Label | None:
    found = _LABEL.fullmatch(entry.computed.question.label or "")
    return found and _Label(found[1], int(found[2]), int(found[3]) if found[3] else None)


def _are_parts(first: Entry, second: Entry) -> bool:
    one, other = first.computed.question, second.computed.question
    if (one.section, one.id) != (other.section, other.id):
        return False
    earlier, later = _label(first), _label(second)
    if earlier and later:
        return bool(later.part and earlier[:2] == later[:2])
    return bool(one.stem) and other.text.startswith(one.stem)


def _as_parts(problem: Sequence[Entry], label: _Label | None, written: str | None) -> list[Entry]:
    name = str(label._replace(part=None)) if label else written
    return [
        entry.with_item(label=f"{name}({part})" if name and len(problem) > 1 else name)
        for part, entry in enumerate(problem, 1)
    ]


def _shifted(entries: Sequence[Entry], last: _Label, by: int) -> list[Entry]:
    """Those whose numbers run on from `last`, into later sections too."""
    shifted = list(entries)
    for place, entry in enumerate(entries):
        if not (label := _label(entry)):
            continue
        is_next_part = place and label.number == last.number and _are_parts(entries[place - 1], entry)
        if label.prefix != last.prefix or not (label.number == last.number + 1 or is_next_part):
            break
        shifted[place], last = entry.with_item(label=str(label._replace(number=label.number + by))), label
    return shifted
