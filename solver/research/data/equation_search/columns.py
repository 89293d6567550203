"""Arithmetic on whole columns of floats, for enumerating equations."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.core.expression import DIVISIONS, Operator

Column = NDArray[Any]


def apply(operator: Operator, front: Column, back: Column) -> Column:
    """Zero where the operation would do nothing that a plainer one doesn't."""
    if operator in ("gcd", "lcm"):
        is_whole = (front % 1 == 0) & (back % 1 == 0) & (np.minimum(front, back) > 1) & (front * back < 1e12)
        whole = np.gcd if operator == "gcd" else np.lcm
        return np.asarray(whole((front * is_whole).astype(int), (back * is_whole).astype(int)), dtype=float)
    if operator in ("floor", "ceil", "mod"):
        quotient = np.floor(front / back + 1e-9)
        left = front - quotient * back
        value = left if operator == "mod" else quotient + (operator == "ceil")
        return np.where((left > 1e-7) & (quotient >= 1), value, 0)
    return shade(operator, front, back)


def shade(operator: Operator, front: Column, back: Column) -> Column:
    """Whole-number operations have stand-ins, with the same symmetries."""
    if operator in ("+", "gcd"):
        return np.asarray(front + back + (operator == "gcd") * np.e)
    if operator in ("*", "lcm"):
        return np.asarray(front * back * (np.e if operator == "lcm" else 1))
    if operator == "-":
        return np.asarray(front - back)
    return np.asarray(front / back + DIVISIONS.index(operator) / np.e)


def keys(values: Column, bits: int = 30) -> Column:
    """Equal for values that agree in about this many binary digits."""
    dropped = 52 - bits
    return np.asarray((values.view(np.int64) + (1 << dropped - 1)) >> dropped)


def least(scores: Column, most: int) -> Column:
    """The places of the lowest scores, in their order."""
    return np.arange(len(scores)) if len(scores) <= most else np.sort(np.argpartition(scores, most)[:most])
