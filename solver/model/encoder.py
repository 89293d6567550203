"""The BiLSTM encoder, the unknown's vector and self-attention for numbers (thesis 3.2.1)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.model.attention import Attention
from solver.model.config import GeneratorConfig
from solver.model.traits import TRAIT_COUNT, Traits
from solver.model.vocabulary import NUMBER_ID, PADDING_ID, UNKNOWN_ID


class Encoding(NamedTuple):
    states: Tensor  # [batch, tokens, width]
    is_token: Tensor  # [batch, tokens]
    last_state: Tensor  # [batch, width]
    unknown: Tensor  # [batch, width]
    unknown_attention: Tensor  # [batch, tokens]
    numbers: Tensor  # [batch, numbers, width]
    is_number: Tensor  # [batch, numbers]
    number_attention: Tensor | None  # [batch, numbers, tokens]


def pad_token_ids(rows: list[list[int]]) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PADDING_ID)


def stack_traits(rows: list[list[Traits]]) -> Tensor:
    """Every row's numbers, one after another: [numbers, 2]."""
    return torch.tensor([traits for row in rows for traits in row], dtype=torch.long).view(-1, 2)


def take(vectors: Tensor, positions: Tensor) -> Tensor:
    """[batch, n, width] at [batch, k] -> [batch, k, width]."""
    batch, count, width = vectors.shape
    flat = positions + count * torch.arange(batch, device=positions.device)[:, None]
    return vectors.reshape(-1, width).index_select(0, flat.flatten()).view(batch, -1, width)


class BiLSTM(nn.Module):
    """One layer. Each row is mirrored within its own length, so padding never reaches a real state.

    A packed sequence would do the same, but misses the fused CPU kernel.
    """

    def __init__(self, input_width: int, width: int) -> None:
        super().__init__()
        self.rightward = nn.LSTM(input_width, width // 2, batch_first=True)
        self.leftward = nn.LSTM(input_width, width // 2, batch_first=True)

    def forward(self, inputs: Tensor, mirror: Tensor) -> tuple[Tensor, Tensor]:
        """-> the states [batch, tokens, width], and each direction's last state [batch, width]."""
        rightward = self.rightward(inputs)[0]
        leftward = self.leftward(take(inputs, mirror))[0]
        last = torch.cat([take(rightward, mirror[:, :1]), take(leftward, mirror[:, :1])], -1)
        return torch.cat([rightward, take(leftward, mirror)], -1), last[:, 0]


class Encoder(nn.Module):
    def __init__(self, config: GeneratorConfig, vocabulary_size: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, config.embedding_width, padding_idx=PADDING_ID)
        self.traits = nn.Embedding(TRAIT_COUNT, config.embedding_width) if config.number_traits else None
        if self.traits is not None:
            nn.init.normal_(self.traits.weight, std=0.3)
        self.character_dropout = config.character_dropout
        self.layers = nn.ModuleList(
            BiLSTM(config.width if depth else config.embedding_width, config.width)
            for depth in range(config.encoder_layers)
        )
        self.dropout = nn.Dropout(config.dropout)
        self.unknown_attention = Attention(config.width)
        self.self_attention = Attention(config.width) if config.self_attention else None

    def forward(self, token_ids: Tensor, traits: Tensor) -> Encoding:
        """From `pad_token_ids` and `stack_traits`."""
        is_token = token_ids != PADDING_ID
        places = torch.arange(token_ids.shape[1], device=token_ids.device)
        mirror = torch.where(is_token, is_token.sum(1, keepdim=True) - 1 - places, places)
        masked = token_ids == NUMBER_ID
        if self.training and self.character_dropout:
            dropped = torch.rand(token_ids.shape, device=token_ids.device) < self.character_dropout
            token_ids = token_ids.masked_fill(dropped & is_token & ~masked, UNKNOWN_ID)
        states = self.embedding(token_ids)
        if self.traits is not None:
            states = states.index_put((masked,), states[masked] + self.traits(traits).sum(1))
        for layer in self.layers:
            states, last_state = layer(self.dropout(states), mirror)

        unknown, unknown_attention = self.unknown_attention(last_state[:, None], states, is_token)

        positions = (~masked).byte().argsort(dim=1, stable=True)[:, : max(1, int(masked.sum(1).max()))]
        numbers, number_attention = take(states, positions), None
        if self.self_attention is not None:
            context, number_attention = self.self_attention(numbers, states, is_token)
            # Without its own state, a number that attends to the same words as another is the same number.
            numbers = numbers + context
        return Encoding(
            states,
            is_token,
            last_state,
            unknown[:, 0],
            unknown_attention[:, 0],
            numbers,
            masked.gather(1, positions),
            number_attention,
        )
