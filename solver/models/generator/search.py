"""Beam search, batched across problems and hypotheses, with exact values. Width 1 is greedy search.

The beam is cut after the operator, after the front number and after the back number. A finished
hypothesis keeps its place in the beam for as long as its probability earns it. The members of an ensemble
follow the same hypotheses, and each choice has the weighted mean of their probabilities.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, log
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from solver.core.expression import APPLY
from solver.core.messages import SuanshuError
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.ledger import ABSENT, Array, Ledger
from solver.models.generator.member import Member
from solver.models.generator.pool_marks import entry_marks, pair_marks, step_marks
from solver.models.trace import Candidate, Choice, Distribution, TraceStep

_DECIMALS = 6
_LARGEST = Fraction(10) ** 100


class Beam(NamedTuple):
    width: int
    least_share: float = 0.0
    """A hypothesis with less than this share of the best one's probability is dropped."""


class _Part(NamedTuple):
    """One of a step's choices, and the probabilities that it was chosen from, rounded as a trace has them."""

    chosen: int
    probabilities: Array


class _Step(NamedTuple):
    parts: tuple[_Part, ...]  # operator, front, back
    attention: Array


class _Hypothesis(NamedTuple):
    problem: int
    row: int  # in the ledger and the members' tensors
    values: tuple[Fraction, ...]  # in the ledger's columns
    member_scores: Array
    score: float = 0.0
    steps: tuple[_Step, ...] = ()
    parts: tuple[_Part, ...] = ()  # of the step under way


