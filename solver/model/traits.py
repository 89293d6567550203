"""What masking hides about a number: its form and its size. The thesis's chapter 5 suggests showing both."""

from collections.abc import Sequence

from solver.arithmetic.expression import Number

_FORMS = ("whole", "decimal", "fraction", "percent")
_RANKS = 6
TRAIT_COUNT = 2 * len(_FORMS) + _RANKS

Traits = tuple[int, int]


def number_traits(numbers: Sequence[Number]) -> list[Traits]:
    """Two ids for each number: its form and whether it is below 1, and its rank from the largest."""
    descending = sorted({number.value for number in numbers}, reverse=True)
    return [
        (
            2 * _FORMS.index(_form(number)) + (number.value < 1),
            2 * len(_FORMS) + min(descending.index(number.value), _RANKS - 1),
        )
        for number in numbers
    ]


def _form(number: Number) -> str:
    if "%" in number.written:
        return "percent"
    if "/" in number.written:
        return "fraction"
    return "whole" if number.value.denominator == 1 else "decimal"
