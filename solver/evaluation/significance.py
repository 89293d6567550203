"""Whether two systems differ by more than chance on the same rows."""

from fractions import Fraction

SIGNIFICANCE_LEVEL = 0.05


def mcnemar(fixed: int, broken: int) -> float:
    """The p-value of McNemar's exact two-sided test, from the rows that only one system gets right."""
    changed = fixed + broken
    ways = tail = 1
    for count in range(min(fixed, broken)):
        ways = ways * (changed - count) // (count + 1)
        tail += ways
    return min(1.0, float(Fraction(2 * tail, 2**changed)))


def write_p_value(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
