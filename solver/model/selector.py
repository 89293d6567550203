"""The front and back number selectors (thesis 3.2.4)."""

import torch
from torch import Tensor, nn

from solver.model.trace import OPERATORS


class NumberSelector(nn.Module):
    """Scores each pool entry, given HNQ, the operator and, for the back selector, the front number.

    The thesis prints a linear score, from which the step would cancel in the softmax. Hence the tanh layer.
    """

    def __init__(self, context_width: int, width: int) -> None:
        super().__init__()
        self.context = nn.Linear(context_width, width)
        self.operator = nn.Embedding(len(OPERATORS), width)
        nn.init.normal_(self.operator.weight, std=0.1)
        self.entry = nn.Linear(width, width, bias=False)
        self.score = nn.Linear(width, 1, bias=False)

    def forward(
        self, context: Tensor, operators: Tensor, pools: Tensor, owners: Tensor, exists: Tensor
    ) -> Tensor:
        """Log-probabilities [choices, entries], where choice i is made from `pools[owners[i]]`."""
        query = self.context(context) + self.operator(operators)
        scores: Tensor = self.score(torch.tanh(query[:, None] + self.entry(pools).index_select(0, owners)))
        return scores[..., 0].masked_fill(~exists, -float("inf")).log_softmax(-1)
