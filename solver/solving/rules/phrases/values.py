"""What phrases mean: a number, a kind of number, or a word."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count, islice
from math import ceil, floor, inf
from typing import NamedTuple, Self, TypeAlias

from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.language.units import Unit

_FRACTION = regex("([0-9]+)/([0-9]+)")
_MOST_TRIED = 12_000
_TRIED_WITHOUT_END = 600


@dataclass(frozen=True)
class Value:
    number: Fraction
    written: str = field(default="", compare=False)
    """Where the way that it is written matters: `6/8`, `3.0`, `4:3`, `429万`."""
    unit: Unit | None = None
    is_strict: bool = field(default=False, compare=False)
    """Whether an equal number, written another way, is a wrong answer."""
    operands: tuple["Value", str, "Value"] | None = field(default=None, compare=False)
    topic: "Subject | None" = field(default=None, compare=False)
    """The 12 of 12的倒数, which the next clause is still about."""

    @classmethod
    def of(cls, number: Fraction | int, written: str = "") -> Self:
        return cls(Fraction(number), written)

    @property
    def printed(self) -> str:
        return self.written or write_exact(self.number)

    @property
    def size(self) -> Fraction:
        return self.number * self.unit.size if self.unit else self.number

    @property
    def is_whole(self) -> bool:
        return self.number.denominator == 1 and not self.unit

    @property
    def whole(self) -> int:
        if not self.is_whole or self.number < 0:
            raise ValueError("not a natural number")
        return self.number.numerator

    @property
    def parts(self) -> tuple[int, int]:
        """The numerator and the denominator, as written."""
        if found := _FRACTION.fullmatch(self.written):
            return int(found[1]), int(found[2])
        if found := _FRACTION.search(self.written):
            return int(self.number * int(found[2])), int(found[2])
        raise ValueError("not written as a fraction")

    def compared(self, other: "Value") -> int:
        """-1, 0 or 1."""
        if (self.unit and self.unit.dimension) != (other.unit and other.unit.dimension):
            raise ValueError("not of one dimension")
        return (self.size > other.size) - (self.size < other.size)


class Words(NamedTuple):
    """An answer that is no number."""

    right: str
    also: str = ""
    """A pattern for its other spellings."""
    wrong: str = ""
    """A pattern for what is known to be wrong. Anything else can't be judged."""


@dataclass(frozen=True, eq=False)
class Kind:
    """The numbers that pass a test, and where to look for them."""

    has: Callable[[Value], bool] = lambda _: True
    low: Fraction | None = None
    high: Fraction | None = None
    step: Fraction | None = None
    """They are all multiples of it."""
    write: Callable[[Fraction], str] | None = None
    listed: Callable[[bool], Iterable[Value]] | None = None
    """All of them, rising or, given True, falling."""
    examples: tuple[Value, ...] = ()
    """Of a kind that can't be gone through in order."""
    rank: Callable[[Value], Fraction] | None = None
    """Of a superlative: only the member for which it is least is meant."""
    end: int = 0
    """-1 for 最小的 and 1 for 最大的."""
    rare: bool | None = None
    """What its test gives for so few numbers that a sample may miss them all."""
    of: "Subject | None" = None
    """The 12 of 12的因数."""

    @classmethod
    def among(cls, values: Iterable[Value]) -> Self:
        ordered = sorted(values, key=lambda each: each.size)
        sizes = {each.size for each in ordered}
        return cls(lambda each: each.size in sizes, listed=lambda falling: ordered[:: -1 if falling else 1])

    def __and__(self, other: "Kind") -> "Kind":
        if self.rank and other.rank:
            raise ValueError("two superlatives")
        lows = [each.low for each in (self, other) if each.low is not None]
        highs = [each.high for each in (self, other) if each.high is not None]
        return Kind(
            lambda each: self.has(each) and other.has(each),
            max(lows, default=None),
            min(highs, default=None),
            max(filter(None, (self.step, other.step)), default=None),
            self.write or other.write,
            self.listed or other.listed,
            min(filter(None, (self.examples, other.examples)), key=len, default=()),
            self.rank or other.rank,
            self.end or other.end,
        )

    @property
    def is_countable(self) -> bool:
        return bool(self.listed or (self.step and self.low is not None))

    def scan(self, falling: bool = False) -> Iterator[Value]:
        """In order. Raises OverflowError where there are too many to try."""
        is_bounded = self.listed or self.high is not None
        for tried, value in enumerate(self.listed(falling) if self.listed else self._steps(falling)):
            if tried > (_MOST_TRIED if is_bounded else _TRIED_WITHOUT_END):
                raise OverflowError
            if self.has(value) and (self.low is None or value.number >= self.low):
                yield value

    def _steps(self, falling: bool) -> Iterator[Value]:
        start = self.high if falling else self.low
        if not self.step or start is None:
            raise ValueError("there is no first")
        first = floor(start / self.step) if falling else ceil(start / self.step)
        low, high = (-inf if self.low is None else self.low), (inf if self.high is None else self.high)
        for multiple in count(first, -1 if falling else 1):
            if not low <= (number := multiple * self.step) <= high:
                return
            yield Value(number, self.write(number) if self.write else "")

    def members(self, given: Iterable[Value] = ()) -> list[Value] | None:
        """Among those given, if any. None where they never end."""
        if given := list(given):
            found = [each for each in given if self.has(each)]
        elif self.end:
            return list(islice(self.scan(falling=self.end > 0), 1))
        elif self.rank and self.is_countable and self.high is None and not self.listed:
            found = self._first(_TRIED_WITHOUT_END)
            if not found or min(found, key=self.rank) == found[-1]:
                raise OverflowError
        elif (every := self._all()) is None:
            return None
        else:
            found = every
        if not self.rank or not found:
            return found
        for each in found:
            each.compared(found[0])
        best = min(map(self.rank, found))
        return [each for each in found if self.rank(each) == best]

    def _all(self) -> list[Value] | None:
        if not self.is_countable and self.examples and len(replace(self, rank=None).sample()) > 3:
            return None
        if self.listed or self.high is not None:
            return list(self.scan())
        # The only even prime comes early. A kind that is still going on later is taken never to end.
        found = self._first(_TRIED_WITHOUT_END)
        if len(found) > 20:
            return None
        if not found or found[-1].number > 10:
            raise ValueError("too sparse to tell")
        return found

    def _first(self, most: int, falling: bool = False) -> list[Value]:
        found: list[Value] = []
        try:
            found.extend(islice(self.scan(falling), most))
        except OverflowError:
            return found
        return found

    def sample(self, most: int = 150) -> list[Value]:
        """Members from both ends, to look for a counterexample among."""
        if self.rank:
            return self.members() or []
        if self.listed or self.step:
            kind = self if self.is_countable else replace(self, low=Fraction(-3))
            last = kind._first(most // 3, falling=True) if self.listed or self.high is not None else []
            return list(dict.fromkeys([*kind._first(most), *last]))
        inside = []
        if self.low is not None and self.high is not None:
            inside = [self.low + (self.high - self.low) * Fraction(part, 8) for part in range(1, 8)]
        spelt = [Value(each, self.write(each) if self.write else "") for each in inside]
        return [each for each in (*self.examples, *spelt) if self.has(each)]

    def sole(self) -> Value:
        if not self.rank and self.high is not None and len(self._first(2)) > 1:
            raise ValueError("several")
        (member,) = self.members() or []
        return member


Subject: TypeAlias = Value | Kind | tuple[Value, ...]
