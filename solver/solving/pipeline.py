"""Question -> Problem -> Trace -> Solution, for the library, the command line and the pages alike."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from solver.core.messages import Message, SuanshuError, message
from solver.core.numbers import write_exact
from solver.core.paper import Item
from solver.core.problem import Problem, Quantity
from solver.core.solution import Solution
from solver.language.constants import demands_equation
from solver.language.reader import read_problem
from solver.language.script import has_chinese, is_traditional
from solver.models.batching import in_batches
from solver.models.generator.config import GeneratorConfig
from solver.models.shipped import DEFAULT_MODEL
from solver.models.trace import MAX_BEAM_WIDTH, Choice, Trace
from solver.solving.assembly import Solved
from solver.solving.explain import explain_conversion, unsolved
from solver.solving.matching import with_own_answer
from solver.solving.ranking.confidence import Ranking, conclude
from solver.solving.rules.dispatch import Rules
from solver.solving.rules.headings import with_orders_checked
from solver.solving.story.text import Story

if TYPE_CHECKING:
    from solver.models.generator.checkpoint import Checkpoint
    from solver.models.generator.network import Generator
    from solver.models.generator.search import Beam
    from solver.solving.passes import Judged, Pass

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
        return self.passes[0].generators

    @property
    def config(self) -> GeneratorConfig:
        return self.generators[0].config

    @cached_property
    def passes(self) -> list["Pass"]:
        from solver.solving.passes import passes_of

        return passes_of(self._checkpoint, self.name, self._beam_width, reranking=self._reranking)

    @property
    def beam(self) -> "Beam":
        return self.passes[0].beam

    @property
    def reranks(self) -> bool:
        return bool(self.passes[0].judgement.reranker)

    def without_reranking(self) -> Self:
        """A pipeline that shares this one's networks."""
        other = copy(self)
        other.passes = [each._replace(judgement=each.judgement.without_reranking()) for each in self.passes]
        return other

    def read(self, text: str, quantities: Sequence[Quantity] | None = None) -> Problem:
        """Read a problem that the model can take, or raise SuanshuError."""
        _check_length(text)
        problem = _read_chinese(text, quantities)
        self._check_numbers(problem)
        return problem

    def trace(self, problems: Sequence[Problem], forced: Sequence[Choice] = ()) -> list[Trace]:
        """The beams with their reranking, as `solve` has them."""
        stories, lengths = [Story(each) for each in problems], [len(each.text) for each in problems]
        return [each.trace for each in in_batches(lambda batch: self._judge(batch, forced), stories, lengths)]

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]:
        """One result for each question, in order, a few hundred at a time."""
        for start in range(0, len(questions), _QUESTIONS_AT_ONCE):
            some = questions[start : start + _QUESTIONS_AT_ONCE]
            lengths = [len(question.body) for question in some]
            yield from in_batches(
                self._solve, [(question, None) for question in some], lengths, self._threads()
            )

    def solve_with(
        self,
        question: Item,
        quantities: Sequence[Quantity] | None,
        on_reading: Callable[[Solved], None] | None = None,
    ) -> Solved:
        """With these quantities in place of the reader's. `on_reading` hears what the model tells a rule."""
        return next(self._solve([(question, quantities)], on_reading))

    def _solve(
        self,
        questions: Sequence[tuple[Item, Sequence[Quantity] | None]],
        on_reading: Callable[[Solved], None] | None = None,
    ) -> Iterator[Solved]:
        """Rules come first, unless the teacher has set the quantities that the model is to use."""

        def ask_model(item: Item) -> Solution:
            reading = next(self._by_model([(item, None)]))
            if on_reading:
                on_reading(reading)
            return reading.solution

        rules = Rules(ask_model)
        exact = [None if item.fault or quantities else rules.solve(item) for item, quantities in questions]
        read = self._by_model([each for each, found in zip(questions, exact, strict=True) if not found])
        return (
            _finished(rules, item, Solved(solution) if solution else next(read), by_rule=bool(solution))
            for (item, _), solution in zip(questions, exact, strict=True)
        )

    def _by_model(self, questions: Sequence[tuple[Item, Sequence[Quantity] | None]]) -> Iterator[Solved]:
        prepared = [self._prepare(question, quantities) for question, quantities in questions]
        decoded = self._judge([item.story for item in prepared if isinstance(item, _Ready)])
        return (
            item if isinstance(item, Solved) else _concluded(question, next(decoded), item.doubts)
            for (question, _), item in zip(questions, prepared, strict=True)
        )

    def _judge(self, stories: Sequence[Story], forced: Sequence[Choice] = ()) -> Iterator["Judged"]:
        if not stories:
            return iter(())
        from solver.solving.passes import judge

        return judge(self.passes, stories, forced)

    def _threads(self) -> int:
        """Rules alone gain nothing from threads, and mustn't wait for torch to load."""
        if "_checkpoint" not in vars(self):
            return 1
        import torch

        return torch.get_num_threads()

    def _prepare(self, question: Item, quantities: Sequence[Quantity] | None) -> _Ready | Solved:
        """What the model needs, or the result where the model has no part in it."""
        from solver.solving.gaps import find_gaps

        if question.fault:
            return Solved(unsolved(question, [question.fault]))
        gaps, problem = [], None
        try:
            _check_length(question.body)
            gaps = find_gaps(question.body, question)
            problem = _read_chinese(self._with_method(question), quantities)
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
        story = Story(problem, question.script)
        # With the teacher's quantities no rule was tried.
        converted = quantities and explain_conversion(question, story, doubts)
        return Solved(converted) if converted else _Ready(story, doubts)

    def _with_method(self, item: Item) -> str:
        """The model reads only the text, so that must tell it of a heading's 列方程."""
        is_untold = "equation" in item.methods and not demands_equation(item.body)
        if not (is_untold and self.config.wide_language):
            return item.body
        return item.body + ("（列方程式解）" if is_traditional(item.body) else "（列方程解）")

    def _check_numbers(self, problem: Problem) -> None:
        numbers = problem.numbers(self.config.quantity_kinds)
        if not numbers:
            raise SuanshuError("input.no_numbers")
        if len(numbers) > MAX_NUMBERS:
            raise SuanshuError("input.too_many_numbers", count=len(numbers), limit=MAX_NUMBERS)
        if any(len(write_exact(number.value)) > MAX_DIGITS for number in numbers):
            raise SuanshuError("input.number_too_long", limit=MAX_DIGITS)


