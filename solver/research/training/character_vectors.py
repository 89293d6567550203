"""Starting vectors for characters, from a BERT model's embedding table."""

from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor, nn

from solver.core.messages import SuanshuError
from solver.models.generator.pretrained import OwnEncoder, own_folder
from solver.models.vocabulary import Vocabulary

_SPREAD, _WORD_SPREAD = 0.5, 0.1


def start_from_bert(embedding: nn.Embedding, vocabulary: Vocabulary, model: str) -> None:
    """Give each character that BERT knows its coordinates along the table's main components."""
    symbols, table = _embeddings(model)
    bert_ids = {symbol: index for index, symbol in enumerate(symbols)}
    known = {
        index: bert_ids[symbol]
        for index, symbol in enumerate(vocabulary.symbols)
        if len(symbol) == 1 and symbol in bert_ids
    }
    vectors = table[list(known.values())].float()
    vectors -= vectors.mean(0)
    components = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[: embedding.embedding_dim].T
    with torch.no_grad():
        # A word starts as little more than the mean of its characters.
        embedding.weight *= torch.tensor(
            [[_SPREAD if len(s) == 1 else _WORD_SPREAD] for s in vocabulary.symbols]
        )
        embedding.weight[list(known), : components.shape[1]] = _SPREAD * components / components.std()


def _embeddings(model: str) -> tuple[list[str], Tensor]:
    if folder := own_folder(model):
        encoder = OwnEncoder(folder, 0, in_int8=False)
        return list(encoder.ids), encoder.network.pieces.detach()
    try:
        symbols = _file(model, "vocab.txt").read_text(encoding="utf-8").split("\n")
        with safe_open(_file(model, "model.safetensors"), "pt") as weights:
            names: list[str] = weights.keys()
            return symbols, weights.get_tensor(next(n for n in names if n.endswith("word_embeddings.weight")))
    except (ImportError, OSError, ValueError, StopIteration, SafetensorError) as error:
        raise SuanshuError("training.no_character_vectors", model=model, cause=type(error).__name__) from None


def _file(model: str, name: str) -> Path:
    if Path(model).is_dir():
        return Path(model) / name
    from huggingface_hub import hf_hub_download  # in the `train` extra

    return Path(hf_hub_download(model, name))
