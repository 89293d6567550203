"""The record of how a decode's choices move when a word is hidden. Pages read this, as they read a trace."""

from collections.abc import Iterator
from math import log
from typing import Literal

from solver.core.paper import Span
from solver.core.records import Record
from solver.models.trace import SYMMETRIC, Trace

Part = Literal["operator", "front", "back"]
_NEVER = 1e-6


class Word(Record):
    """A word, hidden at all its mentions at once. In a long text it may be a run of words."""

    text: str
    spans: tuple[Span, ...]


class Effects(Record):
    probability: float
    """With nothing hidden."""
    hidden: tuple[float, ...]
    """With each of the attribution's words hidden."""

    @property
    def weights(self) -> list[float]:
        """The log-odds that each word adds; below 0 where the model is surer without it."""
        return [_log_odds(self.probability) - _log_odds(each) for each in self.hidden]

    def strongest(self, count: int) -> list[int]:
        """The places of the words that matter most, either way."""
        weights = self.weights
        return sorted(range(len(weights)), key=lambda place: -abs(weights[place]))[:count]


class Contest(Record):
    """One of a step's choices. An option is a place in the trace's `operators`, or in the pool."""

    part: Part
    options: tuple[int, ...]
    """The one chosen. Where the order is free, as for ＋, either operand counts as the front."""
    chosen: Effects
    rival: int | None
    """The likeliest other option, with nothing hidden."""
    runner_up: Effects | None


class StepEffects(Record):
    whole: Effects
    """Of the operator and its operands together."""
    contests: tuple[Contest, ...]


class Attribution(Record):
    candidate: int
    words: tuple[Word, ...]
    steps: tuple[StepEffects, ...]

    def deciding(self, step: int, count: int = 3) -> list[Word]:
        """The words that matter most at a step, counted from 0."""
        return [self.words[place] for place in self.steps[step].whole.strongest(count)]


def parting_step(first: Trace, second: Trace, candidate: int | None = None) -> int | None:
    """The first step at which two decodes differ; None if they never do. `candidate` is the first's.

    Numbers go by their values, so that sentences may be reordered. Where the wordings state other numbers,
    but as many, they go by their places.
    """
    values = [sorted(n.value for n in trace.pool if n.quantity is not None) for trace in (first, second)]
    by_place = values[0] != values[1] and len(values[0]) == len(values[1])
    pairs = zip(_moves(first, candidate, by_place), _moves(second, None, by_place), strict=False)
    return next((time for time, (one, other) in enumerate(pairs) if one != other), None)


def _moves(trace: Trace, candidate: int | None, by_place: bool) -> Iterator[list[str]]:
    def name(position: int) -> str:
        if position >= len(trace.pool):
            return f"result {position - len(trace.pool)}"
        number = trace.pool[position]
        return f"number {position}" if by_place and number.quantity is not None else str(number.value)

    for step in trace.candidates[trace.chosen if candidate is None else candidate].steps:
        operands = [name(position) for position in (step.front, step.back) if position is not None]
        yield [step.operator, *(sorted(operands) if step.operator in SYMMETRIC else operands)]


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _NEVER), 1 - _NEVER)
    return log(probability / (1 - probability))
