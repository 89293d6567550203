"""The first layers of a pretrained encoder, as one vector for each of our tokens.

The encoder is one of our own (see `bert.py`), or any on the Hugging Face hub, which needs transformers.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.core.messages import SuanshuError
from solver.core.paths import CHECKPOINTS
from solver.core.records import Record
from solver.language.tokens import NUMBER_TOKEN
from solver.models.folder import write_with_digests
from solver.models.generator.bert import Bert, has_int8_kernels
from solver.models.generator.config import Pretrained
from solver.models.generator.inputs import Inputs

ENCODER_FILE, PIECES_FILE, WEIGHTS_FILE = "encoder.json", "pieces.txt", "weights.safetensors"
# The encoder never met our mask, and any ordinary number serves in its place.
_STAND_IN_NUMBER = "12"
# A run of letters or digits is cut into pieces. Any other character is a piece of its own.
_WORD = re.compile(r"[^\W_㐀-鿿]+|\S")
# More at once is no faster on a CPU, and takes more memory.
_TEXTS_AT_ONCE = 12
_loading = Lock()


class Pieces(NamedTuple):
    ids: Tensor  # [batch, pieces], padded with -1
    owners: Tensor  # [pieces of all rows]: each one's token in [batch × tokens]; the ends have one more place
    tokens: int


class PretrainedEncoder(nn.Module):
    width: int
    longest: int
    ends: tuple[int, int]
    """The pieces that open and close a text."""

    def pieces_of(self, word: str) -> list[int]:
        raise NotImplementedError

    def encode(self, ids: Tensor, is_piece: Tensor) -> Tensor:
        """Two of [batch, pieces] -> [pieces of all rows, width]."""
        raise NotImplementedError

    def forward(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Rows of symbols -> [batch, tokens, width]: the mean over each token's pieces."""
        return self.vectors(self.pieces(texts))

    def pieces(self, texts: Sequence[Sequence[str]]) -> Pieces:
        """Tokens beyond the encoder's longest input get none, and so a vector of zeros."""
        tokens, cut = max(map(len, texts)), cache(self.pieces_of)
        nowhere = len(texts) * tokens
        rows, places = [], []
        for row, text in enumerate(texts):
            words = (_STAND_IN_NUMBER if symbol == NUMBER_TOKEN else symbol for symbol in text)
            pieces = [(piece, at) for at, word in enumerate(words, row * tokens) for piece in cut(word)]
            ids, own = zip(*pieces[: self.longest - 4], strict=True)
            rows.append(torch.tensor([self.ends[0], *ids, self.ends[1]]))
            places += [nowhere, *own, nowhere]
        return Pieces(pad_sequence(rows, True, -1), torch.tensor(places), tokens)

    def vectors(self, pieces: Pieces) -> Tensor:
        device = next(self.parameters()).device
        ids, owners = pieces.ids.to(device), pieces.owners.to(device)
        parts = [ids]
        if device.type == "cpu":
            parts = [part[:, (part >= 0).any(0)] for part in ids.split(_TEXTS_AT_ONCE)]
        states = torch.cat([self.encode(part.clamp(min=0), part >= 0) for part in parts])
        sums = states.new_zeros(len(ids) * pieces.tokens + 1, self.width).index_add(0, owners, states)
        return (sums / owners.bincount().clamp(min=1)[:, None])[:-1].view(len(ids), pieces.tokens, -1)


class _Description(Record):
    layers: int
    width: int
    sha256: dict[str, str]


class OwnEncoder(PretrainedEncoder):
    def __init__(self, folder: Path, layers: int, *, in_int8: bool) -> None:
        super().__init__()
        description = _describe(folder)
        weights, pieces = (_read_checked(folder, name, description) for name in (WEIGHTS_FILE, PIECES_FILE))
        self.ids = {piece: index for index, piece in enumerate(pieces.decode().split("\n"))}
        self.network = Bert(safetensors.torch.load(weights), min(layers, description.layers), in_int8=in_int8)
        self.longest, self.width = self.network.positions.shape
        self.ends = self.ids["[CLS]"], self.ids["[SEP]"]

    def pieces_of(self, word: str) -> list[int]:
        return [piece for part in _WORD.findall(word) for piece in self._cut(part)] or [self.ids["[UNK]"]]

    def _cut(self, rest: str) -> list[int]:
        """WordPiece: the longest known start, again and again."""
        pieces: list[int] = []
        while rest:
            mark = "##" if pieces else ""
            end = next((end for end in range(len(rest), 0, -1) if mark + rest[:end] in self.ids), 0)
            if not end:
                return [self.ids["[UNK]"]]
            pieces.append(self.ids[mark + rest[:end]])
            rest = rest[end:]
        return pieces

    def encode(self, ids: Tensor, is_piece: Tensor) -> Tensor:
        return self.network.forward(ids, is_piece)

    def save(self, folder: Path) -> None:
        files = {
            WEIGHTS_FILE: safetensors.torch.save(self.network.stored()),
            PIECES_FILE: "\n".join(self.ids).encode(),
        }
        description = _Description(layers=len(self.network.layers), width=self.width, sha256={})
        write_with_digests(folder, files, ENCODER_FILE, description)


