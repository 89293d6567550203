"""A grammar that finds every reading of a phrase, so that an ambiguous one can be refused.

A template is a regular expression with slots. `<n>` is a phrase of the category `n`, and `<:大|小>` hands
on the words that it matched. 的 may be left out, and 是 stands for 为, 等于 and = too, except in square
brackets. A meaning that raises ArithmeticError or ValueError, or gives None, is no reading.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from solver.core.messages import SuanshuError
from solver.core.patterns import regex
from solver.language.folding import HAN
from solver.solving.rules.phrases.templates import Production
from solver.solving.rules.phrases.values import Kind, Subject, Value

Meaning = TypeVar("Meaning", bound=Callable[..., Any])

_FIGURES = regex("[0-9./]{2}")
_HAN = regex(HAN)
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


_CHARACTERS = set("为等于")
_PRODUCTIONS: defaultdict[str, list[Production]] = defaultdict(list)


def know(*words: str) -> None:
    """For words that a meaning reads by itself, and so are in no template."""
    _CHARACTERS.update(*words)


def is_familiar(text: str) -> bool:
    """A story nearly always has a character that no template has, and then needn't be parsed."""
    return _CHARACTERS.issuperset(_HAN.findall(text))


def phrase(category: str, *templates: str) -> Callable[[Meaning], Meaning]:
    """The function is given the context, and then what each slot means."""

    def register(meaning: Meaning) -> Meaning:
        know(*templates if category != "fact" else ())
        _PRODUCTIONS[category].extend(Production(template, meaning) for template in templates)
        return meaning

    return register


def outlines() -> list[re.Pattern[str]]:
    return [production.outlines[0] for productions in _PRODUCTIONS.values() for production in productions]


class Prospects:
    """Which productions could match some part of a text. Few can, and only they are tried on each part."""

    def __init__(self, text: str) -> None:
        self._text, self._characters = text, set(text)
        self._productions: dict[str, list[Production]] = {}

    def of(self, category: str) -> list[Production]:
        if category not in self._productions:
            self._productions[category] = _PRODUCTIONS[category]  # for a phrase within its own kind
            found = [
                each
                for each in _PRODUCTIONS[category]
                if each.needs <= self._characters
                and each.has_words_in(self._text)
                and all(map(self.of, each.categories))
            ]
            self._productions[category] = (
                found if any(category not in each.categories for each in found) else []
            )
        return self._productions[category]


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

    def read(self, category: str, text: str, within: Prospects | None = None) -> list[Reading]:
        """`within` is for a part of a longer text that is being read."""
        if "_" in text and category not in _WITH_BLANKS:
            return []
        if (key := (category, text)) not in self._known:
            if len(self._known) > _MOST_PHRASES:
                raise TooInvolvedError
            self._known[key] = []  # a phrase is no part of itself
            self._known[key] = self._read(category, text, within or Prospects(text))
        return self._known[key]

    def sole(self, category: str, text: str) -> Any:
        """None unless the words have one meaning."""
        readings = self.read(category, text)
        return readings[0].meaning if len(readings) == 1 else None

    def _read(self, category: str, text: str, within: Prospects) -> list[Reading]:
        found: list[Reading] = []
        for production in within.of(category):
            if not production.outlines[0].fullmatch(text):
                continue
            for slots in self._fill(production, 0, text, 0, within):
                result = None
                with suppress(ArithmeticError, ValueError):
                    result = production.meaning(self, *(slot.meaning for slot in slots))
                for each in result if isinstance(result, Readings) else [result]:
                    meaning, steps = each if isinstance(each, Reading) else (each, ())
                    if meaning is not None and all(meaning != other.meaning for other in found):
                        found.append(Reading(meaning, (*(s for slot in slots for s in slot.steps), *steps)))
        return found if len(found) <= _MOST_READINGS else []

    def _fill(
        self, production: Production, place: int, text: str, start: int, within: Prospects
    ) -> list[list[Reading]]:
        """Each way in which the pieces from `place` on can take the rest of the text."""
        words, category, is_slot = production.pieces[place]
        is_last, ways = place + 1 == len(production.pieces), []
        for end in production.ends(place, text, start):
            if not is_last and end and _FIGURES.match(text, end - 1):
                continue
            # A slot that takes all the words may lead back here, so it is read only if the rest can be empty.
            takes_all = category and not is_last and end - start == len(text)
            if takes_all and not self._fill(production, place + 1, text, end, within):
                continue
            heads = [Reading(text[start:end])] if words else self.read(category, text[start:end], within)
            if heads:
                for tail in [[]] if is_last else self._fill(production, place + 1, text, end, within):
                    ways += [[head, *tail] if is_slot else tail for head in heads]
        return ways
