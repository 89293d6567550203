"""Carrying an edit from one text to another that has the same words in it."""

import re
from difflib import SequenceMatcher

from solver.language.script import fold

_TOKEN = re.compile(r"[0-9]+(?:[./][0-9]+)?|.", re.DOTALL)
"""A number changes whole."""


def _changes(old: str, new: str) -> list[tuple[str, int, int, int, int]]:
    """As `SequenceMatcher.get_opcodes`, in characters."""
    ours, theirs = (list(_TOKEN.finditer(fold(text))) for text in (old, new))
    here, there = (
        [*(token.start() for token in each), len(text)] for each, text in ((ours, old), (theirs, new))
    )
    matcher = SequenceMatcher(None, [each[0] for each in ours], [each[0] for each in theirs], autojunk=False)
    return [(kind, here[a], here[b], there[c], there[d]) for kind, a, b, c, d in matcher.get_opcodes()]


def place_after(old: str, new: str, place: int) -> int | None:
    """Where the text before `place` ends once `old` has become `new`. None if the edit runs across it."""
    for kind, start, end, new_start, new_end in _changes(old, new):
        if place == end:
            return new_end
        if start <= place < end:
            return new_start + place - start if kind == "equal" else None
    return None


def span_in(other: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where `text[start:end]` stands in `other`."""
    for kind, here, stop, there, _ in _changes(text, other):
        if kind == "equal" and here <= start and end <= stop:
            return there + start - here, there + end - here
    # A table's cell has other neighbours in the sentence that the model reads.
    found = list(re.finditer(rf"(?<![0-9./]){re.escape(fold(text[start:end]))}(?![0-9./])", fold(other)))
    return found[0].span() if len(found) == 1 else None
