"""Results kept on disk, under the digest of everything that went into them."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError

from solver.core.paths import data_folder
from solver.core.storage import write_atomically
from solver.research.evaluation.digests import code_digest, digest

MOST_BYTES = 800_000_000

Value = TypeVar("Value")


def is_kept(key: str) -> bool:
    return _path(key).is_file()


def kept(key: str, form: TypeAdapter[Value], compute: Callable[[], Value]) -> Value:
    """The value under this key, which is computed only if it isn't on disk."""
    if (content := read(key)) is not None:
        with suppress(ValueError):
            return form.validate_json(content)
    value = compute()
    with suppress(PydanticSerializationError):
        write(key, form.dump_json(value))
    return value


def read(key: str) -> bytes | None:
    """None for a damaged entry too."""
    path = _path(key)
    try:
        checksum, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    with suppress(OSError):
        os.utime(path)
    return content if checksum == _checksum(content) else None


def write(key: str, content: bytes) -> None:
    """A disk that is full or read-only costs time, and nothing else."""
    path = _path(key)
    with suppress(OSError):
        # Entries hold the text of users' own files, so other accounts stay out.
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, _checksum(content) + b"\n" + content)
        _drop_oldest(path.parent)


def drop(key: str) -> None:
    with suppress(OSError):
        _path(key).unlink()


def _path(key: str) -> Path:
    return data_folder() / "cache" / "results" / digest([key, code_digest()])


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _drop_oldest(folder: Path) -> None:
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime_ns):
        total += entry.stat().st_size
        if total > MOST_BYTES:
            Path(entry).unlink()
