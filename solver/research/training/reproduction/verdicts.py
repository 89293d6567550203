"""Whether our results bear out the thesis: its claims that one model beats another, and its figures."""

from typing import Literal, NamedTuple

from solver.research.evaluation.metrics import mcnemar
from solver.research.training.reproduction import published
from solver.research.training.reproduction.estimates import Estimate, counted_share, paired_gap, unpaired_gap
from solver.research.training.reproduction.published import Measure
from solver.research.training.reproduction.results import Mark, Results, Variant

Verdict = Literal["agrees", "disagrees", "within_noise"]
Detail = Literal["smaller", "larger", "reversed", "absent", "higher", "lower"]
Scoring = Literal["literal", "strict", "value"]

SCORINGS: tuple[Scoring, ...] = ("literal", "strict", "value")
MARKS_FOR: dict[Measure, dict[Scoring, Mark]] = {
    "accuracy": {"literal": "literal", "strict": "strict", "value": "value"},
    # Normalisation moves no operator, so the two scorings are one.
    "operator": {"literal": "operator"},
    "number_selection": {"literal": "literal_number_selection", "strict": "number_selection"},
}


class Finding(NamedTuple):
    verdict: Verdict
    detail: Detail | None = None


class Claim(NamedTuple):
    ahead: Variant
    behind: Variant
    measure: Measure = "accuracy"

    @property
    def published_gap(self) -> float:
        return published.FIGURES[self.ahead][self.measure] - published.FIGURES[self.behind][self.measure]


CLAIMS = (
    Claim("generator", "baseline"),
    Claim("no_normalisation", "baseline"),
    Claim("generator", "no_normalisation"),
    Claim("generator", "no_self_attention"),
    Claim("generator", "no_normalisation", "operator"),
    Claim("generator", "no_normalisation", "number_selection"),
    Claim("generator", "no_self_attention", "operator"),
    Claim("generator", "no_self_attention", "number_selection"),
)


class Comparison(NamedTuple):
    gap: Estimate
    p_values: list[float]
    """McNemar's exact test, for each seed."""
    finding: Finding


def weigh_claim(results: Results, claim: Claim, scoring: Scoring) -> Comparison:
    mark = MARKS_FOR[claim.measure][scoring]
    ahead, behind = results.marks(claim.ahead, mark), results.marks(claim.behind, mark)
    gap = paired_gap(ahead, behind)
    only_ahead, only_behind = (ahead & ~behind).sum(1).tolist(), (behind & ~ahead).sum(1).tolist()
    return Comparison(gap, list(map(mcnemar, only_ahead, only_behind)), judge_gap(gap, claim.published_gap))


def judge_gap(ours: Estimate, theirs: float) -> Finding:
    """The thesis gives no interval for a gap, so it is taken to be as uncertain as ours."""
    excess = unpaired_gap(ours, Estimate(theirs, *(theirs + end - ours.value for end in ours[1:])))
    if ours.high < 0:
        return Finding("disagrees", "reversed")
    if ours.low <= 0:
        return Finding("disagrees", "absent") if excess.high < 0 else Finding("within_noise")
    return Finding("agrees", "smaller" if excess.high < 0 else "larger" if excess.low > 0 else None)


def judge_figure(ours: Estimate, theirs: float, their_rows: int = published.ROWS) -> Finding:
    excess = unpaired_gap(ours, counted_share(theirs, their_rows))
    if excess.low <= 0 <= excess.high:
        return Finding("within_noise")
    return Finding("disagrees", "higher" if excess.value > 0 else "lower")
