"""The public library."""

from pathlib import Path
from typing import Self

from solver.classroom.key import Entry
from solver.classroom.practice import DEFAULT_SEED, QUESTION_LIMIT
from solver.classroom.practice.offers import load_asker, write_questions
from solver.classroom.practice.variants import vary
from solver.core.messages import message
from solver.core.solution import Solution
from solver.models.attribution import Attribution
from solver.models.shipped import DEFAULT_MODEL
from solver.models.trace import Trace
from solver.papers.sheets import split_problem, split_sheet
from solver.solving.inspection import attribute
from solver.solving.pipeline import Pipeline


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
        return [solved.solution for solved in self._pipeline.solve(split_sheet(text).items)]

    def ask(self, text: str, limit: int = QUESTION_LIMIT) -> list[Solution]:
        """New questions about a problem or a bare story, easy to hard, each solved and `confident`.

        There may be none. Raises SuanshuError for text that can't be read.
        """
        return [new.solution for new in write_questions(load_asker(self._pipeline), self._parts(text), limit)]

    def vary(self, text: str, count: int = 1, *, seed: int = DEFAULT_SEED) -> list[Solution]:
        """Up to `count` variants of a problem, each solved and as sure as `solve(text)` is.

        A text that asks several questions gives a solution for each, variant by variant. Raises
        SuanshuError, with the reason, for a problem that can't be varied.
        """
        return [
            entry.solution
            for variant in vary(self._parts(text), count, seed, self._pipeline)
            for entry in variant
        ]

    def trace(self, text: str) -> Trace:
        """The decode behind `solve(text)`. Raises SuanshuError for text that the model can't take."""
        item = split_problem(text)[0]
        own = next(self._pipeline.solve([item])).trace
        return own or self._pipeline.trace([self._pipeline.read(item.body)])[0]

    def attribute(self, trace: Trace, candidate: int | None = None) -> Attribution:
        """How each of a candidate's choices moves when a word is hidden; by default the chosen one's.

        Raises SuanshuError for a trace that another model decoded.
        """
        return attribute(self._pipeline, trace, candidate)

    def _parts(self, text: str) -> list[Entry]:
        return [Entry.of(solved) for solved in self._pipeline.solve(split_problem(text))]
