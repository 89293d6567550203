"""A checkpoint folder: the float16 weights of one generator or more, a configuration and a vocabulary."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import safetensors.torch
from pydantic import Field
from safetensors import SafetensorError
from torch import nn

from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.model.generator import Generator
from solver.model.judgement import Judgement
from solver.model.shipped import CONFIG_FILE, find_checkpoint
from solver.model.vocabulary import Vocabulary
from solver.storage import read_versioned, write_atomically

FORMAT = "suanshu-checkpoint"
VERSION = 1
WEIGHTS_FILE = "weights.safetensors"
VOCABULARY_FILE = "vocabulary.json"
MAX_MEMBERS = 16


class Manifest(Judgement):
    format: str = FORMAT
    version: int = VERSION
    generator: GeneratorConfig
    members: int = Field(default=1, ge=1, le=MAX_MEMBERS)
    sha256: dict[str, str]
    """Of the other two files, since a flipped bit in either would load and give wrong answers."""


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
    weights = {
        name: tensor.cpu().half().contiguous() for name, tensor in _whole(generators).state_dict().items()
    }
    symbols = [generator.vocabulary.symbols for generator in generators]
    files = {
        WEIGHTS_FILE: safetensors.torch.save(weights),
        VOCABULARY_FILE: json.dumps(symbols if symbols[1:] else symbols[0], ensure_ascii=False).encode(),
    }
    manifest = Manifest(
        **dict(judgement or Judgement()),
        generator=generators[0].config,
        members=len(generators),
        sha256={name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    )
    files[CONFIG_FILE] = (manifest.model_dump_json(indent=2) + "\n").encode()
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_atomically(folder / name, content)


def load_checkpoint(model: str | Path) -> Checkpoint:
    """Load a shipped model by name, or any by its folder, ready to decode."""
    folder = find_checkpoint(model)
    try:
        manifest = read_versioned(Manifest, _read(folder, CONFIG_FILE), FORMAT, VERSION)
    except SuanshuError as error:
        raise SuanshuError("model.unusable", folder=folder, cause=error.message) from None
    files = {name: _read(folder, name) for name in (WEIGHTS_FILE, VOCABULARY_FILE)}
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != manifest.sha256.get(name):
            raise SuanshuError("model.damaged", folder=folder, file=name)
    try:
        symbols = json.loads(files[VOCABULARY_FILE])
        vocabularies = symbols if manifest.members > 1 else [symbols]
        generators = [Generator(manifest.generator, Vocabulary(each)) for each in vocabularies]
        _whole(generators).eval().requires_grad_(False).load_state_dict(
            safetensors.torch.load(files[WEIGHTS_FILE])
        )
    except (RuntimeError, TypeError, ValueError, SafetensorError):
        raise SuanshuError("model.damaged", folder=folder, file=CONFIG_FILE) from None
    return Checkpoint(
        generators, Judgement(**{name: getattr(manifest, name) for name in Judgement.model_fields})
    )


def _whole(generators: Sequence[Generator]) -> nn.Module:
    return nn.ModuleList(generators) if generators[1:] else generators[0]


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError:
        raise SuanshuError("model.file_missing", file=name, folder=folder) from None
