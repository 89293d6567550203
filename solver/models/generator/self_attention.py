"""Gated self-attention (Zhao et al., 2018), told which tokens are the same word or share a clause."""

import torch
from torch import Tensor, nn

from solver.models.generator.inputs import Inputs

_HEADS, _HEAD_WIDTH = 4, 24
_CLAUSE_OFFSETS = (-2, -1, 0, 1, 2)


class GatedSelfAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = nn.Linear(width, 3 * _HEADS * _HEAD_WIDTH)
        self.fuse = nn.Linear(width + _HEADS * _HEAD_WIDTH, 2 * width)
        # Two heads start out following a name to its other mentions, and one stays within its clause.
        bias = torch.zeros(_HEADS, 1 + len(_CLAUSE_OFFSETS))
        bias[:2, 0], bias[2, 1 + _CLAUSE_OFFSETS.index(0)] = 4, 3
        self.relation_bias = nn.Parameter(bias.flatten())

    def forward(self, states: Tensor, inputs: Inputs, is_token: Tensor) -> Tensor:
        """[batch, tokens, width] -> the same."""
        batch, tokens, _ = states.shape
        queries, keys, values = self.heads(states).view(batch, tokens, 3, _HEADS, -1).permute(2, 0, 3, 1, 4)
        bias = self.relation_bias.view(_HEADS, -1) @ _relations(inputs).to(states.dtype).flatten(2)
        # The scores are the largest tensor here, so they are changed in place.
        scores = (queries / _HEAD_WIDTH**0.5) @ keys.transpose(2, 3)
        scores += bias.view_as(scores)
        scores += torch.where(is_token, 0, -float("inf"))[:, None, None]
        found = (scores.softmax(-1) @ values).transpose(1, 2).flatten(2)
        fused, gate = self.fuse(torch.cat([states, found], -1)).chunk(2, -1)
        return torch.lerp(states, fused.tanh(), gate.sigmoid())


def _relations(inputs: Inputs) -> Tensor:
    """[batch, relations, tokens, tokens]"""
    identities, clauses = inputs.identities, inputs.clauses
    itself = torch.eye(identities.shape[1], dtype=torch.bool, device=identities.device)
    offset = (clauses[:, None] - clauses[:, :, None]).clamp(_CLAUSE_OFFSETS[0], _CLAUSE_OFFSETS[-1])
    same_word = (identities[:, None] == identities[:, :, None]) & ~itself
    return torch.stack([same_word, *(offset == each for each in _CLAUSE_OFFSETS)], 1)
