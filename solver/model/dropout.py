"""Dropout that draws a byte for each element. On a CPU, torch's own spends most of its time drawing."""

import torch
from torch import Tensor, nn


class Dropout(nn.Module):
    def __init__(self, rate: float) -> None:
        super().__init__()
        self._dropped_bytes = min(round(256 * rate), 255)

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not self._dropped_bytes:
            return inputs
        count = inputs.numel()
        words = torch.empty(count // 8 + 1, dtype=torch.int64, device=inputs.device).random_(-(2**63), None)
        kept = words.view(torch.uint8)[:count].view(inputs.shape) >= self._dropped_bytes
        return inputs * kept.to(inputs.dtype).mul_(256 / (256 - self._dropped_bytes))
