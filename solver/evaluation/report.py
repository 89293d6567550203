"""Scoring a model on a split. Every row counts, and one that can't be read is wrong."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from solver.arithmetic.printer import write_plain
from solver.data.rows import Row
from solver.evaluation.expressible import inexpressible_ids
from solver.evaluation.metrics import Marks, mark
from solver.evaluation.readable import read_texts
from solver.explaining.solution import Status
from solver.model.gold import Obstacle
from solver.pipeline import Pipeline
from solver.reading.sheets import split_problem
from solver.records import Record

_ROWS_AT_ONCE = 288


class RowResult(Record):
    id: str
    grade: int | None
    expression: str | None
    """The chosen equation for the row's whole text."""
    marks: Marks
    status: Status
    """This and the rest are what `suanshu solve` gives: after splitting, rounding and the checks."""
    answer: str | None
    confidence: float
    answer_is_right: bool


class Report(Record):
    results: tuple[RowResult, ...]
    inexpressible: dict[Obstacle, list[str]] | None
    """None for a set without equations."""

    def counts(self) -> dict[str, tuple[int, int]]:
        """Each figure as (count, out of)."""
        rows = len(self.results)
        names = Marks._fields if self.inexpressible is not None else ("value",)
        confident = [result for result in self.results if result.status == "confident"]
        return {
            **{name: (sum(getattr(result.marks, name) for result in self.results), rows) for name in names},
            "solve": (sum(result.answer_is_right for result in self.results), rows),
            "confident": (len(confident), rows),
            "right_when_confident": (sum(result.answer_is_right for result in confident), len(confident)),
        }

    def by_grade(self) -> dict[int, tuple[int, int]]:
        """Right through `suanshu solve`, as (count, out of), where the rows have grades."""
        marks = defaultdict(list)
        for result in self.results:
            if result.grade is not None:
                marks[result.grade].append(result.answer_is_right)
        return {grade: (sum(marks[grade]), len(marks[grade])) for grade in sorted(marks)}


def evaluate(pipeline: Pipeline, rows: Sequence[Row], on_row: Callable[[], None] = lambda: None) -> Report:
    results = []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        for result in _evaluate(pipeline, rows[start : start + _ROWS_AT_ONCE]):
            results.append(result)
            on_row()
    has_equations = any(row.equation is not None for row in rows)
    inexpressible = inexpressible_ids(rows, pipeline.config) if has_equations else None
    return Report(results=tuple(results), inexpressible=inexpressible)


def _evaluate(pipeline: Pipeline, rows: Sequence[Row]) -> list[RowResult]:
    solved = list(pipeline.solve([split_problem(row.text)[0] for row in rows]))
    # Most rows reach the model unchanged, and their decode serves both figures.
    traces = {trace.problem.text: trace for _, trace in solved if trace}
    others = [row.text for row in rows if row.text not in traces]
    traces |= {trace.problem.text: trace for trace in pipeline.trace(read_texts(others, pipeline.config))}

    results = []
    for row, (solution, _) in zip(rows, solved, strict=True):
        expression, marks = None, Marks()
        if trace := traces.get(row.text):
            expression = write_plain(trace.expression())
            marks = mark(row, trace.expression(), trace.problem.numbers(pipeline.config.quantity_kinds))
        results.append(
            RowResult(
                id=row.id,
                grade=row.grade,
                expression=expression,
                marks=marks,
                status=solution.status,
                answer=solution.answer,
                confidence=solution.confidence,
                answer_is_right=row.has_answer(solution.answers[0].value if solution.answers else None),
            )
        )
    return results
