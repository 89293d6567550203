"""Shares and gaps with 95% intervals. Marks are [seeds, rows].

With one seed, an interval covers the draw of the test rows alone. With more, it covers the seeds as well.
"""

from math import hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.research.evaluation.metrics import Z_95, interval
from solver.research.training.reproduction.results import Flags

_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(marks: Flags) -> Estimate:
    own, seeds = counted_share(float(marks.mean()), marks.shape[1]), _seed_margin(marks.mean(1))
    low, high = own.value - hypot(own.value - own.low, seeds), own.value + hypot(own.high - own.value, seeds)
    return Estimate(own.value, max(0.0, low), min(1.0, high))


def counted_share(value: float, rows: int) -> Estimate:
    return Estimate(value, *interval(round(value * rows), rows))


def paired_gap(first: Flags, second: Flags) -> Estimate:
    """How far the first model is ahead on the same rows, with a continuity correction."""
    differences = first.astype(float) - second
    rows, value = differences.shape[1], float(differences.mean())
    row_margin = Z_95 * float(differences.mean(0).std()) / sqrt(rows) + 1 / rows
    margin = hypot(row_margin, _seed_margin(differences.mean(1)))
    return Estimate(value, value - margin, value + margin)


def unpaired_gap(first: Estimate, second: Estimate) -> Estimate:
    """Newcombe's interval, for figures from different rows."""
    value = first.value - second.value
    return Estimate(
        value,
        value - hypot(first.value - first.low, second.high - second.value),
        value + hypot(first.high - first.value, second.value - second.low),
    )


def _seed_margin(by_seed: NDArray[np.float64]) -> float:
    freedom = len(by_seed) - 1
    if not freedom:
        return 0.0
    # Student's t, and beyond the table its expansion around the normal quantile.
    quantile = (
        _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else Z_95 + 2.372 / freedom + 2.82 / freedom**2
    )
    return quantile * float(by_seed.std(ddof=1)) / sqrt(len(by_seed))
