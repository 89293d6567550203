"""A checkpoint folder: float16 weights, a versioned configuration and a vocabulary."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import safetensors.torch
from pydantic import Field
from safetensors import SafetensorError

from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.model.generator import Generator
from solver.model.shipped import CONFIG_FILE, find_checkpoint
from solver.model.vocabulary import Vocabulary
from solver.records import Record
from solver.storage import read_versioned, write_atomically

FORMAT = "suanshu-checkpoint"
VERSION = 1
WEIGHTS_FILE = "weights.safetensors"
VOCABULARY_FILE = "vocabulary.json"
UNCALIBRATED_THRESHOLD = 0.95


class Manifest(Record):
    format: str = FORMAT
    version: int = VERSION
    generator: GeneratorConfig
    confident_above: float = Field(default=UNCALIBRATED_THRESHOLD, ge=0, le=1)
    sha256: dict[str, str]
    """Of the other two files, since a flipped bit in either would load and give wrong answers."""


class Checkpoint(NamedTuple):
    generator: Generator
    confident_above: float


def save_checkpoint(
    generator: Generator, folder: Path, confident_above: float = UNCALIBRATED_THRESHOLD
) -> None:
    weights = {name: tensor.cpu().half().contiguous() for name, tensor in generator.state_dict().items()}
    files = {
        WEIGHTS_FILE: safetensors.torch.save(weights),
        VOCABULARY_FILE: json.dumps(generator.vocabulary.symbols, ensure_ascii=False).encode(),
    }
    manifest = Manifest(
        generator=generator.config,
        confident_above=confident_above,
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
        generator = Generator(manifest.generator, Vocabulary(json.loads(files[VOCABULARY_FILE])))
        generator.load_state_dict(safetensors.torch.load(files[WEIGHTS_FILE]))
    except (RuntimeError, ValueError, SafetensorError):
        raise SuanshuError("model.damaged", folder=folder, file=CONFIG_FILE) from None
    # In float32 the shape of a batch shifts the last digits, which is enough to swap two close candidates.
    return Checkpoint(generator.double().eval().requires_grad_(False), manifest.confident_above)


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError:
        raise SuanshuError("model.file_missing", file=name, folder=folder) from None
