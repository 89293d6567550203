"""The layers that the generator, the baseline and the question writer share."""

import torch
from torch import Tensor, nn

from solver.models.vocabulary import PADDING_ID, UNKNOWN_ID


def spelt_vectors(table: Tensor, spellings: Tensor) -> Tensor:
    """[batch, tokens, ids] -> [batch, tokens, width]: the first id's vector plus the mean of the others'."""
    weights = (spellings != PADDING_ID).to(table.dtype)
    weights[..., 1:] /= weights[..., 1:].sum(-1, keepdim=True).clamp(min=1)
    return nn.functional.embedding_bag(
        spellings.flatten(0, 1),
        table,
        mode="sum",
        per_sample_weights=weights.flatten(0, 1),
        padding_idx=PADDING_ID,
    ).view(*spellings.shape[:2], -1)


def hide_words(spellings: Tensor, may_hide: Tensor, rate: float) -> Tensor:
    """A word hides behind its characters three times as often as they vanish with it."""
    rates = torch.full(spellings.shape[2:], rate, device=spellings.device)
    rates[0] *= 3 if len(rates) > 1 else 1
    hidden = torch.rand(*may_hide.shape, 1, device=spellings.device) < rates
    return spellings.masked_fill(hidden & may_hide[..., None] & (spellings != PADDING_ID), UNKNOWN_ID)


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width, bias=False)

    def forward(self, queries: Tensor, states: Tensor, is_token: Tensor) -> tuple[Tensor, Tensor]:
        """[batch, queries, width] over [batch, tokens, width] -> mixtures, and weights over the tokens."""
        # Unscaled, the softmax tends to saturate and fix on a single character.
        scores = self.query(queries) @ states.transpose(1, 2) / states.shape[-1] ** 0.5
        weights = scores.masked_fill(~is_token[:, None], -float("inf")).softmax(-1)
        return weights @ states, weights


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
