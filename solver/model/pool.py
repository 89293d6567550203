"""The pool (thesis 3.2.2): the text's numbers, the constants 1 and π, then each step's result."""

import torch
from torch import Tensor, nn

from solver.model.config import GeneratorConfig
from solver.model.encoder import Encoding


class Pool(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.constants = nn.Parameter(0.1 * torch.randn(len(config.constants), config.width))

    def forward(self, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """The starting pool [batch, entries, width], and which entries exist [batch, entries].

        Every row has as many places for numbers as the row with the most.
        """
        constants = self.constants.expand(len(encoding.numbers), -1, -1)
        exists = torch.cat([encoding.is_number, encoding.is_number.new_ones(constants.shape[:2])], 1)
        return torch.cat([encoding.numbers, constants], 1), exists
