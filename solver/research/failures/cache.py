"""Results kept on disk, under the digest of everything that went into them."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError

from solver.core.storage import write_atomically
from solver.research.data.catalogue import data_folder
from solver.research.evaluation.digests import code_digest, digest

MOST_BYTES = 500_000_000

Value = TypeVar("Value")


def is_kept(key: str) -> bool:
    return _path(key).is_file()


def kept(key: str, form: TypeAdapter[Value], compute: Callable[[], Value]) -> Value:
    """A damaged entry is computed again. A folder that can't be written costs only time."""
    path = _path(key)
    with suppress(OSError, ValueError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            with suppress(OSError):
                path.touch()
            return form.validate_json(content)
    value = compute()
    with suppress(OSError, PydanticSerializationError):
        content = form.dump_json(value)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _checksum(content) + b"\n" + content)
        _drop_oldest(path.parent)
    return value


def _path(key: str) -> Path:
    return data_folder() / "predictions" / digest([key, code_digest()])


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _drop_oldest(folder: Path) -> None:
    total = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime_ns):
        total += entry.stat().st_size
        if total > MOST_BYTES:
            Path(entry).unlink()
