"""Where a piece of cleaned text stood in the source.

Cleaning drops spaces and markup, joins lines and adds a few signs, but keeps the order. So each piece is
found again by reading on from the last one.
"""

from solver.core.paper import Span
from solver.core.patterns import regex
from solver.language.folding import HAN

_SEEN = regex(r"</?[a-z][^<>]{0,200}>|\\[a-z]+|&nbsp;|([^\s*$|{}\\\u200b-\u200f\u2060\ufe0f\ufeff])")
_ADDED = "又/，•◦#—×÷π≈□…∠△²³°○"
_RUN = regex(f"[{_ADDED}]|[^{_ADDED}]+")
_MOST_SKIPPED = 200
_LONGEST_TRIED = 16
_WORD = regex(HAN)


class Source:
    """Positions count only the characters that are seen; `span` turns them into offsets."""

    def __init__(self, text: str) -> None:
        self._offsets = [match.start() for match in _SEEN.finditer(text) if match[1]]
        self._seen = "".join(text[offset] for offset in self._offsets)
        self.position = 0

    def read(self, piece: str, stop: int | None = None) -> list[int]:
        """The position of each seen character of the next piece, or -1 for one that cleaning added.

        It is looked for before `stop`, or else with nothing but markup before it.
        """
        if not self._seen:
            return [-1] * len(piece)
        wanted = seen(piece)
        if (start := self._find(wanted, stop)) >= 0:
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

    def _find(self, wanted: str, stop: int | None) -> int:
        if self._seen.startswith(wanted, self.position):
            return self.position
        if stop is None:
            word = _WORD.search(self._seen, self.position, self.position + _MOST_SKIPPED)
            stop = (word.start() if word else self.position + _MOST_SKIPPED) + len(wanted)
        return -1 if wanted in _ADDED else self._seen.find(wanted, self.position, stop)

    def _read_run(self, run: str, stop: int | None) -> list[int]:
        """Each time, the longest start of it that can be found."""
        places: list[int] = []
        stop = stop and min(stop, self.position + len(run) + _MOST_SKIPPED)
        while run:
            starts = (
                (size, self._find(run[:size], stop)) for size in range(min(len(run), _LONGEST_TRIED), 0, -1)
            )
            size, start = next((found for found in starts if found[1] >= 0), (1, -1))
            places += range(start, start + size)
            self.position = max(self.position, start + size)
            run = run[size:]
        return places


def seen(text: str) -> str:
    return "".join(_SEEN.findall(text))
