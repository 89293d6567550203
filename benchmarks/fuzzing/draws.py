"""Bytes read as a run of decisions, so that any bytes at all make a well-formed input."""

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Draws:
    """When the bytes run out, every decision is the first option."""

    def __init__(self, data: bytes) -> None:
        self._data = iter(data)

    def below(self, count: int) -> int:
        width = max((count - 1).bit_length() + 7, 8) // 8
        return int.from_bytes(bytes(next(self._data, 0) for _ in range(width))) % max(count, 1)

    def pick(self, options: Sequence[Item]) -> Item:
        return options[self.below(len(options))]

    def one_in(self, count: int) -> bool:
        return self.below(count) == count - 1
