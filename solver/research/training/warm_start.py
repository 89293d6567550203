"""Starting from a trained checkpoint, and adding to its vocabulary."""

import torch

from solver.core.messages import SuanshuError
from solver.models.generator.checkpoint import load_checkpoint
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.network import Generator
from solver.models.vocabulary import Vocabulary

_EMBEDDING = "encoder.embedding.weight"


def load_start(model: str, config: GeneratorConfig) -> Generator:
    """The checkpoint's first network."""
    trained = load_checkpoint(model).generators[0]
    if trained.config.for_decoding() != config.for_decoding():
        raise SuanshuError("training.unlike_start", model=model)
    return trained


def extended(known: Vocabulary, new: Vocabulary) -> Vocabulary:
    """Known symbols keep their ids, so that a few new rows can't make a model forget its words."""
    return Vocabulary(list(dict.fromkeys([*known.symbols, *new.symbols])))


def take_weights(generator: Generator, trained: Generator) -> None:
    """`generator`'s vocabulary extends `trained`'s. A symbol that is new keeps its own vector."""
    weights = trained.state_dict()
    new_vectors = generator.encoder.embedding.weight.detach()[len(trained.vocabulary) :]
    generator.load_state_dict(weights | {_EMBEDDING: torch.cat([weights[_EMBEDDING], new_vectors])})
