"""Bounds on input that several readers share. docs/reference.md lists every limit."""

from solver.core.messages import Message, message

MEGABYTE = 1024 * 1024

LONGEST_PROBLEM = 5_000
"""The most characters in which quantities are looked for. The models take fewer."""
LONGEST_LINE = 10_000
"""Of a sheet. Some rules that split one take time as the square of a line's length."""
LONGEST_ROW = 100_000
"""Of a file that has one record a line."""
MOST_BAD_ROWS = 10_000
"""A file with more rows that hold nothing legible is not read to its end."""

_QUOTED = 1_200


def abridged(text: str) -> str:
    """The start of an endless text. It is still too long for a model, so it can't pass for a problem."""
    return text if len(text) <= _QUOTED else text[:_QUOTED] + "…"


def endless(length: int) -> Message:
    return message("limits.endless", count=f"{length:,}")
