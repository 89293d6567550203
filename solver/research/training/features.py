"""A frozen pretrained encoder's vectors for training texts, kept on disk because they are slow to make."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from solver.core.paths import data_folder
from solver.core.storage import write_atomically
from solver.models.generator.pretrained import PretrainedEncoder, frozen_encoder, identify

_TEXTS_A_FILE = 1024
_BATCH_SIZE = 16


def frozen_features(
    model: str, layers: int, texts: Sequence[Sequence[str]], device: torch.device
) -> list[Tensor]:
    """[tokens, width] in float16 for each text. An interrupted run keeps what it has made."""
    folder = data_folder() / "features" / _digest([identify(model), str(layers)])
    known: dict[str, Tensor] = {}
    for file in folder.glob("*.safetensors"):
        known |= _read(file)

    missing = list({_digest(text): text for text in texts if _digest(text) not in known}.values())
    for start in range(0, len(missing), _TEXTS_A_FILE):
        made = _encode(frozen_encoder(model, layers, device), missing[start : start + _TEXTS_A_FILE])
        _write(folder, made)
        known |= made
    return [known[_digest(text)] for text in texts]


def _read(file: Path) -> dict[str, Tensor]:
    """A file is named by its checksum. A damaged one goes, and its texts are encoded again."""
    with suppress(OSError):
        with file.open("rb") as stream:
            checksum = hashlib.file_digest(stream, "sha256").hexdigest()
        if checksum == file.stem:
            return safetensors.torch.load_file(file)
        file.unlink()
    return {}


def _write(folder: Path, vectors: dict[str, Tensor]) -> None:
    """A disk that is full or read-only costs the next run time, and nothing else."""
    content = safetensors.torch.save(vectors)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / f"{hashlib.sha256(content).hexdigest()}.safetensors", content)


@torch.no_grad()
def _encode(encoder: PretrainedEncoder, texts: list[Sequence[str]]) -> dict[str, Tensor]:
    texts = sorted(texts, key=lambda text: sum(len(symbol) for symbol in text if not symbol.isascii()))
    made = {}
    for start in range(0, len(texts), _BATCH_SIZE):
        batch = texts[start : start + _BATCH_SIZE]
        for text, vectors in zip(batch, encoder(batch).half().cpu(), strict=True):
            made[_digest(text)] = vectors[: len(text)].clone()
    return made


def _digest(parts: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]
