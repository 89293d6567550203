"""Ways to divide the cases. Each gives a chart its bars, and the page's address a filter."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from solver.core.numbers import PI, write_exact
from solver.research.failures.analysis import Case, Measure, is_right
from solver.research.failures.calibration import confidence_band
from solver.research.failures.classes import FAULTY_ROWS
from solver.research.failures.tags import Tags

Facet = Callable[[Case], Sequence[str]]
"""The groups that a case is in: none where it doesn't apply, and sometimes several."""

NONE, ANY = "none", "any"
_MOST_GROUPS = 40
_OPERATOR_COUNTS = (0, 1, 2, 3, 4, 5, 6)
_LENGTHS = (0, 30, 40, 50, 60, 80)
_FREQUENCIES = (0, 1, 10, 100, 1000)
_CONSTANTS = {"1": "1", "2": "2", write_exact(PI): "pi"}


class Slice(NamedTuple):
    group: str
    right: int
    total: int


def slice_by(cases: Iterable[Case], facet: Facet, measure: Measure) -> list[Slice]:
    marks = defaultdict(list)
    for case in cases:
        for group in facet(case):
            marks[group].append(is_right(case.finding.result, measure))
    return [Slice(group, sum(marks[group]), len(marks[group])) for group in sorted(marks, key=_order)]


def select(cases: Iterable[Case], filters: Iterable[tuple[Facet, str]]) -> list[Case]:
    """The cases in every one of these groups."""
    wanted = list(filters)
    return [case for case in cases if all(group in facet(case) for facet, group in wanted)]


def worst_first(cases: Iterable[Case], measure: Measure = "solve") -> list[Case]:
    """The model's misses from the surest down, then the faulty rows, then the rest in their order."""

    def standing(case: Case) -> tuple[bool, bool, float]:
        result, is_bad_row = case.finding.result, case.finding.failure_class in FAULTY_ROWS
        is_hit = is_right(result, measure)
        return is_hit, is_bad_row, 0 if is_hit else -result.confidence

    return sorted(cases, key=standing)


def by_template_frequency(counts: Mapping[str, int]) -> Facet:
    """`counts` are of the training rows. Without any, there are no groups."""

    def groups(case: Case) -> list[str]:
        shape = case.finding.shape
        return [_band(counts.get(shape.template, 0), _FREQUENCIES)] if shape and counts else []

    return groups


def by_tag(tags: Tags) -> Facet:
    def groups(case: Case) -> list[str]:
        tag = tags.of(case.row)
        return [*tag.causes, ANY] if tag.causes or tag.note else [NONE]

    return groups


def own_columns(cases: Iterable[Case]) -> list[str]:
    """The user's columns that part the rows into a few groups, as a source or a topic does."""
    cells = {cell: None for case in cases for cell in case.row.columns}
    return [name for name, groups in Counter(name for name, _ in cells).items() if groups <= _MOST_GROUPS]


def by_column(name: str) -> Facet:
    return lambda case: [cell for heading, cell in case.row.columns if heading == name]


def _operator_count(case: Case) -> list[str]:
    shape = case.finding.shape
    return [_band(shape.operator_count, _OPERATOR_COUNTS)] if shape else []


def _constants(case: Case) -> list[str]:
    if case.finding.shape is None:
        return []
    return sorted({_CONSTANTS.get(each, "other") for each in case.finding.shape.constants}) or [NONE]


def _beam(case: Case) -> list[str]:
    """Of the misses."""
    finding = case.finding
    if finding.result.answer_is_right or finding.decoded_text is None:
        return []
    return [NONE if finding.gold_rank is None else ANY]


def _band(amount: int, starts: Sequence[int]) -> str:
    """`3`, `30-39` or `80-`."""
    place = bisect_right(starts, amount)
    if place == len(starts):
        return f"{starts[-1]}-"
    first, last = starts[place - 1], starts[place] - 1
    return str(first) if first == last else f"{first}-{last}"


def _order(group: str) -> tuple[bool, float, str]:
    start = group.partition("-")[0]
    return group != NONE, float(start) if start.isdecimal() else float("inf"), group if group != "pi" else ""


FACETS: Mapping[str, Facet] = {
    "class": lambda case: [case.finding.failure_class],
    "status": lambda case: [case.finding.result.status],
    "operators": _operator_count,
    "length": lambda case: [_band(len(case.row.text), _LENGTHS)],
    "grade": lambda case: [] if case.row.grade is None else [str(case.row.grade)],
    "constant": _constants,
    "beam": _beam,
    "confusion": lambda case: [f"{gold},{ours}" for gold, ours in case.finding.operator_pairs],
    "confidence": lambda case: list(filter(None, [confidence_band(case.finding.result)])),
}
"""Those that need nothing but the case, by their names in the address."""
