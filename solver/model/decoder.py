"""The two-layer decoder, HNQ and the choice of operator (thesis 3.2.3)."""

import torch
from torch import Tensor, nn

from solver.model.attention import Attention
from solver.model.config import GeneratorConfig
from solver.model.trace import OPERATORS

LAYERS = 2
DecoderState = tuple[Tensor, Tensor]


class Decoder(nn.Module):
    def __init__(self, config: GeneratorConfig) -> None:
        super().__init__()
        self.lstm = nn.LSTM(config.width, config.width, LAYERS, batch_first=True)
        self.attention = Attention(config.width)
        self.operator = nn.Linear(3 * config.width, len(OPERATORS))

    def start(self, last_state: Tensor) -> DecoderState:
        """Both layers start from the encoder's last state: two of [layers, batch, width]."""
        hidden = last_state.expand(LAYERS, -1, -1).contiguous()
        return hidden, torch.zeros_like(hidden)

    def hnq(self, hidden: Tensor, inputs: Tensor, states: Tensor, is_token: Tensor) -> tuple[Tensor, Tensor]:
        """The hidden state, the number just made and the question's text, side by side.

        Two of [batch, steps, width] -> [batch, steps, 3 × width], and attention [batch, steps, tokens].
        """
        question, attention = self.attention(hidden, states, is_token)
        return torch.cat([hidden, inputs, question], -1), attention
