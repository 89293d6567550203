"""The pool (thesis 3.2.2): the text's numbers, the constants, then each step's result."""

import torch
from torch import Tensor, nn

from solver.model.config import GeneratorConfig
from solver.model.encoder import Encoding


class Pool(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.constants = nn.Parameter(0.1 * torch.randn(len(config.constants), config.width))

    def forward(self, encoding: Encoding) -> Tensor:
        """The starting pool [batch, entries, width], in the ledger's columns."""
        return torch.cat([encoding.numbers, self.constants.expand(len(encoding.numbers), -1, -1)], 1)