class _FromHub(PretrainedEncoder):
    def __init__(self, model: str, layers: int) -> None:
        super().__init__()
        try:
            from transformers import AutoModel, AutoTokenizer, logging  # in the `train` extra

            logging.set_verbosity_error()
            logging.disable_progress_bar()
            self._tokenizer: Any = AutoTokenizer.from_pretrained(model)
            self.network = AutoModel.from_pretrained(model, num_hidden_layers=layers)
        except (ImportError, OSError, ValueError) as error:
            raise SuanshuError("model.no_pretrained", model=model, cause=type(error).__name__) from None
        self.longest, self.width = (
            self.network.config.max_position_embeddings,
            self.network.config.hidden_size,
        )
        self.ends = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        self._known: dict[str, list[int]] = {}

    def pieces_of(self, word: str) -> list[int]:
        if word not in self._known:
            pieces = self._tokenizer.encode(word, add_special_tokens=False)
            self._known[word] = pieces or [self._tokenizer.unk_token_id]
        return self._known[word]

    def encode(self, ids: Tensor, is_piece: Tensor) -> Tensor:
        states: Tensor = self.network(ids, attention_mask=is_piece)[0][is_piece]
        return states


def own_folder(model: str) -> Path | None:
    return next(
        (each for each in (CHECKPOINTS / model, Path(model)) if (each / ENCODER_FILE).is_file()), None
    )


def _describe(folder: Path) -> _Description:
    try:
        return _Description.model_validate_json((folder / ENCODER_FILE).read_bytes())
    except (OSError, ValueError):
        raise SuanshuError("model.damaged", folder=folder, file=ENCODER_FILE) from None


def _read_checked(folder: Path, name: str, description: _Description) -> bytes:
    try:
        content = (folder / name).read_bytes()
    except OSError:
        raise SuanshuError("model.file_missing", file=name, folder=folder) from None
    if hashlib.sha256(content).hexdigest() != description.sha256.get(name):
        raise SuanshuError("model.damaged", folder=folder, file=name)
    return content


def identify(model: str) -> str:
    """What tells this encoder from another: the digest of one of our own, whose folder may be rewritten."""
    folder = own_folder(model)
    return _describe(folder).sha256[WEIGHTS_FILE] if folder else model


def load_encoder(model: str, layers: int, *, in_int8: bool = False) -> PretrainedEncoder:
    folder = own_folder(model)
    return OwnEncoder(folder, layers, in_int8=in_int8) if folder else _FromHub(model, layers)


def frozen_encoder(model: str, layers: int, device: torch.device | None = None) -> PretrainedEncoder:
    """One copy, for all models and threads."""
    with _loading:
        return _frozen(model, layers, device or torch.device("cpu"))


@cache
def _frozen(model: str, layers: int, device: torch.device) -> PretrainedEncoder:
    encoder = load_encoder(model, layers, in_int8=device.type == "cpu" and has_int8_kernels())
    return encoder.to(device).eval().requires_grad_(False)


class PretrainedInput(nn.Module):
    """An encoder's vectors at our width. A checkpoint only names a frozen encoder, and holds a tuned one."""

    def __init__(self, settings: Pretrained, width: int) -> None:
        super().__init__()
        self._source = settings.model, settings.layers
        self.tuned = None if settings.frozen else load_encoder(*self._source)
        # An encoder of our own isn't loaded until a text needs it.
        folder = own_folder(settings.model)
        source = _describe(folder) if folder else self.tuned or frozen_encoder(*self._source)
        self.projection = nn.Linear(source.width, width)

    def forward(self, inputs: Inputs) -> Tensor:
        weight, features = self.projection.weight, inputs.features
        if features is None:
            features = (self.tuned or frozen_encoder(*self._source, weight.device))(inputs.symbols)
        projected: Tensor = self.projection(features.to(weight.dtype))
        return projected
