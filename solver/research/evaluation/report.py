"""Scoring a model on a split. Every row counts, and one that can't be read is wrong."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, Self

from solver.core.answers import Answer
from solver.core.records import Record
from solver.core.solution import Solution, Status
from solver.models.generator.gold import Obstacle
from solver.models.trace import Trace
from solver.papers.sheets import split_problem
from solver.research.data.rows import Row, write_program
from solver.research.evaluation.expressible import read_texts
from solver.research.evaluation.metrics import Marks, mark_candidate

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline  # brings torch, which reading a stored result doesn't need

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
    answers: tuple[Answer, ...] = ()
    confidence: float
    answer_is_right: bool


class Report(Record):
    results: tuple[RowResult, ...]
    inexpressible: dict[Obstacle, list[str]] | None
    """None for a set without equations."""

    @classmethod
    def of(
        cls, rows: Sequence[Row], results: Iterable[RowResult], obstacles: Iterable[Obstacle | None]
    ) -> Self:
        if all(row.program is None for row in rows):
            return cls(results=tuple(results), inexpressible=None)
        ids: dict[Obstacle, list[str]] = {}
        for row, obstacle in zip(rows, obstacles, strict=True):
            if obstacle:
                ids.setdefault(obstacle, []).append(row.id)
        return cls(results=tuple(results), inexpressible=ids)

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


class Scored(NamedTuple):
    result: RowResult
    solution: Solution
    trace: Trace | None
    """The decode that gave the answer, or else that of the row's whole text."""
    is_by_rule: bool = False
    """A bare sum or a conversion is answered without the generator."""


def batches(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield rows[start : start + _ROWS_AT_ONCE]


def score(pipeline: "Pipeline", rows: Sequence[Row]) -> Iterator[Scored]:
    # A row with several answers may ask several questions, which the solver takes one by one.
    asked = [split_problem(row.text)[: max(len(row.answers), 1)] for row in rows]
    solving = iter(pipeline.solve([item for items in asked for item in items]))
    solved = [_together([next(solving) for _ in items]) for items in asked]
    # Most rows reach the model unchanged, and their decode serves both figures.
    traces = {trace.problem.text: trace for _, trace in solved if trace}
    others = [row.text for row in rows if row.text not in traces]
    traces |= {trace.problem.text: trace for trace in pipeline.trace(read_texts(others, pipeline.config))}

    for row, (solution, answering) in zip(rows, solved, strict=True):
        expression, marks, is_right = None, Marks(), row.is_answered_by(solution.answers)
        if trace := traces.get(row.text):
            expression = write_program(trace.program()) or None
            marks = mark_candidate(row, trace, trace.problem.numbers(pipeline.config.quantity_kinds))
            if trace is answering and any(answer.number is None for answer in row.answers):
                marks = marks._replace(value=is_right)  # A verdict or a name has no tolerance to be within.
        result = RowResult(
            id=row.id,
            grade=row.grade,
            expression=expression,
            marks=marks,
            status=solution.status,
            answer=solution.answer,
            answers=solution.answers,
            confidence=solution.confidence,
            answer_is_right=is_right,
        )
        yield Scored(result, solution, answering or trace, answering is None and bool(solution.answers))


def _together(parts: Sequence[tuple[Solution, Trace | None]]) -> tuple[Solution, Trace | None]:
    """The answers up to the first question without one, as sure as the least sure, and the first's trace."""
    (first, trace), solutions = parts[0], [solution for solution, _ in parts]
    if len(parts) == 1 or not first.answers:
        return first, trace
    answered = list(takewhile(lambda solution: solution.answers, solutions))
    whole = {
        "answers": tuple(answer for solution in answered for answer in solution.answers),
        "written_answer": "；".join(solution.written_answer for solution in answered),
        "status": "confident" if all(each.status == "confident" for each in solutions) else "check",
        "confidence": min(solution.confidence for solution in solutions),
    }
    return first.model_copy(update=whole), trace
