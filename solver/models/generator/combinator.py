"""The combinators (thesis 3.2.5), which make a result's vector from its operands'."""

import torch
from torch import Tensor, nn

from solver.models.generator.config import GeneratorConfig
from solver.models.trace import SYMMETRIC


class Combinators(nn.Module):
    """One for each operator, as in the thesis."""

    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        width = config.width
        self.by_operator = nn.ModuleList(
            nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, width), nn.Tanh())
            for _ in config.combined_operators
        )

    def forward(self, operators: Tensor, front: Tensor, back: Tensor) -> Tensor:
        """[batch] and two of [batch, width] -> [batch, width]."""
        operands = torch.cat([front, back], -1)
        results = torch.zeros_like(front)
        for index, combinator in enumerate(self.by_operator):
            rows = (operators == index).nonzero()[:, 0]
            if len(rows):
                results = results.index_copy(0, rows, combinator(operands.index_select(0, rows)))
        return results


class SharedCombinator(nn.Module):
    """One for all operators, which scale and shift its hidden layer. a＋b and b＋a come out equal."""

    has_order: Tensor

    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.hidden = nn.Linear(3 * config.width, 2 * config.width)
        self.operator = nn.Embedding(len(config.combined_operators), 4 * config.width)
        nn.init.normal_(self.operator.weight, std=0.4)
        self.result = nn.Linear(2 * config.width, config.width)
        has_order = [[float(operator not in SYMMETRIC)] for operator in config.combined_operators]
        self.register_buffer("has_order", torch.tensor(has_order), persistent=False)

    def forward(self, operators: Tensor, front: Tensor, back: Tensor) -> Tensor:
        operands = torch.cat([front + back, (front - back) * self.has_order[operators], front * back], -1)
        scale, shift = self.operator(operators).chunk(2, -1)
        return torch.tanh(self.result(nn.functional.gelu(self.hidden(operands) * (1 + scale) + shift)))