class Search:
    def __init__(
        self,
        config: GeneratorConfig,
        members: Sequence[Member],
        ledger: Ledger,
        numbers: Sequence[Sequence[Fraction]],
        beam: Beam,
        forced: Sequence[Choice],
        like: Tensor,
    ) -> None:
        """`numbers` are each problem's own, `forced` is a prefix for all, and `like` gives the dtype."""
        self._config, self._members, self._ledger = config, members, ledger
        self._beam, self._forced, self._like = beam, forced, like
        self._names = np.array(config.step_operators)
        self._shares = np.array([member.weight for member in members]) / sum(m.weight for m in members)
        self._counts = [len(row) for row in numbers]
        self._places = ledger.values.shape[1] - len(config.fixed_entries())
        constants = [constant.value for constant in config.fixed_entries()]
        self._open = [
            _Hypothesis(
                index,
                index,
                (*row, *[_LARGEST] * (self._places - len(row)), *constants),
                np.zeros(len(members)),
            )
            for index, row in enumerate(numbers)
        ]
        self._finished: list[_Hypothesis] = []
        self._time = 0

    def run(self, lengths: Sequence[int]) -> list[list[Candidate]]:
        """Each problem's candidates, best first. `lengths` are the problems' counts of tokens."""
        while self._open:
            self._step()
            self._time += 1
        candidates: list[list[Candidate]] = [[] for _ in lengths]
        for hypothesis in sorted(self._finished, key=lambda each: -each.score):
            candidates[hypothesis.problem].append(self._candidate(hypothesis, lengths[hypothesis.problem]))
        if not all(candidates):
            raise SuanshuError("model.impossible_choice")
        return candidates

    def _step(self) -> None:
        members, wide = self._members, self._config.wide_language
        marks = entry_marks(self._ledger, wide)
        problems = np.array([hypothesis.problem for hypothesis in self._open])
        given = self._tensors(problems, *step_marks(self._ledger, wide))
        operators, attentions = zip(*(member.operators(*given) for member in members), strict=True)
        attention = (torch.stack(attentions, -1).cpu().double().numpy() @ self._shares).round(_DECIMALS)
        if not self._choose(operators, self._allowed_operators()):
            return

        rows, operator = self._chosen()
        ledger = self._ledger.at(rows)
        given = self._tensors(rows, operator, marks[rows], ledger.origins != ABSENT)
        allowed = ledger.allowed_fronts(self._names[operator]) & self._as_forced("front")
        self._choose([member.fronts(*given) for member in members], allowed)
        ends = len(self._config.operators)
        self._finished += [_close(h, attention) for h in self._open if h.parts[0].chosen == ends]
        self._open = [h for h in self._open if h.parts[0].chosen != ends]
        if not self._open:
            return

        rows, operator, front = self._chosen()
        ledger, names = self._ledger.at(rows), self._names[operator]
        both = np.concatenate([marks[rows], pair_marks(ledger, names, front)], -1)
        given = self._tensors(rows, operator, front, both, ledger.origins != ABSENT)
        allowed = ledger.allowed_backs(names, front) & self._as_forced("back")
        if self._choose([member.backs(*given) for member in members], allowed):
            self._advance(attention)

    def _advance(self, attention: Array) -> None:
        rows, operator, front, back = chosen = self._chosen()
        given = self._tensors(*chosen)
        for member in self._members:
            member.advance(*given)
        results = [
            APPLY[name](h.values[f], h.values[b]) if (name := self._names[o]) in APPLY else h.values[f]
            for h, o, f, b in zip(self._open, operator, front, back, strict=True)
        ]
        floats = np.array([bounded_float(result) for result in results])
        self._ledger = self._ledger.at(rows).after(self._names[operator], front, back, floats)
        self._open = [
            _close(h, attention)._replace(row=row, values=(*h.values, result))
            for row, (h, result) in enumerate(zip(self._open, results, strict=True))
        ]

    def _choose(self, by_member: Sequence[Tensor], allowed: Array) -> bool:
        """Extend each open hypothesis by one choice and keep each problem's best. False if none is left."""
        each = torch.stack(list(by_member), -1).double().cpu().numpy()  # [rows, options, members]
        probabilities = np.exp(each) @ self._shares
        rows, options = allowed.nonzero()
        before = np.array([h.score for h in self._open])[rows]
        extended = before + np.log(probabilities[rows, options] + 1e-300)
        scores = np.concatenate([extended, [h.score for h in self._finished]])
        problems = np.array([h.problem for h in (*self._open, *self._finished)])
        kept = _best_of_each(
            np.concatenate([problems[rows], problems[len(self._open) :]]), scores, self._beam
        )

        self._finished = [self._finished[index - len(rows)] for index in kept if index >= len(rows)]
        kept = kept[kept < len(rows)]
        parents, self._open = self._open, []
        shown = probabilities.round(_DECIMALS)
        for row, option, score in zip(
            *(part[kept].tolist() for part in (rows, options, scores)), strict=True
        ):
            problem, ledger_row, values, member_scores, _, steps, parts = parents[row]
            parts = (*parts, _Part(option, shown[row]))
            self._open.append(
                _Hypothesis(
                    problem, ledger_row, values, member_scores + each[row, option], score, steps, parts
                )
            )
        return bool(self._open)

    def _allowed_operators(self) -> Array:
        allowed = np.ones((len(self._open), len(self._names)), dtype=bool)
        if self._time >= self._config.max_operations:
            allowed &= self._names == "="
        elif self._time < len(self._forced):
            allowed &= self._names == self._forced[self._time].operator
        return allowed

    def _as_forced(self, side: str) -> Array:
        """Which columns each open hypothesis may take as its front or its back."""
        position = getattr(self._forced[self._time], side) if self._time < len(self._forced) else None
        if position is None:
            return np.array(True)
        counts = np.array([self._counts[hypothesis.problem] for hypothesis in self._open])
        columns = np.where(position < counts, position, position + self._places - counts)
        allowed: Array = np.arange(self._ledger.values.shape[1]) == columns[:, None]
        return allowed

    def _chosen(self) -> Array:
        """The open hypotheses' rows, then each of their choices so far at this step."""
        return np.array([(h.row, *(part.chosen for part in h.parts)) for h in self._open]).T.copy()

    def _tensors(self, *arrays: Array) -> list[Tensor]:
        tensors = [torch.from_numpy(array).to(self._like.device) for array in arrays]
        return [tensor.to(self._like.dtype) if tensor.is_floating_point() else tensor for tensor in tensors]

    def _candidate(self, hypothesis: _Hypothesis, length: int) -> Candidate:
        count = self._counts[hypothesis.problem]

        def without_padding(part: _Part) -> tuple[int, Distribution]:
            odds = tuple(part.probabilities.tolist())
            position = part.chosen if part.chosen < count else part.chosen - self._places + count
            return position, odds[:count] + odds[self._places :]

        steps = []
        for (operator, *sides), attention in hypothesis.steps:
            front, back, *_ = (*map(without_padding, sides), (None, None))
            steps.append(
                TraceStep(
                    operator=self._config.step_operators[operator.chosen],
                    front=front[0],
                    back=back[0],
                    operator_probabilities=tuple(operator.probabilities.tolist()),
                    front_probabilities=front[1],
                    back_probabilities=back[1],
                    attention=tuple(attention[:length].tolist()),
                )
            )
        whole, *each = (
            min(1.0, float(f"{p:.{_DECIMALS}g}"))
            for p in np.exp([hypothesis.score, *hypothesis.member_scores])
        )
        return Candidate(
            probability=whole, steps=tuple(steps), member_probabilities=tuple(each) if each[1:] else ()
        )


def _best_of_each(problems: Array, scores: Array, beam: Beam) -> Array:
    """The indices of each problem's best scores."""
    order = np.lexsort((-scores, problems))
    firsts = np.searchsorted(problems[order], problems[order])
    margin = log(beam.least_share) if beam.least_share else -inf
    is_kept = (np.arange(len(order)) - firsts < beam.width) & (
        scores[order] >= scores[order][firsts] + margin
    )
    kept: Array = order[is_kept]
    return kept


def _close(hypothesis: _Hypothesis, attention: Array) -> _Hypothesis:
    step = _Step(hypothesis.parts, attention[hypothesis.row])
    return hypothesis._replace(steps=(*hypothesis.steps, step), parts=())


def bounded_float(value: Fraction) -> float:
    """An exact result may be too large for a float."""
    return float(max(-_LARGEST, min(value, _LARGEST)))


def distribution(weights: Array) -> Distribution:
    return tuple(weights.astype(np.float64).round(_DECIMALS).tolist())