def _concluded(question: Item, judged: "Judged", doubts: list[Message]) -> Solved:
    if offered := judged.among_options(question):
        doubts = [*doubts, message("judging.by_options")]
    trace, ranking, judgement, unfamiliar = offered or judged
    if isinstance(ranking, Ranking):
        return Solved(conclude(question, ranking, judgement, unfamiliar, doubts), trace)
    return Solved(unsolved(question, [*doubts, ranking], trace.problem), trace)


def _finished(rules: Rules, item: Item, solved: Solved, *, by_rule: bool) -> Solved:
    if not by_rule and not item.fault and (part := rules.solve_in_part(solved.solution)):
        solved = Solved(part)
    elif not by_rule:
        solved = solved._replace(solution=rules.as_asked(solved.solution))
    return solved._replace(solution=with_own_answer(with_orders_checked(solved.solution)))


def _check_length(text: str) -> None:
    if not text.strip():
        raise SuanshuError("input.empty")
    if len(text) > MAX_CHARACTERS:
        raise SuanshuError("input.too_long", count=f"{len(text):,}", limit=f"{MAX_CHARACTERS:,}")


def _read_chinese(text: str, quantities: Sequence[Quantity] | None) -> Problem:
    if not has_chinese(text):
        raise SuanshuError("input.not_chinese")
    return read_problem(text, quantities)
