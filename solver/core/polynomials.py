"""Exact polynomials in named symbols."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from math import isqrt, prod

from solver.core.messages import SuanshuError
from solver.core.numbers import MAX_BITS, bits

Monomial = tuple[str, ...]
"""Its symbols, sorted, each as often as its power."""

_MOST_TERMS = 60
_HIGHEST_DEGREE = 12


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, Fraction]] = ()) -> None:
        sums: dict[Monomial, Fraction] = defaultdict(Fraction)
        for monomial, coefficient in terms:
            sums[monomial] += coefficient
        self.terms = {monomial: coefficient for monomial, coefficient in sums.items() if coefficient}
        """In the order in which they were first met."""
        is_large = any(bits(coefficient) > MAX_BITS for coefficient in self.terms.values())
        if is_large or len(self.terms) > _MOST_TERMS or self.degree > _HIGHEST_DEGREE:
            raise SuanshuError("arithmetic.too_large")

    @classmethod
    def of(cls, value: Fraction | int | str) -> "Polynomial":
        """A constant, or a symbol."""
        return cls([((value,), Fraction(1)) if isinstance(value, str) else ((), Fraction(value))])

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial([*self.terms.items(), *other.terms.items()])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other * Polynomial.of(-1)

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial(
            (tuple(sorted(first + second)), coefficient * factor)
            for first, coefficient in self.terms.items()
            for second, factor in other.terms.items()
        )

    def __bool__(self) -> bool:
        return bool(self.terms)

    @property
    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

    @property
    def symbols(self) -> list[str]:
        return list(dict.fromkeys(symbol for monomial in self.terms for symbol in monomial))

    def coefficient(self, *monomial: str) -> Fraction:
        return self.terms.get(monomial, Fraction(0))

    def substituted(self, values: Mapping[str, "Polynomial"]) -> "Polynomial":
        total = Polynomial()
        for monomial, coefficient in self.terms.items():
            term = Polynomial.of(coefficient)
            for symbol in monomial:
                term *= values[symbol] if symbol in values else Polynomial.of(symbol)
            total += term
        return total

    def value(self, values: Mapping[str, Fraction]) -> Fraction:
        terms = (factor * prod(values[each] for each in monomial) for monomial, factor in self.terms.items())
        return sum(terms, Fraction(0))

    def roots(self) -> list[Fraction] | None:
        """In rising order. None unless it is linear or quadratic in one symbol, with no irrational root."""
        if len(self.symbols) != 1 or self.degree > 2:
            return None
        square, linear, constant = (self.coefficient(*self.symbols * power) for power in (2, 1, 0))
        if not square:
            return [-constant / linear]
        if (discriminant := linear**2 - 4 * square * constant) < 0:
            return []
        root = Fraction(isqrt(discriminant.numerator), isqrt(discriminant.denominator))
        if root**2 != discriminant:
            return None
        return sorted({(-linear + sign * root) / (2 * square) for sign in (1, -1)})


def write_monomial(monomial: Monomial) -> str:
    """`a²b`"""
    powers = ((symbol, len(list(run))) for symbol, run in groupby(monomial))
    return "".join(symbol + {1: "", 2: "²", 3: "³"}.get(power, f"^{power}") for symbol, power in powers)
