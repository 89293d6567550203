"""A model on a list of rows: the one call behind `suanshu eval` and the Failures page."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, get_args

from pydantic import TypeAdapter

from solver.models.trace import StepOperator
from solver.research import cache
from solver.research.data.rows import Row
from solver.research.evaluation.digests import digest, model_digest, rows_digest
from solver.research.evaluation.report import Report, RowResult, batches, score
from solver.research.failures.classes import FailureClass
from solver.research.failures.findings import Finding, examine

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline

Measure = Literal["solve", "value", "strict"]
"""What counts as right: the final answer, the equation's value, or the equation. As in `Report.counts`."""
MEASURES: tuple[Measure, ...] = get_args(Measure)

_FINDINGS, _RESULTS = TypeAdapter(list[Finding]), TypeAdapter(list[RowResult])


def is_right(result: RowResult, measure: Measure) -> bool:
    return {"solve": result.answer_is_right, "value": result.marks.value, "strict": result.marks.strict}[
        measure
    ]


class Case(NamedTuple):
    place: int
    """Among the rows, from 0."""
    row: Row
    finding: Finding


@dataclass(frozen=True)
class Analysis:
    cases: tuple[Case, ...]

    @classmethod
    def of(cls, rows: Sequence[Row], found: Iterable[list[Finding]], on_rows: Callable[[int], None]) -> Self:
        """`found` has the findings of each batch of the rows, in order."""
        cases: list[Case] = []
        for findings in found:
            cases += [Case(place, rows[place], each) for place, each in enumerate(findings, len(cases))]
            on_rows(len(cases))
        return cls(tuple(cases))

    @cached_property
    def report(self) -> Report:
        findings = [case.finding for case in self.cases]
        rows = [case.row for case in self.cases]
        return Report.of(rows, (each.result for each in findings), (each.obstacle for each in findings))

    @property
    def measures(self) -> tuple[Measure, ...]:
        """Those that these rows allow."""
        return tuple(m for m in MEASURES if m != "strict" or self.report.inexpressible is not None)

    def class_counts(self, classes: Sequence[FailureClass]) -> dict[FailureClass, int]:
        """Those of `classes` that have cases, the commonest first."""
        counts = Counter(case.finding.failure_class for case in self.cases)
        return {name: counts[name] for name in sorted(classes, key=lambda n: -counts[n]) if counts[name]}

    def confusion(self) -> Counter[tuple[StepOperator, StepOperator]]:
        """Steps, by the gold operator and the model's."""
        return Counter(pair for case in self.cases for pair in case.finding.operator_pairs)


class Predictor:
    """A model and its search. The model loads only when a row isn't in `owner`'s cache."""

    def __init__(
        self, model: str, beam_width: int | None = None, *, reranking: bool = True, owner: str = ""
    ) -> None:
        self._model, self._beam_width, self._reranking = model, beam_width, reranking
        self.digest = digest([model_digest(model), beam_width, reranking, owner])

    @cached_property
    def pipeline(self) -> "Pipeline":
        """Its own, since one loaded earlier may be of weights that have been trained over."""
        from solver.solving.pipeline import Pipeline

        return Pipeline(self._model, self._beam_width, reranking=self._reranking)

    def rows_to_predict(self, rows: Sequence[Row]) -> int:
        return sum(len(batch) for batch in batches(rows) if not cache.is_kept(self._key(batch)))

    def analyse(self, rows: Sequence[Row], on_rows: Callable[[int], None] = lambda done: None) -> Analysis:
        return Analysis.of(rows, map(self.findings, batches(rows)), on_rows)

    def findings(self, batch: Sequence[Row]) -> list[Finding]:
        """Each batch is kept as it ends, so a run that is stopped goes on from there."""
        return cache.kept(self._key(batch), _FINDINGS, partial(self._examine, batch))

    def rows_to_score(self, rows: Sequence[Row]) -> int:
        return sum(len(batch) for batch in batches(rows) if not cache.is_kept(f"{self._key(batch)} results"))

    def score(
        self, rows: Sequence[Row], on_rows: Callable[[int], None] = lambda done: None
    ) -> list[RowResult]:
        """Without the classes and the diverging steps, which take longer."""
        results: list[RowResult] = []
        for batch in batches(rows):
            results += cache.kept(f"{self._key(batch)} results", _RESULTS, partial(self._score, batch))
            on_rows(len(results))
        return results

    def _score(self, rows: Sequence[Row]) -> list[RowResult]:
        return [scored.result for scored in score(self.pipeline, rows)]

    def _examine(self, rows: Sequence[Row]) -> list[Finding]:
        return examine(self.pipeline, rows)

    def _key(self, rows: Sequence[Row]) -> str:
        return self.digest + rows_digest(rows)
