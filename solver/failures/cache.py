"""Results kept on disk, under the digest of everything that went into them."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import PydanticSerializationError

from solver.data.catalogue import data_folder
from solver.data.rows import Row
from solver.messages import SuanshuError
from solver.model.shipped import find_checkpoint
from solver.paths import ASSETS
from solver.storage import write_atomically

MOST_BYTES = 500_000_000
_SOURCE = Path(__file__).resolve().parent.parent
_NO_PART_IN_A_RESULT = {"ui", "cli", "training", "exporting", "browsing", "practice", "bundled"}
_LIBRARIES = ("torch", "jieba", "opencc")

Value = TypeVar("Value")


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode(errors="backslashreplace")).hexdigest()


def rows_digest(rows: Sequence[Row]) -> str:
    return digest((row.id, row.text, row.answer, row.equation, row.grade) for row in rows)


def model_digest(model: str) -> str:
    """Of the configuration, the vocabulary and the weights, wherever the folder is."""
    folder = find_checkpoint(model)
    try:
        files = sorted(path for path in folder.iterdir() if path.suffix in (".json", ".safetensors"))
        return digest(_file_digest(path, _stamp(path)) for path in files)
    except OSError as error:
        raise SuanshuError("storage.cannot_read", path=folder, cause=error.strerror) from None


@cache
def code_digest() -> str:
    """Of all that reads a problem, decodes it and judges the result, so an upgrade shows no stale figure."""
    sources = [
        p for p in _SOURCE.rglob("*.py") if p.relative_to(_SOURCE).parts[0] not in _NO_PART_IN_A_RESULT
    ]
    files = [*sorted(sources), *sorted(ASSETS.rglob("*.toml"))]
    return digest([*(_file_digest(path, _stamp(path)) for path in files), *map(version, _LIBRARIES)])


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


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=64)
def _file_digest(path: Path, stamp: tuple[int, ...]) -> str:
    """`stamp` is there to tell the cache that the file has changed."""
    return hashlib.sha256(path.read_bytes()).hexdigest()
