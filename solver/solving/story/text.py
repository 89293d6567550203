"""A problem's text, made ready for searching and for quoting."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from solver.core.expression import Number
from solver.core.messages import Script, translate
from solver.core.patterns import regex
from solver.core.problem import Problem, Quantity
from solver.language.script import fold, script_of
from solver.language.units import COUNT, Unit, find_unit, unit_at

# A comma, stop or colon between digits belongs to the number, though a Chinese comma seldom does.
_CLAUSE_BREAK = regex(r"[。?!;“”\"「」]|(?<![0-9])[,.:]|[,.:](?![0-9])")
_PEOPLE = {"人", "名", "位"}


class Span(NamedTuple):
    start: int
    end: int


class WrittenUnit(NamedTuple):
    written: str
    meaning: Unit

    @property
    def counts(self) -> bool:
        """Whether it counts whole things. Ages, marks and kilowatts only look like counters."""
        return self.meaning.dimension == COUNT and self.meaning.size == 1 and not self._measures

    @property
    def kind(self) -> str:
        """What it measures. Amounts of different kinds can't be added."""
        name = self.meaning.name.removeprefix("周") or "周"
        return name if self._measures else self.meaning.dimension

    @property
    def _measures(self) -> bool:
        name = self.meaning.name
        return self.meaning.dimension == COUNT and (name == "分" or name.endswith(_UNCOUNTABLE))

    def equals(self, other: "WrittenUnit") -> bool:
        mine, theirs = self.meaning, other.meaning
        if self.counts and other.counts:
            return mine.name == theirs.name or {mine.name, theirs.name} <= _PEOPLE
        return self.kind == other.kind and mine.size == theirs.size


_UNCOUNTABLE = ("岁", "元", "镑", "瓦", "瓦时", "卡", "卡路里", "分贝", "倍")


Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")
_compiled = lru_cache(maxsize=1024)(re.compile)


def per_story(
    find: Callable[Concatenate["Story", Arguments], Found],
) -> Callable[Concatenate["Story", Arguments], Found]:
    """Keep the result on the story, which every candidate expression for it shares."""

    @wraps(find)
    def remembered(story: "Story", /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Found:
        key = (find, arguments, *named.items())
        if key not in story.findings:
            story.findings[key] = find(story, *arguments, **named)
        found: Found = story.findings[key]
        return found

    return remembered


class Story:
    """`text` is the problem without its gaps, and `plain` is the same text folded, character for character.

    Patterns search `plain`, and answers quote `text`, so the teacher's own characters come back.
    """

    def __init__(self, problem: Problem, script: Script | None = None) -> None:
        """`script` is for a text that reads alike in both."""
        self.problem, self._script = problem, script
        self.findings: dict[Hashable, Any] = {}
        kept: Sequence[int] = range(len(problem.text))
        if " " in problem.text or not problem.text.isprintable():
            kept = [place for place in kept if _is_kept(problem.text, place)]
        self.text = "".join(problem.text[place] for place in kept)
        self.plain = fold(self.text)
        self.spans = [Span(bisect_left(kept, q.start), bisect_left(kept, q.end)) for q in problem.quantities]
        breaks = {match.start() for match in _CLAUSE_BREAK.finditer(self.plain)}
        commas = (match.start() for match in re.finditer("，", self.text))
        breaks.update(place for place in commas if not any(start < place < end for start, end in self.spans))
        self._breaks = sorted(breaks)

    @cached_property
    def script(self) -> Script:
        return script_of(self.text) or self._script or "zh-Hans"

    def clause_at(self, position: int) -> Span:
        following = bisect_right(self._breaks, position - 1)
        start = self._breaks[following - 1] + 1 if following else 0
        return Span(start, self._breaks[following] if following < len(self._breaks) else len(self.text))

    def has(self, pattern: str) -> bool:
        if pattern not in self.findings:
            self.findings[pattern] = _compiled(pattern).search(self.plain) is not None
        return bool(self.findings[pattern])

    def quote(self, match: re.Match[str]) -> str:
        """The teacher's own characters for a match in `plain`."""
        return self.text[match.start() : match.end()]

    def quote_quantity(self, index: int) -> str:
        start, end = self.spans[index]
        unit = self.problem.quantities[index].unit
        return self.text[start:end] + (unit if unit and self.text.startswith(unit, end) else "")

    def quantity_of(self, leaf: Number) -> Quantity | None:
        return None if leaf.quantity is None else self.problem.quantities[leaf.quantity]

    @per_story
    def unit(self, written: str) -> WrittenUnit | None:
        meaning = find_unit(written, self.text) if written else None
        return WrittenUnit(written, meaning) if meaning else None

    def unit_at(self, position: int) -> WrittenUnit | None:
        return self.unit(unit_at(self.text, position))

    def say(self, key: str, /, **details: object) -> str:
        """Words for the working, which stays in the problem's script whatever the interface language."""
        return translate(key, self.script, **details)


def _is_kept(text: str, place: int) -> bool:
    character = text[place]
    if not character.isspace():
        return unicodedata.category(character) != "Cf"
    # The space of `1 1/2` means something.
    return character == " " and text[place - 1 : place].isdigit() and text[place + 1 : place + 2].isdigit()
