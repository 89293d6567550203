"""The bilinear attention that the encoder and the decoder share."""

from torch import Tensor, nn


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
