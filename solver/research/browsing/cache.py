"""Tables that are computed from rows once, a part at a time, and kept on disk by their content."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from solver.core.storage import write_atomically
from solver.research.data.catalogue import data_folder
from solver.research.evaluation.digests import code_digest, digest

OnProgress = Callable[[int, int], None]
"""Takes the rows that are done, and the rows in all."""

ROWS_A_PART = 2_000
"""A set of one part is quick to compute again, so nothing of it is written to disk."""
MOST_BYTES = 300_000_000
"""Room for the tables of about a million rows."""
_WHOLE = "whole"


def stored_table(key: str) -> pa.Table | None:
    folder = _folder(key)
    table = _read(folder / _WHOLE)
    if table is not None:
        with suppress(OSError):
            folder.touch()
    return table


def compute_table(
    key: str, count: int, compute: Callable[[slice], pa.Table], on_progress: OnProgress
) -> pa.Table:
    """Each part is kept as it is finished, so a run that a click interrupts goes on from there."""
    if count <= ROWS_A_PART:
        return compute(slice(0, count))
    folder, parts = _folder(key), {}
    _drop_oldest(but=folder)
    for start in range(0, count, ROWS_A_PART):
        on_progress(start, count)
        path = folder / f"part-{start}"
        if (part := _read(path)) is None:
            part = compute(slice(start, min(start + ROWS_A_PART, count)))
            _write(path, part)
        parts[path] = part
    whole = pa.concat_tables(parts.values()).combine_chunks()
    _write(folder / _WHOLE, whole)
    with suppress(OSError):
        for path in parts:
            path.unlink()
    _drop_oldest(but=folder)
    return whole


def _drop_oldest(but: Path) -> None:
    """By their last use. The parts of a table that was never finished count too."""
    with suppress(OSError):
        folders, total = [each for each in but.parent.iterdir() if each.is_dir()], 0
        for folder in sorted(folders, key=lambda each: (each != but, -each.stat().st_mtime_ns)):
            total += sum(path.stat().st_size for path in folder.iterdir())
            if total > MOST_BYTES and folder != but:
                shutil.rmtree(folder, ignore_errors=True)


def _folder(key: str) -> Path:
    return data_folder() / "cache" / "browsing" / digest([key, code_digest()])[:32]


def _read(path: Path) -> pa.Table | None:
    try:
        content = path.read_bytes()
        body, checksum = content[:-32], content[-32:]
        return (
            pq.ParquetFile(pa.BufferReader(body)).read()
            if hashlib.sha256(body).digest() == checksum
            else None
        )
    except (OSError, pa.ArrowException):
        return None


def _write(path: Path, table: pa.Table) -> None:
    """A checksum follows the table. A disk that is full or read-only costs time, and nothing else."""
    stream = pa.BufferOutputStream()
    pq.write_table(table, stream)
    body = stream.getvalue().to_pybytes()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, body + hashlib.sha256(body).digest())
