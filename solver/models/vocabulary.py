"""The characters and words that a model knows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from solver.language.tokens import NUMBER_TOKEN

SPECIAL_SYMBOLS = ("<PAD>", "<UNK>", NUMBER_TOKEN)
PADDING_ID, UNKNOWN_ID, NUMBER_ID = range(len(SPECIAL_SYMBOLS))
SPELT_LENGTH = 4


class Vocabulary:
    def __init__(self, symbols: Sequence[str]) -> None:
        self.symbols = tuple(symbols)
        self._ids = {symbol: index for index, symbol in enumerate(symbols)}
        self._spellings = {symbol: self._spell(symbol) for symbol in symbols}

    @classmethod
    def build(cls, symbols: Iterable[str], min_count: int, min_word_count: int = 1) -> Self:
        counts = Counter(symbol for symbol in symbols if symbol not in SPECIAL_SYMBOLS)
        words = {word for word, count in counts.items() if len(word) > 1 and count >= min_word_count}
        characters = Counter("".join(counts.elements()))
        known = words | {character for character, count in characters.items() if count >= min_count}
        return cls([*SPECIAL_SYMBOLS, *sorted(known)])

    def __len__(self) -> int:
        return len(self.symbols)

    def __contains__(self, symbol: object) -> bool:
        return symbol in self._ids

    def encode(self, symbols: Iterable[str]) -> list[int]:
        return [self._ids.get(symbol, UNKNOWN_ID) for symbol in symbols]

    def spell(self, symbols: Iterable[str]) -> list[tuple[int, ...]]:
        """For each symbol its own id, then those of its first SPELT_LENGTH characters, padded."""
        return [self._spellings.get(symbol) or self._spell(symbol) for symbol in symbols]

    def _spell(self, symbol: str) -> tuple[int, ...]:
        characters = "" if symbol in SPECIAL_SYMBOLS else symbol[:SPELT_LENGTH]
        return (*self.encode([symbol, *characters]), *[PADDING_ID] * (SPELT_LENGTH - len(characters)))
