"""Beam search, batched across problems and hypotheses, with exact values. Width 1 is greedy search.

The beam is cut after the operator, after the front number and after the back number. A finished
hypothesis keeps its place in the beam for as long as its probability earns it.
"""

import heapq
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import exp

import torch
from torch import Tensor

from solver.arithmetic.expression import APPLY
from solver.messages import SuanshuError
from solver.model.encoder import Encoding, take
from solver.model.generator import Generator
from solver.model.trace import EQUALS, MAX_LEAVES, OPERATORS, Candidate, Choice, Distribution, TraceStep

_DECIMALS = 6


@dataclass(frozen=True, slots=True)
class _Part:
    """One of a step's choices, and the log-probabilities that it was chosen from."""

    chosen: int
    log_probabilities: list[float]


@dataclass(frozen=True, slots=True)
class _Step:
    parts: tuple[_Part, ...]  # operator, front, back
    attention: Tensor


@dataclass(frozen=True, slots=True)
class _Hypothesis:
    problem: int
    row: int  # in the tensors of the current step
    values: tuple[Fraction, ...]
    leaf_counts: tuple[int, ...]
    score: float = 0.0
    steps: tuple[_Step, ...] = ()
    parts: tuple[_Part, ...] = ()  # of the step under way
    finished: bool = False


def beam_search(
    generator: Generator,
    encoding: Encoding,
    values: Sequence[Sequence[Fraction]],
    width: int,
    forced: Sequence[Choice] = (),
) -> list[list[Candidate]]:
    """Each problem's candidates, best first. `values` are its starting pool; `forced` is a prefix for all."""
    search = _Search(generator, encoding, values, width, forced)
    while search.unfinished():
        search.step()
    lengths = encoding.is_token.sum(1).tolist()
    candidates: list[list[Candidate]] = [[] for _ in values]
    for hypothesis in search.hypotheses:
        candidates[hypothesis.problem].append(_candidate(hypothesis, lengths[hypothesis.problem]))
    if not all(candidates):
        raise SuanshuError("model.impossible_choice")
    return candidates


