"""The characters that a model knows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from solver.reading.tokens import NUMBER_TOKEN

SPECIAL_SYMBOLS = ("<PAD>", "<UNK>", NUMBER_TOKEN)
PADDING_ID, UNKNOWN_ID, NUMBER_ID = range(len(SPECIAL_SYMBOLS))


class Vocabulary:
    def __init__(self, symbols: Sequence[str]) -> None:
        self.symbols = tuple(symbols)
        self._ids = {symbol: index for index, symbol in enumerate(symbols)}

    @classmethod
    def build(cls, symbols: Iterable[str], min_count: int) -> Self:
        counts = Counter(symbol for symbol in symbols if symbol not in SPECIAL_SYMBOLS)
        return cls([*SPECIAL_SYMBOLS, *sorted(s for s, count in counts.items() if count >= min_count)])

    def __len__(self) -> int:
        return len(self.symbols)

    def encode(self, symbols: Iterable[str]) -> list[int]:
        return [self._ids.get(symbol, UNKNOWN_ID) for symbol in symbols]
