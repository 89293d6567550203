"""Work that forked processes do ahead of the one that trains."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from torch.utils.data import DataLoader, Dataset

Item = TypeVar("Item")
Result = TypeVar("Result")


def loaded(
    function: Callable[[Item], Result], items: Iterable[Item], loaders: int, *, pinned: bool = False
) -> Iterator[Result]:
    """`map`, in order. With no loaders this process does the work."""
    return iter(
        DataLoader(
            _Applied(function),
            batch_size=None,
            sampler=items,
            collate_fn=lambda result: result,
            num_workers=loaders,
            # A fork shares the corpus, which a new process would have to be sent.
            multiprocessing_context="fork" if loaders else None,
            pin_memory=pinned,
        )
    )


class _Applied(Dataset[Result], Generic[Item, Result]):
    def __init__(self, function: Callable[[Item], Result]) -> None:
        self._function = function

    def __getitem__(self, index: Item) -> Result:
        return self._function(index)
