"""What one step comes to when it is the right step, worked wrongly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm

from solver.core.expression import APPLY, Expression, Number, Operation
from solver.core.numbers import decimal_places, write_exact

Slip = tuple[str, Fraction]
"""The kind of mistake, and the value."""
_MOST_DIGITS = 8


def slips(step: Operation) -> set[Slip]:
    """Its operands must have values."""
    front, back = step.front.value, step.back.value
    if step.operator == "^":
        return {("power", front * back)}
    if step.operator not in ("+", "-", "*", "/") or min(front, back, step.value) < 0:
        return set()
    has_fractions = any(isinstance(each, Number) and "/" in each.written for each in (step.front, step.back))
    found = _with_fractions(step) if has_fractions else _in_columns(step)
    return {(kind, Fraction(value)) for kind, value in found if value != step.value}


def transposed(value: Fraction) -> set[Fraction]:
    """With two neighbouring digits changed round."""
    text = write_exact(value)
    places = (at for at in range(len(text) - 1) if text[at : at + 2].isdigit() and "/" not in text)
    changed = (text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in places)
    return {Fraction(each) for each in changed if each[0] != "0" or text[0] == "0"} - {value}


def _terms(node: Expression) -> tuple[int, int]:
    return node.value.numerator, node.value.denominator


def _with_fractions(step: Operation) -> Iterator[Slip]:
    (top, bottom), (other_top, other_bottom) = _terms(step.front), _terms(step.back)
    apply = APPLY[step.operator]
    if step.operator in "+-":
        tops = apply(Fraction(top), Fraction(other_top))
        if bottoms := abs(apply(Fraction(bottom), Fraction(other_bottom))):
            yield "fraction_terms", tops / bottoms
        for common in (lcm(bottom, other_bottom), bottom * other_bottom, max(bottom, other_bottom)):
            yield "fraction_terms", tops / common
    elif step.operator == "*" and 1 in (bottom, other_bottom):  # both terms times the whole number
        yield "fraction_terms", step.front.value if other_bottom == 1 else step.back.value


def _in_columns(step: Operation) -> Iterator[Slip]:
    values = step.front.value, step.back.value
    first, second = map(decimal_places, values)
    if first is None or second is None or max(len(write_exact(each)) for each in values) > _MOST_DIGITS:
        return
    front, back = int(values[0] * 10**first), int(values[1] * 10**second)
    if step.operator == "*":
        yield from ((kind, Fraction(each, 10 ** (first + second))) for kind, each in _products(front, back))
    elif step.operator == "/":
        yield from _quotients(*values)
    else:
        scale = 10 ** max(first, second)
        work = _sums if step.operator == "+" else _differences
        yield from ((kind, Fraction(each, scale)) for kind, each in work(*(int(v * scale) for v in values)))
        if first != second:  # set flush right, as whole numbers are
            yield "alignment", abs(APPLY[step.operator](Fraction(front), Fraction(back))) / scale


def _digits(number: int, count: int = 0) -> list[int]:
    """From the units up."""
    return [int(digit) for digit in reversed(str(number).zfill(count))]


def _some_of(amounts: Sequence[int]) -> Iterator[int]:
    """The sums of one, of two, and of all."""
    return (sum(each) for count in {1, 2, len(amounts)} for each in combinations(amounts, count))


def _sums(front: int, back: int) -> Iterator[tuple[str, int]]:
    places = (10**place for place in range(1, len(str(front + back))))
    carries = [place for place in places if front % place + back % place >= place]
    yield from (("carry", front + back - lost) for lost in _some_of(carries))
    # Without the carry, the next column may have none either.
    columns = zip(_digits(front, _MOST_DIGITS * 2), _digits(back, _MOST_DIGITS * 2), strict=True)
    yield "carry", sum((one + other) % 10 * 10**place for place, (one, other) in enumerate(columns))


def _differences(front: int, back: int) -> Iterator[tuple[str, int]]:
    count = len(str(front))
    borrows = [10**place for place in range(1, count) if front % 10**place < back % 10**place]
    yield from (("borrow", front - back + kept) for kept in _some_of(borrows))
    columns = zip(_digits(front), _digits(back, count), strict=True)
    yield "borrow", sum(abs(one - other) * 10**place for place, (one, other) in enumerate(columns))


def _products(front: int, back: int) -> Iterator[tuple[str, int]]:
    for top, bottom in ((front, back), (back, front)):
        if len(str(bottom).rstrip("0")) > len(str(top).rstrip("0")):
            continue
        places = [10**place for place in range(1, len(str(top)))]
        for shift, digit in enumerate(_digits(bottom)):
            carries = [top % place * digit // place * place * 10**shift for place in places]
            yield from (("carry", top * bottom - lost) for lost in _some_of(list(filter(None, carries))))
        if bottom > 10 and bottom % 10:
            yield "partial_product", top * sum(_digits(bottom))
        if bottom < 10 <= top:
            yield "carry", int("".join(str(digit * bottom) for digit in reversed(_digits(top))))
        if 1 < bottom < 10 and 1 < top < 10:
            yield from (("times_table", top * (bottom + off)) for off in (-1, 1))


def _quotients(front: Fraction, back: Fraction) -> Iterator[Slip]:
    quotient = front / back
    if quotient.denominator == 1 and 1 < quotient < 10 and back in range(2, 10):
        yield from (("times_table", quotient + off) for off in (-1, 1))
    if decimal_places(quotient) is not None and "0" in (text := write_exact(quotient)).strip("0."):
        yield "quotient_zero", Fraction(text[0] + text[1:].replace("0", "", 1))
