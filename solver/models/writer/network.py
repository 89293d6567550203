"""The network, in the order of the paper: tagged passage, gated self-attention, decoder, pointer."""

from math import inf
from typing import NamedTuple

import torch
from torch import Tensor, nn

from solver.models.generator.encoder import BiLSTM, mirror_of, take
from solver.models.layers import Attention, Dropout, hide_words, spelt_vectors
from solver.models.vocabulary import NUMBER_ID, PADDING_ID, UNKNOWN_ID, Vocabulary
from solver.models.writer.batch import END_ID, NOWHERE, Passages, Said
from solver.models.writer.config import WriterConfig
from solver.models.writer.passage import TAG_COUNT, Passage

State = tuple[Tensor, Tensor]


class Reading(NamedTuple):
    vectors: Tensor  # [batch, words, embedding_width], without the tags
    states: Tensor  # [batch, words, width]
    is_word: Tensor  # [batch, words]
    firsts: Tensor  # [batch, words]


class Encoded(NamedTuple):
    reading: Reading
    start: State
    self_attention: Tensor | None  # [batch, words, words]
    gates: Tensor | None  # [batch, words, width]


class Decoded(NamedTuple):
    outputs: Tensor  # [batch, steps, embedding_width]
    scores: Tensor  # [batch, steps, words]: attention before its softmax
    copy_scores: Tensor  # [batch, steps, words]: each word's, where it first stands
    state: State


class WriterNetwork(nn.Module):
    generated_spellings: Tensor

    def __init__(self, config: WriterConfig, vocabulary: Vocabulary, generated: Vocabulary) -> None:
        super().__init__()
        self.config, self.vocabulary, self.generated = config, vocabulary, generated
        narrow, width = config.embedding_width, config.width
        self.register_buffer("generated_spellings", torch.tensor(vocabulary.spell(generated.symbols)), False)
        self.embedding = nn.Embedding(len(vocabulary), narrow, padding_idx=PADDING_ID)
        self.tags = nn.Embedding(TAG_COUNT, narrow)
        nn.init.normal_(self.tags.weight, std=0.25)
        self.dropout = Dropout(config.dropout)
        self.layers = nn.ModuleList(
            BiLSTM(width if depth else narrow, width) for depth in range(config.encoder_layers)
        )
        if config.gated_self_attention:
            self.self_attention = Attention(width)
            self.fuse = nn.Linear(2 * width, 2 * width)
        self.bridge = nn.Linear(width, 2 * width)
        self.decoder = nn.LSTM(narrow + (0 if config.copying == "none" else width), width, batch_first=True)
        self.query = nn.Linear(width, width, bias=False)
        self.mix = nn.Linear(2 * width, narrow)
        self.generate = nn.Linear(narrow, len(generated))

    def as_read(self, passage: Passage) -> Passage:
        return passage if self.config.tagging else passage.untagged()

    def encode(self, passages: Passages) -> Encoded:
        spellings = passages.spellings
        is_word = spellings[..., 0] != PADDING_ID
        if self.training and self.config.word_dropout:
            spellings = hide_words(spellings, spellings[..., 0] != NUMBER_ID, self.config.word_dropout)
        vectors = spelt_vectors(self.embedding.weight, spellings)
        is_tagged = vectors.new_zeros(*is_word.shape, TAG_COUNT).scatter_(2, passages.tags, 1)
        states, mirror = vectors + is_tagged @ self.tags.weight, mirror_of(is_word)
        for layer in self.layers:
            states, last = layer(self.dropout(states), mirror)

        weights = gates = None
        if self.config.gated_self_attention:
            matched, weights = self.self_attention(states, states, is_word)
            fused, gates = self.fuse(torch.cat([states, matched], -1)).chunk(2, -1)
            gates = gates.sigmoid()
            states = torch.lerp(states, fused.tanh(), gates)
        hidden, cell = (part.contiguous() for part in self.bridge(last)[None].chunk(2, -1))
        return Encoded(
            Reading(vectors, states, is_word, passages.firsts), (hidden.tanh(), cell), weights, gates
        )

    def decode(self, reading: Reading, before: Said, state: State) -> Decoded:
        """One step after each word of `before`."""
        hidden, state = self.decoder(self.dropout(self._inputs(reading, before)), state)
        scores = self.query(hidden) @ reading.states.mT
        is_padding = ~reading.is_word[:, None]
        context = scores.masked_fill(is_padding, -inf).softmax(-1) @ reading.states
        outputs = self.mix(self.dropout(torch.cat([hidden, context], -1))).tanh()

        copy_scores = torch.full_like(scores, -inf)
        if self.config.copying != "none":
            firsts = reading.firsts[:, None].expand_as(scores)
            reduction = "amax" if self.config.copying == "maxout" else "sum"
            copy_scores = copy_scores.scatter_reduce(2, firsts, scores, reduction, include_self=False)
        return Decoded(
            outputs, scores.masked_fill(is_padding, -inf), copy_scores.masked_fill(is_padding, -inf), state
        )

    def log_probabilities(self, outputs: Tensor, copy_scores: Tensor) -> Tensor:
        """One softmax over the words that can be generated, and then the passage's."""
        return torch.cat([self.generate(outputs), copy_scores], -1).log_softmax(-1)

    def loss(self, passages: Passages, said: Said) -> Tensor:
        """The mean over all words. A word that can be both generated and copied has both probabilities."""
        encoded = self.encode(passages)
        decoded = self.decode(encoded.reading, Said(said.ids[:, :-1], said.places[:, :-1]), encoded.start)
        is_step = said.ids[:, :-1] != END_ID
        is_step[:, 0] = True
        ids, places = said.ids[:, 1:][is_step], said.places[:, 1:][is_step]
        can_copy = (places != NOWHERE) & (self.config.copying != "none")
        ways = torch.stack([ids, len(self.generated) + places.clamp(min=0)], 1)
        is_open = torch.stack([(ids != UNKNOWN_ID) | ~can_copy, can_copy], 1)
        chances = self.log_probabilities(decoded.outputs[is_step], decoded.copy_scores[is_step]).gather(
            1, ways
        )
        return -chances.masked_fill(~is_open, -inf).logsumexp(1).mean()

    def _inputs(self, reading: Reading, before: Said) -> Tensor:
        vectors = spelt_vectors(self.embedding.weight, self.generated_spellings[before.ids])
        if self.config.copying == "none":
            return vectors
        is_copied = (before.places != NOWHERE)[..., None]
        vectors = torch.where(is_copied, take(reading.vectors, before.places.clamp(min=0)), vectors)
        # Seeing where the last word stands lets it copy a phrase of unknown words (Gu et al., 2016).
        mentions = (before.places[..., None] == reading.firsts[:, None]).to(vectors.dtype)
        return torch.cat(
            [vectors, mentions / mentions.sum(-1, keepdim=True).clamp(min=1) @ reading.states], -1
        )
