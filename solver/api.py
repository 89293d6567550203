"""The public library."""

from pathlib import Path
from typing import Self

from solver.explaining.solution import Solution
from solver.messages import message
from solver.model.shipped import DEFAULT_MODEL
from solver.model.trace import Trace
from solver.pipeline import Pipeline
from solver.reading.sheets import split_problem, split_sheet


class Solver:
    """Make one with `Solver.load()`. Threads may share it."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    @classmethod
    def load(
        cls, model: str | Path = DEFAULT_MODEL, *, beam_width: int | None = None, reranking: bool = True
    ) -> Self:
        """Load a shipped model by name, or a checkpoint folder. Raises SuanshuError if it can't be used."""
        return cls(Pipeline(model, beam_width, reranking=reranking))

    def solve(self, text: str) -> Solution:
        """Solve one problem. Text that can't be solved gives an `unsolved` solution, with its reason."""
        questions = split_problem(text)
        solution = next(self._pipeline.solve(questions[:1])).solution
        if len(questions) == 1 or solution.status == "unsolved":
            return solution
        doubt = message("input.several_questions", count=len(questions))
        return solution.model_copy(update={"status": "check", "doubts": (doubt, *solution.doubts)})

    def solve_sheet(self, text: str) -> list[Solution]:
        """Split a worksheet, and solve each of its questions."""
        return [solved.solution for solved in self._pipeline.solve(split_sheet(text).questions)]

    def trace(self, text: str) -> Trace:
        """The decode behind `solve(text)`. Raises SuanshuError for text that the model can't take."""
        return self._pipeline.trace([self._pipeline.read(split_problem(text)[0].body)])[0]
