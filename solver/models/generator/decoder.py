"""The decoder, HNQ and the choice of operator (thesis 3.2.3)."""

import torch
from torch import Tensor, nn

from solver.models.generator.config import GeneratorConfig
from solver.models.generator.pool_marks import STEP_MARKS, WIDE_STEP_MARKS
from solver.models.layers import Attention, Dropout

DecoderState = tuple[Tensor, Tensor]


class Decoder(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.lstm = nn.LSTM(config.width, config.width, config.decoder_layers, batch_first=True)
        self.attention = Attention(config.width)
        mark_count = STEP_MARKS + WIDE_STEP_MARKS * config.wide_language
        self.marks = nn.Linear(mark_count, config.width) if config.marks else None
        self.dropout = Dropout(config.dropout)
        hnq_width = (4 if config.marks else 3) * config.width
        self.context_width = 2 * config.width if config.shared_layers else hnq_width
        self.mixer = nn.Linear(hnq_width, self.context_width) if config.shared_layers else None
        self.operator = nn.Linear(self.context_width, len(config.step_operators))

    def start(self, last_state: Tensor) -> DecoderState:
        """Every layer starts from the encoder's last state: two of [layers, batch, width]."""
        hidden = last_state.expand(self.lstm.num_layers, -1, -1).contiguous()
        return hidden, torch.zeros_like(hidden)

    def hnq(self, hidden: Tensor, inputs: Tensor, states: Tensor, is_token: Tensor) -> tuple[Tensor, Tensor]:
        """The hidden state, the number just made and the question's text, side by side.

        Two of [batch, steps, width] -> [batch, steps, 3 × width], and attention [batch, steps, tokens].
        """
        question, attention = self.attention(hidden, states, is_token)
        return torch.cat([hidden, inputs, question], -1), attention

    def context(self, hnq: Tensor, marks: Tensor, waiting: Tensor) -> Tensor:
        """What a step's three choices are made from: [steps, context_width].

        In the thesis that is HNQ. With marks, it also has `waiting`, the mean of the entries not yet used.
        """
        if self.marks is not None:
            hnq = torch.cat([hnq, waiting + self.marks(marks)], -1)
        context: Tensor = self.dropout(hnq)
        return context if self.mixer is None else nn.functional.gelu(self.mixer(context))
