"""The processes that torchrun starts, and what they tell one another. Without torchrun there is one.

They exchange JSON, since torch's own messages are pickles. torch is imported only where there are several.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from pydantic import TypeAdapter

from solver.core.messages import SuanshuError

if TYPE_CHECKING:
    from torch import Tensor

Item = TypeVar("Item")
Result = TypeVar("Result")

_LEADER = 0
# One may wait hours for a teacher to read, or for a pager. A worker that dies is noticed at once.
_PATIENCE = timedelta(days=7)


@dataclass(frozen=True)
class Workers:
    """Every worker must make the same calls in the same order."""

    rank: int = _LEADER
    count: int = 1
    local_rank: int = 0
    """Among those on this machine."""

    @classmethod
    def launched(cls) -> "Workers":
        # Clusters set RANK for jobs that have nothing to do with one another, too.
        if "TORCHELASTIC_RUN_ID" not in os.environ:
            return cls()
        return cls(*(int(os.environ[name]) for name in ("RANK", "WORLD_SIZE", "LOCAL_RANK")))

    @property
    def is_leader(self) -> bool:
        """The one that prints and writes."""
        return self.rank == _LEADER

    def share(self, make: Callable[[], bytes]) -> bytes:
        """What the leader makes, on every worker."""
        if not self.is_leader:
            return _receive(_LEADER)
        content = make()
        for rank in range(1, self.count):
            _send(content, rank)
        return content

    def agree(self, digest: str) -> None:
        if self.share(digest.encode) != digest.encode():
            raise SuanshuError("workers.unlike", rank=self.rank)

    def add_up(self, own: "Tensor") -> "Tensor":
        """The sum of every worker's tensor, which must be on the CPU."""
        from torch import distributed

        total = own.clone()
        if self.count > 1:
            with _explained_loss():
                distributed.all_reduce(total)
        return total

    @contextmanager
    def one_first(self) -> Iterator[None]:
        """One worker on each machine goes ahead, so that the others find what it has cached."""
        if self.local_rank > 0:
            self._meet()
        yield
        if self.local_rank == 0:
            self._meet()

    def map(
        self,
        function: Callable[[Item], Result],
        items: Iterable[Item],
        item_type: type[Item],
        result_type: type[Result],
    ) -> Generator[Result, None, None]:
        """The leader deals out its items, one each at a time, and gets the results in order.

        The others' `items` aren't read, and they get nothing. Closing the leader's iterator ends theirs.
        """
        item_form, result_form = TypeAdapter(item_type), TypeAdapter(result_type)
        if not self.is_leader:
            while dealt := _receive(_LEADER):
                _send(result_form.dump_json(function(item_form.validate_json(dealt))), _LEADER)
            return
        waiting = iter(items)
        with suppress(GeneratorExit):
            while hand := list(islice(waiting, self.count)):
                for rank, item in enumerate(hand[1:], 1):
                    _send(item_form.dump_json(item), rank)
                own = function(hand[0])
                yield from [own, *(result_form.validate_json(_receive(rank)) for rank in range(1, len(hand)))]
        self.share(bytes)

    def _meet(self) -> None:
        from torch import distributed

        if self.count > 1:
            with _explained_loss():
                distributed.barrier()


ALONE = Workers()


@contextmanager
def joined_workers() -> Iterator[Workers]:
    workers = Workers.launched()
    if workers.count == 1:
        yield workers
        return
    from torch import distributed

    is_ours = not distributed.is_initialized()
    if is_ours:
        distributed.init_process_group("gloo", timeout=_PATIENCE)
    yield workers
    # Not after an error: taking leave of GPUs waits for workers that are waiting for this one.
    workers._meet()
    if is_ours:
        distributed.destroy_process_group()


def refuse_workers(command: str) -> None:
    """For a command that each worker would run whole, into the same files."""
    if Workers.launched().count > 1:
        raise SuanshuError("workers.not_shared", command=command)


def _send(content: bytes, rank: int) -> None:
    import torch

    with _explained_loss():
        torch.distributed.send(torch.tensor(len(content)), rank)
        if content:
            torch.distributed.send(torch.frombuffer(bytearray(content), dtype=torch.uint8), rank)


def _receive(rank: int) -> bytes:
    import torch

    with _explained_loss():
        torch.distributed.recv(length := torch.tensor(0), rank)
        content = torch.empty(int(length), dtype=torch.uint8)
        if length:
            torch.distributed.recv(content, rank)
    return content.numpy().tobytes()


@contextmanager
def _explained_loss() -> Iterator[None]:
    try:
        yield
    except RuntimeError:
        raise SuanshuError("workers.lost") from None
