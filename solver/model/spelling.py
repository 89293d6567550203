"""A word's vector, from its own and its characters', so that an unknown word still has one."""

import torch
from torch import Tensor, nn

from solver.model.vocabulary import PADDING_ID, UNKNOWN_ID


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
