"""The thesis's baseline (4.1.2): sequence to sequence with attention, writing postfix.

It has the generator's input and encoder, and a decoder of the same size. It has no pool, and nothing
keeps its output well formed.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from solver.core.expression import Expression
from solver.core.problem import Problem
from solver.models.baseline.postfix import END, Postfix, Target
from solver.models.generator.batch import Example
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.decoder import DecoderState
from solver.models.generator.encoder import Encoder, Encoding
from solver.models.generator.inputs import Inputs, Text
from solver.models.layers import Attention, Dropout
from solver.models.vocabulary import Vocabulary

_BATCH_SIZE = 128


class Baseline(nn.Module):
    def __init__(self, config: GeneratorConfig, vocabulary: Vocabulary, slots: int) -> None:
        """It can name the first `slots` numbers of a text."""
        super().__init__()
        self.config, self.vocabulary, self.postfix = config, vocabulary, Postfix(config)
        width, token_count = config.width, self.postfix.first_slot + slots
        # Only a pool reads the numbers' self-attention.
        self.encoder = Encoder(config.model_copy(update={"self_attention": False}), len(vocabulary))
        self.embedding = nn.Embedding(token_count, width)
        self.lstm = nn.LSTM(width, width, config.decoder_layers, batch_first=True)
        self.attention = Attention(width)
        self.dropout = Dropout(config.dropout)
        self.mixer = nn.Linear(3 * width, width)
        self.output = nn.Linear(width, token_count)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        """The cross-entropy [1] under full teacher forcing, summed over tokens, averaged over problems."""
        encoding = self._encode([text for text, _ in examples])
        is_right = self._spread([self.postfix.target(steps, len(text.values)) for text, steps in examples])
        shares = is_right / is_right.sum(-1, keepdim=True).clamp(min=1)
        inputs = torch.cat([encoding.unknown[:, None], shares[:, :-1] @ self.embedding.weight], 1)
        scores, _ = self._decode(inputs, self._start(encoding), encoding)
        is_place = is_right.any(-1)
        right = scores[is_place].log_softmax(-1).masked_fill(~is_right[is_place], -float("inf"))
        return -right.logsumexp(-1).sum()[None] / len(examples)

    def write(self, problems: Sequence[Problem]) -> list[Expression | None]:
        """Each problem's equation by greedy search, or None where what it wrote is invalid."""
        by_length = sorted(range(len(problems)), key=lambda index: len(problems[index].text))
        tokens: dict[int, list[int]] = {}
        for start in range(0, len(problems), _BATCH_SIZE):
            indices = by_length[start : start + _BATCH_SIZE]
            tokens.update(zip(indices, self._search([problems[index] for index in indices]), strict=True))
        return [
            self.postfix.read(tokens[index], problem.numbers(self.config.quantity_kinds))
            for index, problem in enumerate(problems)
        ]

    @torch.inference_mode()
    def _search(self, problems: Sequence[Problem]) -> list[list[int]]:
        config = self.config
        encoding = self._encode([Text.read(each, config) for each in problems])
        inputs, state = encoding.unknown[:, None], self._start(encoding)
        tokens = torch.empty(len(problems), 0, dtype=torch.long, device=inputs.device)
        for _ in range(2 * config.max_operations + 2):
            scores, state = self._decode(inputs, state, encoding)
            tokens = torch.cat([tokens, scores.argmax(-1)], 1)
            if (tokens == END).any(1).all():
                break
            inputs = self.embedding(tokens[:, -1:])
        return tokens.tolist()

    def _encode(self, texts: Sequence[Text]) -> Encoding:
        encoding: Encoding = self.encoder(Inputs.of(texts, self.vocabulary, self.output.weight.device))
        return encoding

    def _start(self, encoding: Encoding) -> DecoderState:
        hidden = encoding.last_state.expand(self.lstm.num_layers, -1, -1).contiguous()
        return hidden, torch.zeros_like(hidden)

    def _decode(self, inputs: Tensor, state: DecoderState, encoding: Encoding) -> tuple[Tensor, DecoderState]:
        """[batch, places, width] -> scores [batch, places, tokens], and the state after the last place."""
        hidden, state = self.lstm(inputs, state)
        attended, _ = self.attention(hidden, encoding.states, encoding.is_token)
        return self.output(self.mixer(self.dropout(torch.cat([hidden, inputs, attended], -1))).tanh()), state

    def _spread(self, targets: Sequence[Target]) -> Tensor:
        """[batch, places, tokens]: true at each right token, and nowhere after a target's end."""
        is_right = np.zeros((len(targets), max(map(len, targets)), self.output.out_features), dtype=bool)
        for row, target in enumerate(targets):
            for place, tokens in enumerate(target):
                for token in tokens:
                    is_right[row, place, token] = True
        return torch.as_tensor(is_right, device=self.output.weight.device)
