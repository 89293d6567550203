"""What a bar model shows. Lengths are the problem's own amounts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Brace(NamedTuple):
    start: Fraction
    end: Fraction
    label: str
    is_above: bool = False


class Bar(NamedTuple):
    length: Fraction
    braces: Sequence[Brace] = ()
    ticks: Sequence[Fraction] = ()
    """One beyond the bar's end shows by how much it falls short, and is reached by a dashed line."""
    name: str = ""

    @property
    def reach(self) -> Fraction:
        return max((self.length, *self.ticks))


class BarModel(NamedTuple):
    bars: Sequence[Bar]
    total: str = ""
    """On a brace around all the bars."""
