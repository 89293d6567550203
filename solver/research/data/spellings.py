"""The ways in which a data set's equation may have written one of the pool's numbers."""

import re
from fractions import Fraction
from typing import NamedTuple

from solver.core.expression import Number
from solver.core.problem import Quantity
from solver.language.script import fold

FACTORS = frozenset(map(Fraction, (10, 60, 100, 1000, 3600, 10**4, 10**5, 10**6, 10**8)))
_FIGURES = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Spellings(NamedTuple):
    number: Number
    figures: frozenset[Fraction]
    """As printed: the 3 and the 5 of 3米5厘米."""
    values: frozenset[Fraction]
    """The amount in each unit that an equation may count it in."""
    is_rescaled: bool
    may_be_spelt: bool
    """Whether a subtree can stand for it, as 8÷10 does for 八折."""

    @staticmethod
    def of(number: Number, quantity: Quantity, text: str) -> "Spellings":
        printed = fold(text[quantity.start : quantity.end])
        figures = frozenset(map(Fraction, _FIGURES.findall(printed)))
        values = {number.value, quantity.value}
        is_compound = quantity.kind == "compound"
        if is_compound:
            values |= {quantity.value / factor for factor in FACTORS} | {quantity.value * 60}
        # The reader takes the 万 of 3万 into the value.
        in_myriads = {each for each in figures if each and quantity.value / each in (10**3, 10**4, 10**8)}
        if quantity.kind == "digits":
            values |= in_myriads
        is_rescaled = len(values) > 1
        is_bare = figures == {quantity.value} or (quantity.kind == "numeral" and "半" not in printed)
        return Spellings(number, figures, frozenset(values), is_rescaled, is_rescaled or not is_bare)