class _Search:
    def __init__(
        self,
        generator: Generator,
        encoding: Encoding,
        values: Sequence[Sequence[Fraction]],
        width: int,
        forced: Sequence[Choice],
    ) -> None:
        self.generator, self.encoding, self.width, self.forced = generator, encoding, width, forced
        self.hypotheses = [
            _Hypothesis(index, index, tuple(pool), (1,) * len(pool)) for index, pool in enumerate(values)
        ]
        self.time = 0
        self.inputs = encoding.unknown
        self.state = generator.decoder.start(encoding.last_state)
        # Padding moves to the end of each row, so that a position means the same here as in a trace.
        pool, exists = generator.pool(encoding)
        self.pool = take(pool, (~exists).byte().argsort(dim=1, stable=True))

    def unfinished(self) -> list[_Hypothesis]:
        return [hypothesis for hypothesis in self.hypotheses if not hypothesis.finished]

    def step(self) -> None:
        generator, inputs = self.generator, self.inputs[:, None]
        problems = self._index(hypothesis.problem for hypothesis in self.unfinished())
        hidden, self.state = generator.decoder.lstm(inputs, self.state)
        hnq, attention = generator.decoder.hnq(
            hidden, inputs, self.encoding.states[problems], self.encoding.is_token[problems]
        )
        hnq, attention = hnq[:, 0], attention[:, 0]
        sizes = self._index(len(hypothesis.values) for hypothesis in self.unfinished())
        exists = self._index(range(self.pool.shape[1])) < sizes[:, None]

        self._choose(generator.decoder.operator(hnq).log_softmax(-1), self._allowed_operators)

        rows, operators = self._chosen(1)
        fronts = generator.front_selector(hnq[rows], operators, self.pool, rows, exists[rows])
        self._choose(fronts, self._allowed_fronts)
        self.hypotheses = [
            _close_step(h, attention) if h.parts and h.parts[0].chosen == EQUALS else h
            for h in self.hypotheses
        ]

        rows, operators, front = self._chosen(2)
        context = torch.cat([hnq[rows], self.pool[rows, front]], -1)
        backs = generator.back_selector(context, operators, self.pool, rows, exists[rows])
        self._choose(backs, self._allowed_backs)

        rows, operators, front, back = self._chosen(3)
        self.inputs = generator.combinators(operators, self.pool[rows, front], self.pool[rows, back])
        self.pool = torch.cat([self.pool[rows], self.inputs[:, None]], 1)
        self.pool[self._index(range(len(rows))), sizes[rows]] = self.inputs
        self.state = self.state[0][:, rows], self.state[1][:, rows]
        new_rows = iter(range(len(rows)))
        self.hypotheses = [
            h if h.finished else replace(_close_step(h, attention), row=next(new_rows))
            for h in self.hypotheses
        ]
        self.time += 1

    def _choose(self, log_probabilities: Tensor, allowed: Callable[[_Hypothesis], Iterable[int]]) -> None:
        """Extend each unfinished hypothesis by one choice, and keep each problem's best."""
        rows = iter(log_probabilities.tolist())
        options: dict[int, list[tuple[float, _Hypothesis, int, list[float]]]] = {}
        for hypothesis in self.hypotheses:
            beam = options.setdefault(hypothesis.problem, [])
            if hypothesis.finished:
                beam.append((hypothesis.score, hypothesis, 0, []))
            else:
                row = next(rows)
                beam += [(hypothesis.score + row[i], hypothesis, i, row) for i in allowed(hypothesis)]
        self.hypotheses = [
            h if h.finished else replace(h, score=score, parts=(*h.parts, _Part(chosen, row)))
            for beam in options.values()
            for score, h, chosen, row in heapq.nlargest(self.width, beam, key=_rank)
        ]

    def _allowed_operators(self, hypothesis: _Hypothesis) -> list[int]:
        if self.time >= self.generator.config.max_operations:
            return [EQUALS]
        if self.time < len(self.forced):
            return [OPERATORS.index(self.forced[self.time].operator)]
        return list(range(len(OPERATORS)))

    def _allowed_fronts(self, hypothesis: _Hypothesis) -> list[int]:
        forced = self.forced[self.time].front if self.time < len(self.forced) else None
        return [index for index in range(len(hypothesis.values)) if forced in (None, index)]

    def _allowed_backs(self, hypothesis: _Hypothesis) -> list[int]:
        forced = self.forced[self.time].back if self.time < len(self.forced) else None
        divides = OPERATORS[hypothesis.parts[0].chosen] == "/"
        # A plain number always fits, so that no hypothesis is left without a choice.
        room = max(1, MAX_LEAVES - hypothesis.leaf_counts[hypothesis.parts[1].chosen])
        return [
            index
            for index, value in enumerate(hypothesis.values)
            if forced in (None, index)
            and not (divides and value == 0)
            and hypothesis.leaf_counts[index] <= room
        ]

    def _chosen(self, parts: int) -> list[Tensor]:
        """The unfinished hypotheses' rows, then their first `parts` choices at this step."""
        unfinished = self.unfinished()
        choices = [self._index(h.parts[part].chosen for h in unfinished) for part in range(parts)]
        return [self._index(h.row for h in unfinished), *choices]

    def _index(self, numbers: Iterable[int]) -> Tensor:
        return torch.tensor(list(numbers), dtype=torch.long, device=self.inputs.device)


def _rank(option: tuple[float, _Hypothesis, int, list[float]]) -> float:
    """Two equal results in the pool tie exactly. Rounded, they go by position and not by a batch's noise."""
    return round(option[0], 8)


def _close_step(hypothesis: _Hypothesis, attention: Tensor) -> _Hypothesis:
    parts, values, counts = hypothesis.parts, hypothesis.values, hypothesis.leaf_counts
    operator = OPERATORS[parts[0].chosen]
    if operator != "=":
        front, back = parts[1].chosen, parts[2].chosen
        values = (*values, APPLY[operator](values[front], values[back]))
        counts = (*counts, counts[front] + counts[back])
    steps = (*hypothesis.steps, _Step(parts, attention[hypothesis.row]))
    return replace(
        hypothesis, values=values, leaf_counts=counts, steps=steps, parts=(), finished=operator == "="
    )


def distribution(weights: Tensor) -> Distribution:
    return tuple(weights.double().round(decimals=_DECIMALS).tolist())


def _candidate(hypothesis: _Hypothesis, length: int) -> Candidate:
    def probabilities(part: _Part, size: int) -> Distribution:
        return tuple(round(exp(value), _DECIMALS) for value in part.log_probabilities[:size])

    steps = []
    for size, step in enumerate(hypothesis.steps, len(hypothesis.values) - len(hypothesis.steps) + 1):
        operator, front, *back = step.parts
        steps.append(
            TraceStep(
                operator=OPERATORS[operator.chosen],
                front=front.chosen,
                back=back[0].chosen if back else None,
                operator_probabilities=probabilities(operator, len(OPERATORS)),
                front_probabilities=probabilities(front, size),
                back_probabilities=probabilities(back[0], size) if back else None,
                attention=distribution(step.attention[:length]),
            )
        )
    return Candidate(probability=float(f"{exp(hypothesis.score):.{_DECIMALS}g}"), steps=tuple(steps))
