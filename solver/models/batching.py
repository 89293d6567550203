"""Many texts as batches of like length, which need little padding."""

import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from threading import Lock
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_USUAL_BATCH, _LARGEST_BATCH = 40, 64
_TOO_FEW_TO_SPLIT = 15
# After each of torch's operations a thread waits this long for one that runs Python, by default 5 ms.
_SWITCH_SECONDS = 0.0002
_helping = Lock()


def in_batches(
    work: Callable[[list[Item]], Iterable[Result]],
    items: Sequence[Item],
    lengths: Sequence[int],
    threads: int = 1,
) -> list[Result]:
    """A result for each item, in order. The batches are the same on any count of torch's `threads`.

    With several, a helper goes through what `work` returns while the next batch is started. So `work` should
    run its Python at once, and leave its slowest networks to an iterator.
    """
    batches = _batches(lengths)
    started = (work([items[index] for index in batch]) for batch in batches)
    done = _with_helper(started, threads) if min(threads, len(batches)) > 1 else map(list, started)
    results: dict[int, Result] = {}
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


def _with_helper(started: Iterable[Iterable[Result]], threads: int) -> Iterable[list[Result]]:
    """The two settings are the whole process's, so one caller at a time has a helper, and puts them back."""
    import torch

    helper = ThreadPoolExecutor(1, "batches")
    if not _helping.acquire(blocking=False):
        return map(list, started)
    usual = sys.getswitchinterval()
    try:
        sys.setswitchinterval(_SWITCH_SECONDS)
        torch.set_num_threads(threads // 2)
        jobs = [(helper.submit(list, rest), rest) for rest in started]
        # This thread then takes over whichever the helper hasn't begun.
        own = [list(rest) if job.cancel() else None for job, rest in jobs]
        return [mine or job.result() for mine, (job, _) in zip(own, jobs, strict=True)]
    finally:
        helper.shutdown(wait=False, cancel_futures=True)
        torch.set_num_threads(threads)
        sys.setswitchinterval(usual)
        _helping.release()
