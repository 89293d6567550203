"""Question -> Problem -> Trace -> Solution, for the library, the command line and the pages alike."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from solver.arithmetic.numbers import write_exact
from solver.explaining.answer_key import Solved
from solver.explaining.explain import explain, explain_sum, unsolved
from solver.explaining.solution import Proposal
from solver.messages import Message, SuanshuError
from solver.model.checkpoint import load_checkpoint
from solver.model.decoding import decode
from solver.model.shipped import DEFAULT_BEAM_WIDTH, DEFAULT_MODEL
from solver.model.trace import MAX_BEAM_WIDTH, Choice, Trace
from solver.reading.gaps import find_gaps
from solver.reading.problem import Problem, Quantity
from solver.reading.reader import read_problem
from solver.reading.script import has_chinese
from solver.reading.sums import read_sum
from solver.reading.worksheet import Question

MAX_CHARACTERS = 1000
MAX_NUMBERS = 30
MAX_DIGITS = 20
_QUESTIONS_AT_ONCE = 96


class _Ready(NamedTuple):
    problem: Problem
    doubts: list[Message]


class Pipeline:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, model: str | Path = DEFAULT_MODEL, beam_width: int = DEFAULT_BEAM_WIDTH) -> None:
        if beam_width not in range(1, MAX_BEAM_WIDTH + 1):
            raise SuanshuError("model.beam_width", limit=MAX_BEAM_WIDTH)
        self.name = str(model)
        self.beam_width = beam_width
        self.generator, self.confident_above = load_checkpoint(model)

    def read(self, text: str, quantities: Sequence[Quantity] | None = None) -> Problem:
        """Read a problem that the model can take, or raise SuanshuError."""
        _check_length(text)
        problem = _read_chinese(text, quantities)
        self._check_numbers(problem)
        return problem

    def trace(self, problems: Sequence[Problem], forced: Sequence[Choice] = ()) -> list[Trace]:
        return decode(self.generator, self.name, problems, self.beam_width, forced)

    def solve(self, questions: Sequence[Question]) -> Iterator[Solved]:
        """One result for each question, in order, as soon as its batch is done."""
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            yield from self._solve(
                [(question, None) for question in questions[start : start + _QUESTIONS_AT_ONCE]]
            )

    def solve_with(self, question: Question, quantities: Sequence[Quantity]) -> Solved:
        """Solve with these quantities in place of the reader's."""
        return next(self._solve([(question, quantities)]))

    def _solve(self, questions: Sequence[tuple[Question, Sequence[Quantity] | None]]) -> Iterator[Solved]:
        prepared = [self._prepare(question, quantities) for question, quantities in questions]
        traces = iter(self.trace([item.problem for item in prepared if isinstance(item, _Ready)]))
        for (question, _), item in zip(questions, prepared, strict=True):
            if isinstance(item, Solved):
                yield item
                continue
            trace = next(traces)
            proposals = [Proposal(trace.expression(i), c.probability) for i, c in enumerate(trace.candidates)]
            solution = explain(
                question, item.problem, proposals, threshold=self.confident_above, doubts=item.doubts
            )
            yield Solved(solution, trace)

    def _prepare(self, question: Question, quantities: Sequence[Quantity] | None) -> _Ready | Solved:
        """What the model needs, or the result where the model has no part in it."""
        if question.fault:
            return Solved(unsolved(question, [question.fault]))
        gaps, problem = [], None
        try:
            _check_length(question.body)
            if (expression := read_sum(question.body)) is not None:
                return Solved(explain_sum(question, expression))
            gaps = find_gaps(question.body)
            problem = _read_chinese(question.body, quantities)
            self._check_numbers(problem)
        except SuanshuError as error:
            reasons = [gap.message for gap in gaps]
            # A gap knows better why a text without Chinese can't be solved: it may be a broken sum.
            return Solved(
                unsolved(question, reasons if gaps and not problem else [*reasons, error.message], problem)
            )
        doubts = [gap.message for gap in gaps]
        if any(gap.fatal for gap in gaps):
            return Solved(unsolved(question, doubts, problem))
        return _Ready(problem, doubts)

    def _check_numbers(self, problem: Problem) -> None:
        numbers = problem.numbers(self.generator.config.quantity_kinds)
        if not numbers:
            raise SuanshuError("input.no_numbers")
        if len(numbers) > MAX_NUMBERS:
            raise SuanshuError("input.too_many_numbers", count=len(numbers), limit=MAX_NUMBERS)
        if any(len(write_exact(number.value)) > MAX_DIGITS for number in numbers):
            raise SuanshuError("input.number_too_long", limit=MAX_DIGITS)


def _check_length(text: str) -> None:
    if not text.strip():
        raise SuanshuError("input.empty")
    if len(text) > MAX_CHARACTERS:
        raise SuanshuError("input.too_long", count=f"{len(text):,}", limit=f"{MAX_CHARACTERS:,}")


def _read_chinese(text: str, quantities: Sequence[Quantity] | None) -> Problem:
    if not has_chinese(text):
        raise SuanshuError("input.not_chinese")
    return read_problem(text, quantities)
