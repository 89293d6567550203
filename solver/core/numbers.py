"""Exact numbers and the ways to write them."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

PI = Fraction("3.14")
MAX_BITS = 4_000
"""Written out in full, a number of this size stays under the 4,300 digits that Python will print."""

# Narrower than Fraction's own syntax, whose exponents let a few characters fill the memory.
_EXACT = re.compile(r"-?[0-9]+(\.[0-9]+|/0*[1-9][0-9]*)?")


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def decimal_places(value: Fraction) -> int | None:
    """How many places the decimal has, or None when it never ends."""
    rest = value.denominator
    counts = []
    for prime in (2, 5):
        count = 0
        while rest % prime == 0:
            rest //= prime
            count += 1
        counts.append(count)
    return max(counts) if rest == 1 else None


def round_half_up(value: Fraction, places: int = 0) -> Fraction:
    """四舍五入: a half goes away from zero. Negative places round to tens, hundreds and so on."""
    return Fraction(_rounded_digits(value, places), 10 ** max(places, 0))


def _rounded_digits(value: Fraction, places: int) -> int:
    """Without the point. In whole numbers, which are many times quicker than fractions."""
    (top, bottom), tens = value.as_integer_ratio(), 10 ** max(-places, 0)
    digits: int = (2 * abs(top) * 10 ** max(places, 0) + bottom * tens) // (2 * bottom * tens) * tens
    return -digits if top < 0 else digits


def recurring_value(whole: str, fixed: str, cycle: str) -> Fraction:
    """Of the digits before the point, those after it that stand once, and those that recur."""
    return Fraction(f"{whole}.{fixed}0") + Fraction(int(cycle), (10 ** len(cycle) - 1) * 10 ** len(fixed))


def write_decimal(value: Fraction, places: int) -> str:
    rounded = _rounded_digits(value, places)
    places = max(places, 0)
    digits = str(abs(rounded)).rjust(places + 1, "0")
    sign = "-" if rounded < 0 else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def write_exact(value: Fraction) -> str:
    """`14`, `2.5` or `7/3`: a decimal where one ends, else a reduced fraction."""
    places = None if value.denominator == 1 else decimal_places(value)
    return str(value) if places is None else write_decimal(value, places)


def read_exact(written: object) -> Fraction:
    """The inverse of `write_exact`."""
    if isinstance(written, Fraction):
        return written
    if not (isinstance(written, int) or (isinstance(written, str) and _EXACT.fullmatch(written))):
        raise ValueError("expected an exact number such as 14, 2.5 or 7/3")
    if len(str(written)) > MAX_BITS or bits(value := Fraction(written)) > MAX_BITS:
        raise ValueError("the number has too many digits")
    return value


Exact = Annotated[Fraction, PlainValidator(read_exact), PlainSerializer(write_exact, when_used="json")]
