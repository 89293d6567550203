"""Training examples by where they come from, and which of them an epoch takes."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

Example = TypeVar("Example")


class Source(NamedTuple, Generic[Example]):
    name: str
    examples: list[Example]
    per_epoch: int


def epoch_of(sources: Sequence[Source[Example]], number: int) -> list[int]:
    """The next `per_epoch` of each source, as indices into all their examples, one source after another."""
    indices, first = [], 0
    for _, examples, count in sources:
        indices += [first + place % len(examples) for place in range(number * count, (number + 1) * count)]
        first += len(examples)
    return indices
