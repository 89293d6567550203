"""A value that may be asked for, with what its question must and must not say."""

import re
from dataclasses import dataclass, replace
from typing import Self

from solver.classroom.new_questions.amounts import Amount
from solver.classroom.new_questions.stories import quantities_in
from solver.core.expression import Expression
from solver.core.numbers import decimal_places
from solver.solving.story.text import WrittenUnit

_MOST_PLACES = 3
_LARGEST_DENOMINATOR = 100
HOW_MUCH = "多少"
NOW = "现在|这时|剩|还有"
AT_FIRST = "原来|原有|原本"


@dataclass(frozen=True)
class Target:
    value: Expression
    unit: WrittenUnit | None = None
    """Where the story's reading gives it. Otherwise that of the value's dimension."""
    needs: tuple[str, ...] = ()
    """Patterns that the folded question must have, all of them."""
    bars: str = ""
    """A pattern that it must not have."""
    wordings: tuple[tuple[str, ...], ...] = ()
    """Plain questions in the story's own words, for when none of the writer's will do."""
    may_cut: bool = False
    """Whether it keeps its meaning in a story that stops after its last number."""

    @property
    def is_understood(self) -> bool:
        return bool(self.needs or self.bars)

    def before_a_change(self) -> Self:
        wordings = tuple(("原来", *wording) for wording in self.wordings)
        return replace(self, needs=(*self.needs, AT_FIRST), wordings=wordings, may_cut=False)

    def allows(self, question: str) -> bool:
        is_barred = self.bars and re.search(self.bars, question)
        return not is_barred and all(re.search(needed, question) for needed in self.needs)


def is_askable(value: Expression) -> bool:
    """Whether it is a tidy amount that comes from the story's numbers."""
    size = value.value
    is_tidy = decimal_places(size) in range(_MOST_PLACES + 1) or size.denominator <= _LARGEST_DENOMINATOR
    return size > 0 and is_tidy and bool(quantities_in(value))


def fits_its_unit(amount: Amount) -> bool:
    """There are no 2.5 children."""
    counts = amount.unit is not None and amount.unit.counts
    return amount.size > 0 and decimal_places(amount.size) in range(1 if counts else _MOST_PLACES)


def asking(amount: Amount, *before: str, thing: str = "") -> tuple[str, ...]:
    """The words `before`, then 多少本书, or 男生多少人."""
    asked = (HOW_MUCH, amount.unit_name)
    is_counted = amount.unit and amount.unit.counts and amount.unit_name != "人"
    return tuple(filter(None, (*before, *((*asked, thing) if is_counted else (thing, *asked)))))


def naming(*names: str) -> tuple[str, ...]:
    return tuple(re.escape(name) for name in names if name)
