"""The BiLSTM encoder, the unknown's vector and self-attention for numbers (thesis 3.2.1)."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from solver.models.generator.config import GeneratorConfig
from solver.models.generator.inputs import TRAIT_COUNT, Inputs
from solver.models.generator.pretrained import PretrainedInput
from solver.models.generator.self_attention import GatedSelfAttention
from solver.models.layers import Attention, Dropout, hide_words, spelt_vectors
from solver.models.token_marks import MARK_COUNT
from solver.models.vocabulary import NUMBER_ID, PADDING_ID


class Encoding(NamedTuple):
    states: Tensor  # [batch, tokens, width]
    is_token: Tensor  # [batch, tokens]
    last_state: Tensor  # [batch, width]
    unknown: Tensor  # [batch, width]
    unknown_attention: Tensor  # [batch, tokens]
    numbers: Tensor  # [batch, numbers, width]
    number_attention: Tensor | None  # [batch, numbers, tokens]


def take(vectors: Tensor, positions: Tensor) -> Tensor:
    """[batch, n, width] at [batch, k] -> [batch, k, width]."""
    batch, count, width = vectors.shape
    flat = positions + count * torch.arange(batch, device=positions.device)[:, None]
    return vectors.reshape(-1, width).index_select(0, flat.flatten()).view(batch, -1, width)


def mirror_of(is_token: Tensor) -> Tensor:
    """[batch, tokens] The positions that reverse each row within its own length."""
    places = torch.arange(is_token.shape[1], device=is_token.device)
    return torch.where(is_token, is_token.sum(1, keepdim=True) - 1 - places, places)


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
        self.config = config
        self.embedding = nn.Embedding(vocabulary_size, config.embedding_width, padding_idx=PADDING_ID)
        self.traits = nn.Embedding(TRAIT_COUNT, config.embedding_width) if config.number_traits else None
        self.marks = nn.Embedding(MARK_COUNT, config.embedding_width) if config.marks else None
        for table, spread in ((self.traits, 0.3), (self.marks, 0.15)):
            if table is not None:
                nn.init.normal_(table.weight, std=spread)
        self.pretrained = (
            PretrainedInput(config.pretrained, config.embedding_width) if config.pretrained else None
        )
        self.layers = nn.ModuleList(
            BiLSTM(config.width if depth else config.embedding_width, config.width)
            for depth in range(config.encoder_layers)
        )
        self.gated = GatedSelfAttention(config.width) if config.gated_self_attention else None
        self.dropout = Dropout(config.dropout)
        self.unknown_attention = Attention(config.width)
        self.self_attention = Attention(config.width) if config.self_attention else None

    def forward(self, inputs: Inputs) -> Encoding:
        token_ids = inputs.spellings[..., 0]
        is_token, masked = token_ids != PADDING_ID, token_ids == NUMBER_ID
        mirror = mirror_of(is_token)
        states = self._embed(inputs, is_word=is_token & ~masked)
        if self.traits is not None:
            states = states.index_put((masked,), states[masked] + self.traits(inputs.traits).sum(1))
        for depth, layer in enumerate(self.layers):
            states, last_state = layer(self.dropout(states), mirror)
            if self.gated is not None and depth == 0:
                states = self.gated(states, inputs, is_token)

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
            number_attention,
        )

    def _embed(self, inputs: Inputs, is_word: Tensor) -> Tensor:
        """A token's own vector, with the mean of its characters' if it is a word, and with its marks'."""
        ids = inputs.spellings if self.config.tokens == "words" else inputs.spellings[..., :1]
        if self.training and self.config.character_dropout:
            ids = hide_words(ids, is_word, self.config.character_dropout)
        vectors = spelt_vectors(self.embedding.weight, ids)
        if self.marks is not None:
            is_marked = vectors.new_zeros(*is_word.shape, MARK_COUNT).scatter_(2, inputs.marks, 1)
            vectors = vectors + is_marked @ self.marks.weight
        return vectors if self.pretrained is None else vectors + self.pretrained(inputs)
