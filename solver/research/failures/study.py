"""One model on one part of a data set, with the researcher's tags and perhaps a rival: what a page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.research.data.datasets import Source
from solver.research.data.own_files.entries import OWN_PREFIX
from solver.research.evaluation.report import RowResult
from solver.research.failures.analysis import Analysis, Case, Measure, is_right
from solver.research.failures.comparison import Comparison, compare, shared_measures
from solver.research.failures.parts import THESIS, Example, examples_in, template_counts
from solver.research.failures.slices import (
    FACETS,
    Facet,
    by_column,
    by_tag,
    by_template_frequency,
    own_columns,
    select,
    worst_first,
)
from solver.research.failures.tags import Tags

FILTERS = (*FACETS, "answer", "template", "tag", "change")


def is_filter(name: str) -> bool:
    return name in FILTERS or name.startswith(OWN_PREFIX)


class Rival(NamedTuple):
    name: str
    results: Sequence[RowResult]


@dataclass(frozen=True)
class Study:
    source: Source
    part: str
    model: str
    analysis: Analysis
    tags: Tags
    measure: Measure = "solve"
    rival: Rival | None = None

    @cached_property
    def comparison(self) -> Comparison | None:
        """None without a rival, or if it gives nothing that the measure can judge."""
        if self.rival is None or not shared_measures([self.measure], self.rival.results):
            return None
        return compare(self.analysis.report.results, self.rival.results, self.measure)

    def example(self, case: Case) -> Example | None:
        return self._examples[case.place] if self.part == THESIS else None

    def facet(self, name: str) -> Facet:
        match name:
            case "answer":
                return lambda case: ["right" if self.is_right(case) else "wrong"]
            case "template":
                return by_template_frequency(template_counts(self.source))
            case "tag":
                return by_tag(self.tags)
            case "change":
                return lambda case: [self.comparison.changes[case.place]] if self.comparison else []
        return FACETS.get(name) or by_column(name.removeprefix(OWN_PREFIX))

    def is_right(self, case: Case) -> bool:
        return is_right(case.finding.result, self.measure)

    def own_facets(self) -> list[str]:
        return [OWN_PREFIX + name for name in own_columns(self.analysis.cases)]

    def cases(self, filters: Mapping[str, str]) -> list[Case]:
        cases = select(self.analysis.cases, [(self.facet(name), group) for name, group in filters.items()])
        return cases if self.part == THESIS else worst_first(cases, self.measure)

    @cached_property
    def _examples(self) -> list[Example]:
        return examples_in(self.source)
