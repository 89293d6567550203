"""A solver's checkpoint: one generator or more, and how their beam is judged."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field
from torch import nn

from solver.models.folder import Stored, load_weights, read_folder, write_folder
from solver.models.generator.config import GeneratorConfig, Judgement
from solver.models.generator.network import Generator
from solver.models.vocabulary import Vocabulary

MAX_MEMBERS = 16


class Manifest(Judgement, Stored):
    generator: GeneratorConfig
    members: int = Field(default=1, ge=1, le=MAX_MEMBERS)


class Checkpoint(NamedTuple):
    generators: list[Generator]
    judgement: Judgement

    @property
    def config(self) -> GeneratorConfig:
        return self.generators[0].config


def save_checkpoint(
    generators: Sequence[Generator], folder: Path, judgement: Judgement | None = None
) -> None:
    """An ensemble has a list of vocabularies, and each weight's name starts with its member's number."""
    symbols = [generator.vocabulary.symbols for generator in generators]
    manifest = Manifest(
        **dict(judgement or Judgement()), generator=generators[0].config, members=len(generators)
    )
    write_folder(folder, manifest, _whole(generators), symbols if symbols[1:] else symbols[0])


def load_checkpoint(model: str | Path) -> Checkpoint:
    """Load a shipped model by name, or any by its folder, ready to decode."""
    manifest, files = read_folder(model, Manifest, "generator")

    def build(symbols: Any) -> nn.Module:
        vocabularies = symbols if manifest.members > 1 else [symbols]
        return _whole([Generator(manifest.generator, Vocabulary(each)) for each in vocabularies])

    generators = [part for part in load_weights(files, build).modules() if isinstance(part, Generator)]
    return Checkpoint(
        generators, Judgement(**{name: getattr(manifest, name) for name in Judgement.model_fields})
    )


def _whole(generators: Sequence[Generator]) -> nn.Module:
    return nn.ModuleList(generators) if generators[1:] else generators[0]
