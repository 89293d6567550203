"""The text as the rules read it, and the numbers that they mark in it."""

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from solver.core.patterns import regex
from solver.core.problem import Conversion, Quantity, QuantityKind
from solver.language.script import fold, is_traditional
from solver.language.units import Unit, find_unit, unit_at

_CLAUSE_END = regex(r"[,;?!。]|\.(?![0-9])")
_CLAUSE_REACH = 40
_PARTED_BY_A_SPACE = regex("[0-9a-z.,][0-9]|[a-z][a-z]")


@lru_cache(50_000)
def _is_invisible(character: str) -> bool:
    if character == "\u0307":  # The dot of a recurring decimal.
        return False
    return character.isspace() or unicodedata.category(character) in ("Cf", "Cc", "Mn")


class Passage:
    """`text` is the folded original without its invisible characters, and without the spaces that part
    nothing. Rules work in its positions; `span` leads back to the original's."""

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = fold(original)
        self._origins: Sequence[int] = range(len(original))
        if any(map(_is_invisible, set(original))):
            self._drop_invisibles()

    def _drop_invisibles(self) -> None:
        kept: list[str] = []
        origins: list[int] = []
        gap: int | None = None
        for index, character in enumerate(self.text):
            if character.isspace():
                gap = index if gap is None or character in "\n\t" else gap
            elif not _is_invisible(character):
                if gap is not None and kept and _PARTED_BY_A_SPACE.match(kept[-1] + character):
                    kept.append("\n" if self.original[gap] in "\r\n\t" else " ")
                    origins.append(gap)
                gap = None
                kept.append(character)
                origins.append(index)
        self.text, self._origins = "".join(kept), origins

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self._origins[start], self._origins[end - 1] + 1

    def spans(self, start: int, end: int) -> tuple[Sequence[int], list[int]]:
        """Where each of these characters starts in the original, and where each ends."""
        starts = self._origins[start:end]
        return starts, [origin + 1 for origin in starts]

    def position(self, original_position: int) -> int:
        return bisect_left(self._origins, original_position)

    def as_written(self, start: int, end: int) -> str:
        if len(self.text) == len(self.original):
            return self.original[start:end]
        return "".join(self.original[index] for index in self._origins[start:end])

    def unit_at(self, position: int) -> str:
        return self.as_written(position, position + len(unit_at(self.text, position)))

    def meaning(self, written_unit: str) -> Unit | None:
        return find_unit(written_unit, self.original) if written_unit else None

    def before(self, position: int) -> str:
        """The clause up to `position`."""
        return _CLAUSE_END.split(self.text[max(position - _CLAUSE_REACH, 0) : position])[-1]

    def after(self, position: int) -> str:
        """The clause from `position` on."""
        return _CLAUSE_END.split(self.text[position : position + _CLAUSE_REACH], maxsplit=1)[0]

    def in_script(self, simplified: str, traditional: str) -> str:
        return traditional if self.is_traditional else simplified

    @cached_property
    def is_traditional(self) -> bool:
        return is_traditional(self.original)


@dataclass(eq=False)
class Mention:
    """A quantity in the making, at a passage's positions."""

    start: int
    end: int
    value: Fraction
    kind: QuantityKind
    written: str = ""
    unit: str = ""
    conversion: Conversion | None = None

    @property
    def in_pool(self) -> bool:
        return self.kind != "incidental"

    def unit_end(self, passage: Passage) -> int:
        """Where the unit ends. That is `end` for a unit that is implied, or inside the span (两斤半)."""
        return self.end + (len(self.unit) if passage.text.startswith(fold(self.unit), self.end) else 0)

    def to_quantity(self, passage: Passage) -> Quantity:
        start, end = passage.span(self.start, self.end)
        return Quantity(
            start=start,
            end=end,
            value=self.value,
            kind=self.kind,
            unit=self.unit,
            written=self.written,
            conversion=self.conversion,
        )

    @classmethod
    def of(cls, quantity: Quantity, passage: Passage) -> "Mention":
        start, end = passage.position(quantity.start), passage.position(quantity.end)
        return cls(start, end, quantity.value, quantity.kind, quantity.written, quantity.unit)
