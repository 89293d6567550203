"""Many texts as batches of like length, which need little padding."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_USUAL_BATCH, _LARGEST_BATCH = 40, 64
_TOO_FEW_TO_SPLIT = 15
# Only one at a time can run Python, which is over a third of the work.
_WORKERS = 2


def in_batches(
    work: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    lengths: Sequence[int],
    run: Callable[[Any, Any], Iterable[list[Result]]] = map,
) -> list[Result]:
    """A result for each item, in order. `run` is `map` or `side_by_side`, and the batches are the same."""
    batches = _batches(lengths)
    results: dict[int, Result] = {}
    done = run(lambda batch: list(work([items[index] for index in batch])), batches)
    for batch, found in zip(batches, done, strict=True):
        results.update(zip(batch, found, strict=True))
    return [results[index] for index in range(len(items))]


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Indices, the longest texts first. Each batch has about as much text as any other."""
    count = max(ceil(len(lengths) / _USUAL_BATCH), 1 + (len(lengths) > _TOO_FEW_TO_SPLIT))
    share, filled = sum(lengths) / count, 0
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if not batches or filled > share or len(batches[-1]) == _LARGEST_BATCH:
            batches.append([])
            filled = 0
        batches[-1].append(index)
        filled += lengths[index]
    return batches


def side_by_side(work: Callable[[Item], Result], batches: Sequence[Item]) -> Iterable[Result]:
    """`map` with torch's threads shared out, so that one batch's networks run during another's Python."""
    import torch

    threads = torch.get_num_threads()
    if min(threads, len(batches)) < 2:
        return map(work, batches)

    def take_share() -> None:
        torch.get_num_threads()  # A thread's first use of torch would undo an earlier setting.
        torch.set_num_threads(max(1, threads // _WORKERS))

    try:
        with ThreadPoolExecutor(_WORKERS, "batches", take_share) as pool:
            return list(pool.map(work, batches))
    finally:
        torch.set_num_threads(threads)  # Threads yet to start take the latest setting.
