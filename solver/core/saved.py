"""Opening a key, a trace or tags that a user brings back, in bounded time and memory."""

from collections.abc import Sequence

from pydantic_core import PydanticSerializationError

from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError, message
from solver.core.storage import Migration, Stored, damaged, read_versioned

MAX_SAVED_BYTES = 50 * MEGABYTE
_MOST_MARKS = 10_000_000
_MOST_CONTAINERS = 1_000_000
_LONGEST_STRING = 200_000


def read_saved(
    record: type[Stored],
    content: str | bytes,
    format_name: str,
    version: int,
    migrations: Sequence[Migration] = (),
) -> Stored:
    kind = message(f"storage.{format_name}")
    encoded = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    if (
        len(encoded) > MAX_SAVED_BYTES
        or encoded.count(b"[") + encoded.count(b"{") > _MOST_CONTAINERS
        or encoded.count(b",") + encoded.count(b'"') > _MOST_MARKS
    ):
        raise SuanshuError("limits.saved_too_large", kind=kind, limit=MAX_SAVED_BYTES // MEGABYTE)
    if _has_an_endless_string(encoded):
        raise SuanshuError("limits.saved_endless_text", kind=kind)
    saved = read_versioned(record, content, format_name, version, migrations)
    try:
        saved.model_dump_json()
    except PydanticSerializationError:  # half of a surrogate pair, which no page or file can hold
        raise damaged(format_name, "text") from None
    return saved


def _has_an_endless_string(encoded: bytes) -> bool:
    """Such a string covers one of these stretches whole."""
    stretch = _LONGEST_STRING
    starts = range(0, len(encoded) - stretch + 1, stretch)
    return any(encoded.find(b'"', start, start + stretch) < 0 for start in starts)
