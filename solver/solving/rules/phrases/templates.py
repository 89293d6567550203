"""A template of the grammar as a row of pieces, and where its words can stand in a text."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from solver.core.patterns import regex
from solver.language.script import has_chinese

_SLOT = regex(r"<(:[^<>]*|[a-z_]+)>")
_INNERMOST = regex(r"\\.|\[[^\[\]]*\]|\([^()\[\\]*\)")
_LOOSE = {"的": "的?", "是": "(?:[是为=]|等于)"}
_LOOSENED = regex(r"\[[^\]]*\]|的\??|是")
_REQUIRED = regex(r"[^\x00-\x7f](?![?*])")
_OPEN_ENDED = regex(r"[-.^\\]")


def needed_characters(pattern: str) -> frozenset[str]:
    """Some that every match has. Testing for them spares compiling most patterns."""
    while (plain := _INNERMOST.sub(".", pattern)) != pattern:
        pattern = plain
    return frozenset(() if "|" in pattern else filter(has_chinese, _REQUIRED.findall(pattern)))


class Words:
    """A stretch of a template that is a plain pattern."""

    def __init__(self, pattern: str) -> None:
        self.pattern = regex(pattern)
        # Without a wild card or a range, a match holds only the pattern's own characters.
        self._alphabet = None if _OPEN_ENDED.search(pattern) else frozenset(pattern)

    def ends(self, text: str, start: int) -> list[int]:
        if not self.pattern.match(text, start):
            return []
        last = start if self._alphabet else len(text)
        while self._alphabet and last < len(text) and text[last] in self._alphabet:
            last += 1
        return [end for end in range(start, last + 1) if self.pattern.fullmatch(text, start, end)]


_shared_words, _shared_pattern = cache(Words), cache(regex)


class Piece(NamedTuple):
    words: Words | None
    """None for a phrase."""
    category: str = ""
    is_slot: bool = True


class Production:
    def __init__(self, template: str, meaning: Callable[..., Any]) -> None:
        self.template, self.meaning = template, meaning

    @cached_property
    def pieces(self) -> list[Piece]:
        loose = _LOOSENED.sub(lambda found: _LOOSE.get(found[0], found[0]), self.template)
        pieces = []
        for place, part in enumerate(_SLOT.split(loose)):
            if place % 2:
                pieces.append(Piece(_shared_words(part[1:])) if part[0] == ":" else Piece(None, part))
            elif part:
                pieces.append(Piece(_shared_words(part), is_slot=False))
        return pieces

    @cached_property
    def categories(self) -> frozenset[str]:
        return frozenset(slot for slot in _SLOT.findall(self.template) if slot[0] != ":")

    @cached_property
    def needs(self) -> frozenset[str]:
        return needed_characters(_SLOT.sub(".", self.template)) - {"的", "是"}

    @cached_property
    def outlines(self) -> list[re.Pattern[str]]:
        """From each piece on, with any words for each phrase."""
        parts = [f"(?:{words.pattern.pattern})" if words else ".*" for words, _, _ in self.pieces]
        return [_shared_pattern("".join(parts[place:])) for place in range(len(parts))]

    def has_words_in(self, text: str) -> bool:
        """If not, it matches no part of the text either."""
        start = 0
        for words, _, _ in self.pieces:
            if words:
                if not (found := words.pattern.search(text, start)):
                    return False
                start = found.start()
        return True

    def ends(self, place: int, text: str, start: int) -> Iterable[int]:
        """Where that piece could end, for all that the patterns can tell."""
        words = self.pieces[place].words
        if place + 1 == len(self.pieces):
            return [len(text)] if not words or words.pattern.fullmatch(text, start) else []
        fits_rest = self.outlines[place + 1].fullmatch
        ends = words.ends(text, start) if words else range(start, len(text) + 1)
        return [end for end in ends if fits_rest(text, end)]
