"""A generator's distributions along the gold steps, and the losses on them (thesis 3.3)."""

from math import log
from typing import NamedTuple

import torch
from torch import Tensor

from solver.models.generator.batch import Batch

# Another order counts for less than the equation's own, so the model leans to the way that people write.
_OTHER_ORDER = log(0.5)
_LEAST_LOG_PROBABILITY = -30


class Choices(NamedTuple):
    """Log-probabilities, with a row for each of a batch's right choices."""

    operators: Tensor  # [choices, operators]
    fronts: Tensor  # [choices, entries]
    backs: Tensor  # [binary choices, entries]
    binary: Tensor
    """Which choices have a back number."""

    def scores(self, batch: Batch) -> Tensor:
        """The log-probability of each right choice's operator, front and back: [choices, 3]."""
        operator = self.operators.gather(1, batch.operators[:, None])[:, 0]
        front, back = _any_of(self.fronts, batch.fronts), _any_of(self.backs, batch.backs[self.binary])
        return torch.stack([operator, front, torch.zeros_like(front).index_copy(0, self.binary, back)], 1)

    def losses(self, batch: Batch) -> Tensor:
        """The three cross-entropies [3], summed over steps, averaged over problems."""
        scores = self.scores(batch)
        # Weighing each right choice by its share gives the gradient of the log of their summed probability.
        totals = scores.new_full((len(batch.owners), int(batch.ranks.max()) + 1), -float("inf"))
        totals[batch.steps, batch.ranks] = scores.detach().sum(1) + _OTHER_ORDER * (batch.ranks > 0)
        return -(totals.softmax(1)[batch.steps, batch.ranks] @ scores) / len(batch.order)

    def disagreement(self, batch: Batch) -> Tensor:
        """R-Drop (Liang et al., 2021), for a batch that holds each problem twice in a row.

        The mean of the two KL divergences between its readings, summed over steps, averaged over problems.
        """
        backs = torch.zeros_like(self.fronts).index_copy(0, self.binary, self.backs)
        logs = torch.cat([self.operators, self.fronts, backs], 1).clamp(min=_LEAST_LOG_PROBABILITY)
        first, second = logs.index_select(0, batch.taken).unflatten(0, (-1, 2)).unbind(1)
        return torch.sum((first.exp() - second.exp()) * (first - second)) / len(batch.order)


def _any_of(log_probabilities: Tensor, acceptable: Tensor) -> Tensor:
    return log_probabilities.masked_fill(~acceptable, -float("inf")).logsumexp(-1)
