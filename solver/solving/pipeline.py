"""Question -> Problem -> Trace -> Solution, for the library, the command line and the pages alike."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from solver.core.messages import Message, SuanshuError
from solver.core.numbers import write_exact
from solver.core.paper import Item
from solver.core.problem import Problem, Quantity
from solver.core.solution import Solution
from solver.language.reader import read_problem
from solver.language.script import has_chinese
from solver.models.generator.config import GeneratorConfig, Judgement
from solver.models.shipped import DEFAULT_MODEL
from solver.models.trace import MAX_BEAM_WIDTH, Choice, Trace
from solver.models.vocabulary import UNKNOWN_ID
from solver.solving.assembly import Solved
from solver.solving.explain import explain_conversion, unsolved
from solver.solving.gaps import find_gaps
from solver.solving.matching import with_own_answer
from solver.solving.ranking.confidence import Ranking, conclude, rank
from solver.solving.ranking.groups import group_by_answer, proposals_in
from solver.solving.rules.dispatch import Rules
from solver.solving.story.text import Story

if TYPE_CHECKING:
    from solver.models.generator.checkpoint import Checkpoint
    from solver.models.generator.network import Generator
    from solver.models.generator.search import Beam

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
        self,
        model: str | Path = DEFAULT_MODEL,
        beam_width: int | None = None,
        *,
        reranking: bool = True,
        lazily: bool = False,
    ) -> None:
        """The beam is as wide as the checkpoint says, unless `beam_width` is given.

        `lazily` leaves torch and the checkpoint alone until an item needs them.
        """
        if beam_width is not None and beam_width not in range(1, MAX_BEAM_WIDTH + 1):
            raise SuanshuError("model.beam_width", limit=MAX_BEAM_WIDTH)
        self.name = str(model)
        self._model, self._beam_width, self._reranking = model, beam_width, reranking
        if not lazily:
            self._checkpoint  # noqa: B018

    @cached_property
    def _checkpoint(self) -> "Checkpoint":
        from solver.models.generator.checkpoint import load_checkpoint

        return load_checkpoint(self._model)

    @property
    def generators(self) -> list["Generator"]:
        return self._checkpoint.generators

    @property
    def config(self) -> GeneratorConfig:
        return self._checkpoint.config

    @cached_property
    def beam(self) -> "Beam":
        from solver.models.generator.search import Beam

        return Beam(self._beam_width or self.judgement.beam_width, self.judgement.least_share)

    @cached_property
    def judgement(self) -> Judgement:
        judgement = self._checkpoint.judgement
        return judgement if self._reranking else judgement.without_reranking()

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
        if not problems:
            return []
        from solver.models.generator.decoding import decode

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
        """Rules come first, unless the teacher has set the quantities that the model is to use."""
        rules = Rules(self._ask_model)
        exact = [None if item.fault or quantities else rules.solve(item) for item, quantities in questions]
        read = self._by_model([each for each, found in zip(questions, exact, strict=True) if not found])
        for (item, _), solution in zip(questions, exact, strict=True):
            solved = Solved(solution) if solution else next(read)
            if not solution and not item.fault and (part := rules.solve_in_part(solved.solution)):
                solved = Solved(part)
            yield solved._replace(solution=with_own_answer(solved.solution))

    def _ask_model(self, item: Item) -> Solution:
        return next(self._by_model([(item, None)])).solution

    def _by_model(self, questions: Sequence[tuple[Item, Sequence[Quantity] | None]]) -> Iterator[Solved]:
        prepared = [self._prepare(question, quantities) for question, quantities in questions]
        traces = iter(self.decode([item.story.problem for item in prepared if isinstance(item, _Ready)]))
        for (question, _), item in zip(questions, prepared, strict=True):
            yield item if isinstance(item, Solved) else self._judge(question, item, next(traces))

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
            gaps = find_gaps(question.body, question)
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
        # With the teacher's quantities no rule was tried.
        converted = quantities and explain_conversion(question, story, doubts)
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
