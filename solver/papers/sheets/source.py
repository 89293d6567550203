"""Where a piece of cleaned text stood in the source.

Cleaning drops spaces and markup, joins lines and adds a few signs, but keeps the order. So each piece is
found again by reading on from the last one.
"""

import re

from solver.core.paper import Span

_SEEN = re.compile(r"</?[a-z][^<>]{0,200}>|\\[a-z]+|&nbsp;|([^\s\u200b-\u200f\u2060\ufe0f\ufeff])")
_ADDED = "又/，•◦#—×÷π≈□…∠△²³°○"
_RUN = re.compile(f"[{_ADDED}]|[^{_ADDED}]+")
_MOST_SKIPPED = 80


class Source:
    """Positions count only the characters that are seen; `span` turns them into offsets."""

    def __init__(self, text: str) -> None:
        self._offsets = [match.start() for match in _SEEN.finditer(text) if match[1]]
        self._seen = "".join(text[offset] for offset in self._offsets)
        self.position = 0

    def read(self, piece: str, stop: int | None = None) -> list[int]:
        """The position of each seen character of the next piece, or -1 for one that cleaning added."""
        wanted = seen(piece)
        if not self._seen:
            return [-1] * len(wanted)
        limit = self.position + len(wanted) + _MOST_SKIPPED if stop is None else stop
        if (start := self._seen.find(wanted, self.position, limit)) >= 0:
            self.position = start + len(wanted)
            return list(range(start, self.position))
        return [place for run in _RUN.findall(wanted) for place in self._read_run(run, stop)]

    def skip(self, piece: str) -> None:
        """Pass over a piece if it comes next."""
        if self._seen.startswith(wanted := seen(piece), self.position):
            self.position += len(wanted)

    def span(self, positions: list[int]) -> Span | None:
        found = [position for position in positions if position >= 0]
        return (self._offsets[found[0]], self._offsets[found[-1]] + 1) if found else None

    def _read_run(self, run: str, stop: int | None) -> list[int]:
        places: list[int] = []
        reach = 0 if run in _ADDED else _MOST_SKIPPED
        while run:
            size, start = min(len(run), _MOST_SKIPPED), -1
            while size and start < 0:
                limit = min(self.position + size + reach, len(self._seen) if stop is None else stop)
                start = self._seen.find(run[:size], self.position, limit)
                size -= start < 0
            places += range(start, start + size) if size else [-1]
            self.position = start + size if size else self.position
            run = run[size or 1 :]
        return places


def seen(text: str) -> str:
    return "".join(_SEEN.findall(text))
