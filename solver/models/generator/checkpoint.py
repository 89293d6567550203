"""A solver's checkpoint: one generator or more, and how their beam is judged."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator
from torch import nn

from solver.models.folder import Stored, load_weights, read_folder, write_folder
from solver.models.generator.config import GeneratorConfig, Judgement
from solver.models.generator.network import Generator
from solver.models.vocabulary import Vocabulary

MAX_MEMBERS = 16


class _Networks(Judgement):
    generator: GeneratorConfig
    members: int = Field(default=1, ge=1, le=MAX_MEMBERS)

    @property
    def judgement(self) -> Judgement:
        return Judgement(**{name: getattr(self, name) for name in Judgement.model_fields})


class Manifest(_Networks, Stored):
    second_pass: _Networks | None = None

    @model_validator(mode="after")
    def _passes_agree(self) -> Self:
        if self.second_pass and self.second_pass.generator.language != self.generator.language:
            raise ValueError("the two passes must read and write one language")
        return self


class Checkpoint(NamedTuple):
    generators: list[Generator]
    judgement: Judgement
    second_pass: "Checkpoint | None" = None
    """Slower networks. They join the others, under this judgement, for what those aren't sure of."""

    @property
    def config(self) -> GeneratorConfig:
        return self.generators[0].config

    @property
    def every_generator(self) -> list[Generator]:
        return self.generators + (self.second_pass.generators if self.second_pass else [])


def save_checkpoint(
    generators: Sequence[Generator],
    folder: Path,
    judgement: Judgement | None = None,
    second_pass: Checkpoint | None = None,
) -> None:
    """An ensemble has a list of vocabularies, and each weight's name starts with its member's number."""

    def described(part: Checkpoint) -> _Networks:
        return _Networks(**dict(part.judgement), generator=part.config, members=len(part.generators))

    whole = Checkpoint(list(generators), judgement or Judgement(), second_pass)
    symbols = [generator.vocabulary.symbols for generator in whole.every_generator]
    manifest = Manifest(**dict(described(whole)), second_pass=described(second_pass) if second_pass else None)
    write_folder(folder, manifest, _whole(whole.every_generator), symbols if symbols[1:] else symbols[0])


def load_checkpoint(model: str | Path) -> Checkpoint:
    """Load a shipped model by name, or any by its folder, ready to decode."""
    manifest, files = read_folder(model, Manifest, "generator")
    second = manifest.second_pass
    configs = [part.generator for part in (manifest, second) if part for _ in range(part.members)]

    def build(symbols: Any) -> nn.Module:
        vocabularies = map(Vocabulary, symbols if configs[1:] else [symbols])
        return _whole([Generator(*each) for each in zip(configs, vocabularies, strict=True)])

    generators = [part for part in load_weights(files, build).modules() if isinstance(part, Generator)]
    second_pass = Checkpoint(generators[manifest.members :], second.judgement) if second else None
    return Checkpoint(generators[: manifest.members], manifest.judgement, second_pass)


def _whole(generators: Sequence[Generator]) -> nn.Module:
    return nn.ModuleList(generators) if generators[1:] else generators[0]
