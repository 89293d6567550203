"""Two systems on the same rows."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from solver.research.evaluation.metrics import SIGNIFICANCE_LEVEL, mcnemar
from solver.research.evaluation.report import RowResult
from solver.research.failures.analysis import Measure, is_right

Change = Literal["fixed", "broken", "both_wrong", "both_right"]
"""From the other system to ours: `fixed` is right here and wrong there."""
CHANGES: tuple[Change, ...] = get_args(Change)


class Comparison(NamedTuple):
    changes: tuple[Change, ...]
    """One for each row."""
    counts: Counter[Change]

    @property
    def right(self) -> tuple[int, int]:
        """Ours, and the other's."""
        both = self.counts["both_right"]
        return both + self.counts["fixed"], both + self.counts["broken"]

    @property
    def p_value(self) -> float:
        return mcnemar(self.counts["fixed"], self.counts["broken"])

    @property
    def verdict(self) -> Literal["better", "worse", "noise"]:
        if self.p_value >= SIGNIFICANCE_LEVEL:
            return "noise"
        return "better" if self.counts["fixed"] > self.counts["broken"] else "worse"


def compare(ours: Sequence[RowResult], theirs: Sequence[RowResult], measure: Measure) -> Comparison:
    changes = tuple(
        _change(is_right(one, measure), is_right(other, measure))
        for one, other in zip(ours, theirs, strict=True)
    )
    return Comparison(changes, Counter(changes))


def shared_measures(measures: Sequence[Measure], theirs: Sequence[RowResult]) -> list[Measure]:
    """A system that gives only answers has no equations to compare."""
    return [m for m in measures if m != "strict" or any(result.expression for result in theirs)]


def _change(ours: bool, theirs: bool) -> Change:
    if ours == theirs:
        return "both_right" if ours else "both_wrong"
    return "fixed" if ours else "broken"
