"""The four combinators (thesis 3.2.5): one for each operator makes the result's vector."""

import torch
from torch import Tensor, nn

from solver.arithmetic.expression import FOUR_OPERATORS


class Combinators(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.by_operator = nn.ModuleList(
            nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, width), nn.Tanh())
            for _ in FOUR_OPERATORS
        )

    def forward(self, operators: Tensor, front: Tensor, back: Tensor) -> Tensor:
        """[batch] and two of [batch, width] -> [batch, width]; zeros where the operator is `=`."""
        operands = torch.cat([front, back], -1)
        results = torch.zeros_like(front)
        for index, combinator in enumerate(self.by_operator):
            rows = (operators == index).nonzero()[:, 0]
            if len(rows):
                results = results.index_copy(0, rows, combinator(operands.index_select(0, rows)))
        return results
