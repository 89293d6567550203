"""Question -> Problem -> Trace -> Solution, for the library, the command line and the pages alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

from solver.core.messages import Message, SuanshuError
from solver.core.numbers import write_exact
from solver.core.paper import Item
from solver.core.problem import Problem, Quantity
from solver.language.reader import read_problem
from solver.language.script import has_chinese
from solver.language.sums import read_sum
from solver.models.generator.checkpoint import load_checkpoint
from solver.models.generator.decoding import decode
from solver.models.generator.search import Beam
from solver.models.shipped import DEFAULT_MODEL
from solver.models.trace import MAX_BEAM_WIDTH, Choice, Trace
from solver.models.vocabulary import UNKNOWN_ID
from solver.solving.assembly import Solved
from solver.solving.explain import explain_conversion, explain_sum, unsolved
from solver.solving.gaps import find_gaps
from solver.solving.matching import with_own_answer
from solver.solving.ranking.confidence import Ranking, conclude, rank
from solver.solving.ranking.groups import group_by_answer, proposals_in
from solver.solving.story.text import Story

MAX_CHARACTERS = 1000
MAX_NUMBERS = 30
MAX_DIGITS = 20
_QUESTIONS_AT_ONCE = 288


class _Ready(NamedTuple):
    story: Story
    doubts: list[Message]


class Pipeline:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(
        self, model: str | Path = DEFAULT_MODEL, beam_width: int | None = None, *, reranking: bool = True
    ) -> None:
        """The beam is as wide as the checkpoint says, unless `beam_width` is given."""
        if beam_width is not None and beam_width not in range(1, MAX_BEAM_WIDTH + 1):
            raise SuanshuError("model.beam_width", limit=MAX_BEAM_WIDTH)
        self.name = str(model)
        self.generators, judgement = load_checkpoint(model)
        self.config = self.generators[0].config
        self.beam = Beam(beam_width or judgement.beam_width, judgement.least_share)
        self.judgement = judgement if reranking else judgement.without_reranking()

    @property
    def reranks(self) -> bool:
        return bool(self.judgement.reranker)

    def without_reranking(self) -> Self:
        """A pipeline that shares this one's networks."""
        other = copy(self)
        other.judgement = self.judgement.without_reranking()
        return other

    def read(self, text: str, quantities: Sequence[Quantity] | None = None) -> Problem:
        """Read a problem that the model can take, or raise SuanshuError."""
        _check_length(text)
        problem = _read_chinese(text, quantities)
        self._check_numbers(problem)
        return problem

    def decode(self, problems: Sequence[Problem], forced: Sequence[Choice] = ()) -> list[Trace]:
        """The beams as the networks leave them."""
        return decode(self.generators, self.name, problems, self.beam, forced)

    def trace(self, problems: Sequence[Problem], forced: Sequence[Choice] = ()) -> list[Trace]:
        """The beams with their reranking, as `solve` has them."""
        traces = []
        for trace in self.decode(problems, forced):
            with suppress(SuanshuError):
                trace = self._rank(Story(trace.problem), trace)[1]
            traces.append(trace)
        return traces

    def unfamiliar_share(self, trace: Trace) -> float:
        ids = self.generators[0].vocabulary.encode(token.symbol for token in trace.tokens)
        return ids.count(UNKNOWN_ID) / len(ids)

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]:
        """One result for each question, in order, as soon as its batch is done."""
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            yield from self._solve(
                [(question, None) for question in questions[start : start + _QUESTIONS_AT_ONCE]]
            )

    def solve_with(self, question: Item, quantities: Sequence[Quantity]) -> Solved:
        """Solve with these quantities in place of the reader's."""
        return next(self._solve([(question, quantities)]))

    def _solve(self, questions: Sequence[tuple[Item, Sequence[Quantity] | None]]) -> Iterator[Solved]:
        prepared = [self._prepare(question, quantities) for question, quantities in questions]
        traces = iter(self.decode([item.story.problem for item in prepared if isinstance(item, _Ready)]))
        for (question, _), item in zip(questions, prepared, strict=True):
            solved = item if isinstance(item, Solved) else self._judge(question, item, next(traces))
            yield solved._replace(solution=with_own_answer(solved.solution))

    def _judge(self, question: Item, ready: _Ready, trace: Trace) -> Solved:
        try:
            ranking, trace = self._rank(ready.story, trace)
        except SuanshuError as error:
            return Solved(unsolved(question, [*ready.doubts, error.message], trace.problem), trace)
        return Solved(
            conclude(question, ranking, self.judgement, self.unfamiliar_share(trace), ready.doubts), trace
        )

    def _rank(self, story: Story, trace: Trace) -> tuple[Ranking, Trace]:
        reranker = self.judgement.reranker
        ranking = rank(group_by_answer(story, proposals_in(trace)), reranker)
        return ranking, trace.model_copy(update={"reranking": ranking.for_trace(reranker)})

    def _prepare(self, question: Item, quantities: Sequence[Quantity] | None) -> _Ready | Solved:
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
        story = Story(problem)
        converted = explain_conversion(question, story, doubts)
        return Solved(converted) if converted else _Ready(story, doubts)

    def _check_numbers(self, problem: Problem) -> None:
        numbers = problem.numbers(self.config.quantity_kinds)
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
