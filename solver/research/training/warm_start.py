"""Starting from a trained checkpoint, and adding to its vocabulary and its language."""

from collections.abc import Iterator

import torch
from torch import Tensor

from solver.core.messages import SuanshuError
from solver.models.generator.checkpoint import load_checkpoint
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.network import Generator
from solver.models.generator.pool_marks import PAIR_MARKS
from solver.models.vocabulary import Vocabulary

_BACK_MARKS = "back_selector.marks.weight"


def load_start(model: str, config: GeneratorConfig) -> Generator:
    """The checkpoint's first network of this shape. Its language may be widened, and its encoder thawed."""
    for trained in load_checkpoint(model).every_generator:
        if _shape(trained.config) == _shape(config) and trained.config.wide_language <= config.wide_language:
            is_tuned = [
                each.pretrained is not None and not each.pretrained.frozen
                for each in (trained.config, config)
            ]
            if is_tuned != [True, False]:
                return trained
    raise SuanshuError("training.unlike_start", model=model)


def _shape(config: GeneratorConfig) -> dict[str, object]:
    free = {"wide_language": True, "max_operations": True, "pretrained": {"frozen"}}
    return config.for_decoding().model_dump(exclude=free)  # type: ignore[arg-type]


def extended(known: Vocabulary, new: Vocabulary) -> Vocabulary:
    """Known symbols keep their ids, so that a few new rows can't make a model forget its words."""
    return Vocabulary(list(dict.fromkeys([*known.symbols, *new.symbols])))


@torch.no_grad()
def take_weights(generator: Generator, trained: Generator) -> None:
    """New symbols, operators, letters and marks come after the old, and keep their own random weights."""
    own = generator.state_dict()
    for name, weight in trained.state_dict().items():
        for target, source in _parts(name, own[name], weight):
            target[tuple(map(slice, source.shape))] = source


def _parts(name: str, target: Tensor, source: Tensor) -> Iterator[tuple[Tensor, Tensor]]:
    if name == _BACK_MARKS:  # An entry's marks, which grow, stand before a pair's.
        yield target[:, -PAIR_MARKS:], source[:, -PAIR_MARKS:]
        source = source[:, :-PAIR_MARKS]
    yield target, source
