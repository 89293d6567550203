"""Telling a rewording that leaves the answer alone from one that may not."""

from solver.core.paper import Item
from solver.core.patterns import regex
from solver.language.lexicon import PERSON
from solver.language.script import fold

_PERSON = regex(PERSON)
_PUNCTUATION = regex(r"[\s,。;、!?]|\.(?![0-9])")


def wording(item: Item) -> str:
    return " ".join([item.text, *(option.text for option in item.choices)])


def only_renames(before: str, after: str) -> bool:
    """Whether they differ in nothing but punctuation, and new names for the same people."""
    old, new = (_PUNCTUATION.sub("", fold(text)) for text in (before, after))
    if _PERSON.sub("#", old) != _PERSON.sub("#", new):
        return False
    names = set(zip(_PERSON.findall(old), _PERSON.findall(new), strict=True))
    earlier, later = {name for name, _ in names}, {name for _, name in names}
    # Two who swap places are not renamed.
    return len(names) == len(earlier) == len(later) and all(a == b or b not in earlier for a, b in names)
