"""The first layers of a Hugging Face encoder, as one vector for each of our tokens."""

from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.messages import SuanshuError
from solver.reading.tokens import NUMBER_TOKEN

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
        self._pieces = lru_cache(maxsize=100_000)(self._cut_into_pieces)

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Rows of symbols -> [batch, tokens, width]: the mean over each token's pieces.

        Tokens beyond the encoder's longest input get zeros.
        """
        tokenizer, room = self._tokenizer, self.network.config.max_position_embeddings - 4
        rows, owners = [], []
        for text in texts:
            pieces = [(piece, place) for place, symbol in enumerate(text) for piece in self._pieces(symbol)]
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

    def _cut_into_pieces(self, symbol: str) -> list[int]:
        text = _STAND_IN_NUMBER if symbol == NUMBER_TOKEN else symbol
        return self._tokenizer.encode(text, add_special_tokens=False) or [self._tokenizer.unk_token_id]
