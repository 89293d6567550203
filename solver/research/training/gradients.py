"""A batch's gradients, from one process or from workers that each take a part of it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from solver.research.training.workers import Workers


class Objective(Protocol):
    lengths: list[int]

    def collate(self, indices: Sequence[int]) -> Any:
        """These examples as `losses` takes them. A loader may do this, so it must stay on the CPU."""

    def losses(self, collated: Any, /) -> Tensor:
        """Means over the examples. The loop minimises their sum."""

    def sizes(self, indices: Sequence[int]) -> list[int]:
        """For each loss, how many things it is the mean of: problems, say, or words."""


class Part(NamedTuple):
    collated: Any
    sizes: Tensor


def own_parts(batch: list[int], objective: Objective, workers: Workers, max_tokens: int | None) -> list[Part]:
    own = batch[workers.rank :: workers.count]
    # A worker with no examples must still join in. Its share is zero.
    parts = _within(own or batch[:1], objective.lengths, max_tokens)
    return [Part(objective.collate(part), torch.tensor(objective.sizes(part)) * bool(own)) for part in parts]


def backpropagation(
    model: nn.Module, objective: Objective, workers: Workers
) -> Callable[[list[Part]], Tensor]:
    """A function that leaves the whole batch's gradients in `model`, and returns its losses on the CPU."""
    losses_of: Callable[[Any], Tensor] = objective.losses
    unshared: Callable[[], AbstractContextManager[None]] = nullcontext
    if workers.count > 1:
        is_cuda = next(model.parameters()).is_cuda
        losses_of = parallel = DistributedDataParallel(
            _Losses(model, objective),
            process_group=distributed.new_group(backend="nccl") if is_cuda else None,
            # A part may have no use for an operator's layer, or for the teacher's.
            find_unused_parameters=True,
        )
        unshared = parallel.no_sync

    def backpropagate(parts: list[Part]) -> Tensor:
        sizes = workers.add_up(torch.stack([part.sizes for part in parts]).sum(0)).clamp(min=1)

        def add(part: Part) -> Tensor:
            means = losses_of(part.collated)
            own = means * (part.sizes / sizes).to(means)
            (own.sum() * workers.count).backward()  # DistributedDataParallel divides by the count.
            return own.detach()

        with unshared():
            losses = [add(part) for part in parts[:-1]]
        return workers.add_up(torch.stack([*losses, add(parts[-1])]).sum(0).cpu())

    return backpropagate


def _within(batch: list[int], lengths: Sequence[int], max_tokens: int | None) -> list[list[int]]:
    """Parts that stay within `max_tokens` once padded, but for a single text that is longer."""
    if max_tokens is None:
        return [batch]
    parts: list[list[int]] = [[]]
    for index in sorted(batch, key=lengths.__getitem__):
        if parts[-1] and (len(parts[-1]) + 1) * lengths[index] > max_tokens:
            parts.append([])
        parts[-1].append(index)
    return parts


class _Losses(nn.Module):
    """DistributedDataParallel watches only what goes through `forward`."""

    def __init__(self, model: nn.Module, objective: Objective) -> None:
        super().__init__()
        self.model, self._objective = model, objective
        # Without one that is unused, it warns that looking for them is a waste.
        self.unused = nn.Parameter(next(model.parameters()).new_zeros(1))

    def forward(self, collated: Any) -> Tensor:
        return self._objective.losses(collated)
