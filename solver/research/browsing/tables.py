"""Tables that are computed from rows once, a part at a time, and kept in the cache."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.parquet as pq

from solver.research import cache

OnProgress = Callable[[int, int], None]
"""Takes the rows that are done, and the rows in all."""

ROWS_A_PART = 2_000
"""A set of one part is quick to compute again, so nothing of it is written to disk."""


def stored_table(key: str) -> pa.Table | None:
    content = cache.read(key)
    return None if content is None else pq.ParquetFile(pa.BufferReader(content)).read()


def compute_table(
    key: str, count: int, compute: Callable[[slice], pa.Table], on_progress: OnProgress
) -> pa.Table:
    """Each part is kept as it is finished, so a run that a click interrupts goes on from there."""
    if count <= ROWS_A_PART:
        return compute(slice(0, count))
    parts = {}
    for start in range(0, count, ROWS_A_PART):
        on_progress(start, count)
        part_key = f"{key} from {start}"
        if (part := stored_table(part_key)) is None:
            part = compute(slice(start, min(start + ROWS_A_PART, count)))
            _store(part_key, part)
        parts[part_key] = part
    whole = pa.concat_tables(parts.values()).combine_chunks()
    _store(key, whole)
    for part_key in parts:
        cache.drop(part_key)
    return whole


def _store(key: str, table: pa.Table) -> None:
    stream = pa.BufferOutputStream()
    pq.write_table(table, stream)
    cache.write(key, stream.getvalue().to_pybytes())
