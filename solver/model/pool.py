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

    def table(self, encoding: Encoding) -> tuple[Tensor, Tensor]:
        """The same with the constants held once: vectors [n, width], and places in them [batch, entries]."""
        batch, numbers, _ = encoding.numbers.shape
        vectors = torch.cat([encoding.numbers.flatten(0, 1), self.constants])
        own, shared = torch.arange(len(vectors), device=vectors.device).tensor_split([batch * numbers])
        return vectors, torch.cat([own.view(batch, numbers), shared.expand(batch, -1)], 1)
