"""The first layers of a Hugging Face encoder, as one vector for each of our tokens."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.core.messages import SuanshuError
from solver.language.tokens import NUMBER_TOKEN
from solver.models.generator.config import Pretrained
from solver.models.generator.inputs import Inputs

# The encoder never met our mask, and any ordinary number serves in its place.
_STAND_IN_NUMBER = "12"


class PretrainedEncoder(nn.Module):
    def __init__(self, model: str, layers: int) -> None:
        super().__init__()
        try:
            from transformers import AutoModel, AutoTokenizer, logging  # in the `train` extra

            logging.set_verbosity_error()
            logging.disable_progress_bar()
            self._tokenizer = AutoTokenizer.from_pretrained(model)
            self.network = AutoModel.from_pretrained(model, num_hidden_layers=layers)
        except (ImportError, OSError, ValueError) as error:
            raise SuanshuError("model.no_pretrained", model=model, cause=type(error).__name__) from None
        self.width: int = self.network.config.hidden_size

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Rows of symbols -> [batch, tokens, width]: the mean over each token's pieces.

        Tokens beyond the encoder's longest input get zeros.
        """
        tokenizer, room = self._tokenizer, self.network.config.max_position_embeddings - 4
        rows, owners = [], []
        for text in texts:
            pieces = [
                (piece, place) for place, symbol in enumerate(text) for piece in _pieces(tokenizer, symbol)
            ]
            ids, places = zip(*pieces[:room], strict=True)
            rows.append(torch.tensor([tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]))
            owners.append(torch.tensor([-1, *places, -1]))
        device = self.network.device
        piece_ids = pad_sequence(rows, batch_first=True, padding_value=tokenizer.pad_token_id).to(device)
        states = self.network(piece_ids, attention_mask=piece_ids != tokenizer.pad_token_id)[0]
        owner = pad_sequence(owners, batch_first=True, padding_value=-1).to(device)
        belongs = (owner[:, None] == torch.arange(max(map(len, texts)), device=device)[:, None]).float()
        means: Tensor = belongs / belongs.sum(2, keepdim=True).clamp(min=1) @ states
        return means


@lru_cache(maxsize=100_000)
def _pieces(tokenizer: Any, symbol: str) -> list[int]:
    text = _STAND_IN_NUMBER if symbol == NUMBER_TOKEN else symbol
    pieces: list[int] = tokenizer.encode(text, add_special_tokens=False)
    return pieces or [tokenizer.unk_token_id]


@cache
def frozen_encoder(model: str, layers: int) -> PretrainedEncoder:
    return PretrainedEncoder(model, layers).eval().requires_grad_(False)


class PretrainedInput(nn.Module):
    """An encoder's vectors at our width. A checkpoint only names a frozen encoder, and holds a tuned one."""

    def __init__(self, settings: Pretrained, width: int) -> None:
        super().__init__()
        self._source = settings.model, settings.layers
        self.tuned = None if settings.frozen else PretrainedEncoder(*self._source)
        self.projection = nn.Linear((self.tuned or frozen_encoder(*self._source)).width, width)

    def forward(self, inputs: Inputs) -> Tensor:
        weight, features = self.projection.weight, inputs.features
        if features is None:
            features = (self.tuned or frozen_encoder(*self._source).to(weight.device))(inputs.symbols)
        projected: Tensor = self.projection(features.to(weight.dtype))
        return projected
