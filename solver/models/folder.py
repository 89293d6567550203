"""The checkpoint format that every kind of model shares: float16 weights, a configuration, a vocabulary."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import safetensors.torch
from safetensors import SafetensorError
from torch import nn

from solver.core.messages import SuanshuError
from solver.core.records import Record
from solver.core.storage import read_versioned, write_atomically
from solver.models.shipped import CONFIG_FILE, Kind, find_checkpoint, kind_of

FORMAT = "suanshu-checkpoint"
VERSION = 2
WEIGHTS_FILE = "weights.safetensors"
VOCABULARY_FILE = "vocabulary.json"


class Stored(Record):
    format: str = FORMAT
    version: int = VERSION
    sha256: dict[str, str] = {}
    """Of the other two files, since a flipped bit in either would load and give wrong answers."""


class Files(NamedTuple):
    folder: Path
    weights: bytes
    vocabulary: bytes


Manifest = TypeVar("Manifest", bound=Stored)
Network = TypeVar("Network", bound=nn.Module)


def write_folder(folder: Path, manifest: Stored, network: nn.Module, vocabulary: object) -> None:
    weights = {name: tensor.cpu().half().contiguous() for name, tensor in network.state_dict().items()}
    files = {
        WEIGHTS_FILE: safetensors.torch.save(weights),
        VOCABULARY_FILE: json.dumps(vocabulary, ensure_ascii=False).encode(),
    }
    write_with_digests(folder, files, CONFIG_FILE, manifest)


def write_with_digests(folder: Path, files: dict[str, bytes], manifest_file: str, manifest: Record) -> None:
    """The files, and last the manifest, with their digests as its `sha256`."""
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    described = manifest.model_copy(update={"sha256": digests}).model_dump_json(indent=2) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (files | {manifest_file: described.encode()}).items():
        write_atomically(folder / name, content)


def read_folder(model: str | Path, record: type[Manifest], kind: Kind) -> tuple[Manifest, Files]:
    """A shipped model by name, or any by its folder."""
    folder = find_checkpoint(model)
    if kind_of(folder) not in (kind, None):
        raise SuanshuError("model.not_a_writer" if kind == "writer" else "model.not_a_solver", model=model)
    try:
        # Version 2 only added to the first.
        manifest = read_versioned(record, _read(folder, CONFIG_FILE), FORMAT, VERSION, [dict])
    except SuanshuError as error:
        raise SuanshuError("model.unusable", folder=folder, cause=error.message) from None
    files = {name: _read(folder, name) for name in (WEIGHTS_FILE, VOCABULARY_FILE)}
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != manifest.sha256.get(name):
            raise SuanshuError("model.damaged", folder=folder, file=name)
    return manifest, Files(folder, *files.values())


def load_weights(files: Files, build: Callable[[Any], Network]) -> Network:
    """The network that `build` makes from the vocabulary, ready to decode."""
    try:
        network = build(json.loads(files.vocabulary)).eval().requires_grad_(False)
        network.load_state_dict(safetensors.torch.load(files.weights))
    except (RuntimeError, TypeError, ValueError, SafetensorError):
        raise SuanshuError("model.damaged", folder=files.folder, file=CONFIG_FILE) from None
    return network


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError:
        raise SuanshuError("model.file_missing", file=name, folder=folder) from None
