"""Digests of what goes into a result: rows, a model and the code."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from solver.core.messages import SuanshuError
from solver.core.paths import ASSETS, PACKAGE
from solver.models.shipped import find_checkpoint
from solver.research.data.rows import Row

_NO_PART_IN_A_RESULT = {"ui", "cli", "training", "classroom", "bundled"}
_LIBRARIES = ("torch", "jieba", "opencc")


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode(errors="backslashreplace")).hexdigest()


def rows_digest(rows: Sequence[Row]) -> str:
    return digest((row.id, row.text, row.answers, row.program, row.grade, row.is_ordered) for row in rows)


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
        p for p in PACKAGE.rglob("*.py") if _NO_PART_IN_A_RESULT.isdisjoint(p.relative_to(PACKAGE).parts)
    ]
    files = [*sorted(sources), *sorted(ASSETS.rglob("*.toml"))]
    return digest([*(_file_digest(path, _stamp(path)) for path in files), *map(version, _LIBRARIES)])


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=64)
def _file_digest(path: Path, stamp: tuple[int, ...]) -> str:
    """`stamp` is there to tell the cache that the file has changed."""
    return hashlib.sha256(path.read_bytes()).hexdigest()
