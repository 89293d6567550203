"""Starting from a trained checkpoint, whose vocabulary may be another."""

import torch

from solver.messages import SuanshuError
from solver.model.checkpoint import load_checkpoint
from solver.model.generator import Generator

_EMBEDDING = "encoder.embedding.weight"


def start_from(generator: Generator, model: str) -> None:
    """Take the weights of the checkpoint's first network. A symbol that is new keeps its own vector."""
    trained = load_checkpoint(model).generators[0]
    if trained.config.for_decoding() != generator.config.for_decoding():
        raise SuanshuError("training.unlike_start", model=model)
    weights = trained.state_dict()
    theirs = {symbol: index for index, symbol in enumerate(trained.vocabulary.symbols)}
    shared = {index: theirs[s] for index, s in enumerate(generator.vocabulary.symbols) if s in theirs}
    with torch.no_grad():
        table = generator.encoder.embedding.weight.clone()
        table[list(shared)] = weights[_EMBEDDING][list(shared.values())]
    generator.load_state_dict(weights | {_EMBEDDING: table})
