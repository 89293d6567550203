"""A grammar that finds every reading of a phrase, so that an ambiguous one can be refused.

A template is a regular expression with slots. `<n>` is a phrase of the category `n`, and `<:大|小>` hands
on the words that it matched. 的 may be left out, and 是 stands for 为, 等于 and = too, except in square
brackets. A meaning that raises ArithmeticError or ValueError, or gives None, is no reading.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from solver.core.messages import SuanshuError
from solver.language.folding import HAN
from solver.solving.rules.phrases.values import Kind, Subject, Value

Meaning = TypeVar("Meaning", bound=Callable[..., Any])

_SLOT = re.compile(r"<(:[^<>]*|[a-z_]+)>")
_INNERMOST = re.compile(r"\\.|\[[^\[\]]*\]|\([^()\[\\]*\)")
_LOOSE = {"的": "的?", "是": "(?:[是为=]|等于)"}
_FIGURES = re.compile("[0-9./]{2}")
_WITH_BLANKS = ("clause", "fact", "a")
_MOST_READINGS = 6
_MOST_PHRASES = 6_000


class Reading(NamedTuple):
    meaning: Any
    steps: tuple[str, ...] = ()


class TooInvolvedError(SuanshuError):
    def __init__(self) -> None:
        super().__init__("phrases.too_involved")


class Readings(list[Any]):
    """What a meaning returns where its words have several."""


def needed_characters(pattern: str) -> frozenset[str]:
    """Some that every match has. Testing for them spares compiling most patterns."""
    while (plain := _INNERMOST.sub(".", pattern)) != pattern:
        pattern = plain
    return frozenset(() if "|" in pattern else re.findall(f"{HAN}(?![?*])", pattern))


@dataclass(frozen=True)
class _Production:
    template: str
    meaning: Callable[..., Any]

    @cached_property
    def pieces(self) -> list[str]:
        """Patterns and slots in turn."""
        return _SLOT.split(
            re.sub(r"\[[^\]]*\]|的\??|是", lambda found: _LOOSE.get(found[0], found[0]), self.template)
        )

    @cached_property
    def needs(self) -> frozenset[str]:
        return needed_characters(_SLOT.sub(".", self.template)) - {"的", "是"}

    def outline(self, start: int = 0) -> re.Pattern[str]:
        """From that piece on, with any words for each phrase."""
        if start not in self._outlines:
            parts = (self._outline_of(place) for place in range(start, len(self.pieces)))
            self._outlines[start] = re.compile("".join(parts))
        return self._outlines[start]

    def words(self, place: int) -> re.Pattern[str]:
        if place not in self._words:
            self._words[place] = re.compile(self._outline_of(place))
        return self._words[place]

    def _outline_of(self, place: int) -> str:
        piece = self.pieces[place]
        if place % 2 == 0:
            return f"(?:{piece})"
        return f"(?:{piece[1:]})" if piece[0] == ":" else ".*"

    @cached_property
    def _outlines(self) -> dict[int, re.Pattern[str]]:
        return {}

    @cached_property
    def _words(self) -> dict[int, re.Pattern[str]]:
        return {}


_CHARACTERS = set("为等于")
_PRODUCTIONS: defaultdict[str, list[_Production]] = defaultdict(list)


def know(*words: str) -> None:
    """For words that a meaning reads by itself, and so are in no template."""
    _CHARACTERS.update(*words)


def is_familiar(text: str) -> bool:
    """A story nearly always has a character that no template has, and then needn't be parsed."""
    return _CHARACTERS.issuperset(re.findall(HAN, text))


def phrase(category: str, *templates: str) -> Callable[[Meaning], Meaning]:
    """The function is given the context, and then what each slot means."""

    def register(meaning: Meaning) -> Meaning:
        know(*templates if category != "fact" else ())
        _PRODUCTIONS[category].extend(_Production(template, meaning) for template in templates)
        return meaning

    return register


@dataclass(frozen=True)
class Context:
    """What the earlier clauses have settled."""

    subject: Subject | None = None
    given: tuple[Value, ...] = ()
    """The numbers to choose among: 在2、9、15中."""
    found: tuple[Value, ...] = ()
    """What 它们 means: the numbers just listed, or those named so far."""
    options: tuple[Value, ...] = ()
    names: Mapping[str, Value | Kind] = field(default_factory=dict)
    lead: str = ""
    """The words that the last fact was about."""
    is_traditional: bool = False
    _known: dict[tuple[str, str], list[Reading]] = field(default_factory=dict, init=False)

    def read(self, category: str, text: str) -> list[Reading]:
        if "_" in text and category not in _WITH_BLANKS:
            return []
        if (key := (category, text)) not in self._known:
            if len(self._known) > _MOST_PHRASES:
                raise TooInvolvedError
            self._known[key] = []  # a phrase is no part of itself
            self._known[key] = self._read(category, text)
        return self._known[key]

    def sole(self, category: str, text: str) -> Any:
        """None unless the words have one meaning."""
        readings = self.read(category, text)
        return readings[0].meaning if len(readings) == 1 else None

    def _read(self, category: str, text: str) -> list[Reading]:
        found: list[Reading] = []
        characters = set(text)
        for production in _PRODUCTIONS[category]:
            if not production.needs <= characters or not production.outline().fullmatch(text):
                continue
            for slots in self._fill(production, 0, text, 0):
                result = None
                with suppress(ArithmeticError, ValueError):
                    result = production.meaning(self, *(slot.meaning for slot in slots))
                for each in result if isinstance(result, Readings) else [result]:
                    meaning, steps = each if isinstance(each, Reading) else (each, ())
                    if meaning is not None and all(meaning != other.meaning for other in found):
                        found.append(Reading(meaning, (*(s for slot in slots for s in slot.steps), *steps)))
        return found if len(found) <= _MOST_READINGS else []

    def _fill(self, production: _Production, place: int, text: str, start: int) -> Iterator[list[Reading]]:
        if place == len(production.pieces):
            yield []
            return
        piece, rest = production.pieces[place], production.outline(place + 1)
        is_phrase = place % 2 == 1 and piece[0] != ":"
        words = production.words(place)
        if not is_phrase and not words.match(text, start):
            return
        for end in range(start, len(text) + 1) if piece else [start]:
            if not (is_phrase or words.fullmatch(text, start, end)) or not rest.fullmatch(text, end):
                continue
            if end and _FIGURES.match(text, end - 1):
                continue
            # A slot that takes all the words may lead back here, so it is read only if the rest can be empty.
            if (
                is_phrase
                and end - start == len(text)
                and next(self._fill(production, place + 1, text, end), None) is None
            ):
                continue
            heads = self.read(piece, text[start:end]) if is_phrase else [Reading(text[start:end])]
            for tail in self._fill(production, place + 1, text, end) if heads else ():
                yield from ([head, *tail] if place % 2 else tail for head in heads)
