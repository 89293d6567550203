"""A batch's gradients, from one process or from workers that each take a part of it."""

from collections.abc import Callable, Sequence
from typing import Protocol

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from solver.research.training.workers import Workers


class Objective(Protocol):
    lengths: list[int]

    def losses(self, indices: Sequence[int]) -> Tensor:
        """Means over these examples. The loop minimises their sum."""

    def sizes(self, indices: Sequence[int]) -> list[int]:
        """For each loss, how many things it is the mean of: problems, say, or words."""


def backpropagation(
    model: nn.Module, objective: Objective, workers: Workers, max_tokens: int | None = None
) -> Callable[[list[int]], Tensor]:
    """A function that leaves the whole batch's gradients in `model`, and returns its losses on the CPU."""

    def add(losses: Callable[[list[int]], Tensor], part: list[int], sizes: Tensor, share: int = 1) -> Tensor:
        """The part's gradients, by its share of the whole batch's `sizes`."""
        means = losses(part)
        own = means * (share * torch.tensor(objective.sizes(part)) / sizes.clamp(min=1)).to(means)
        (own.sum() * workers.count).backward()  # DistributedDataParallel divides by the count.
        return own.detach().cpu()

    def alone(batch: list[int]) -> Tensor:
        sizes = torch.tensor(objective.sizes(batch))
        parts = _within(batch, objective.lengths, max_tokens)
        return torch.stack([add(objective.losses, part, sizes) for part in parts]).sum(0)

    if workers.count == 1:
        return alone
    parallel = DistributedDataParallel(
        _Losses(model, objective),
        process_group=distributed.new_group(backend="nccl") if next(model.parameters()).is_cuda else None,
        # A part may have no use for an operator's layer, or for the teacher's.
        find_unused_parameters=True,
    )

    def together(batch: list[int]) -> Tensor:
        own = batch[workers.rank :: workers.count]
        sizes = workers.add_up(torch.tensor(objective.sizes(own)))
        # A worker with no part must still join in. Its share is zero.
        *first, last = _within(own or batch[:1], objective.lengths, max_tokens)
        with parallel.no_sync():
            losses = [add(parallel, part, sizes) for part in first]
        losses.append(add(parallel, last, sizes, share=bool(own)))
        return workers.add_up(torch.stack(losses).sum(0))

    return together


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

    def forward(self, indices: Sequence[int]) -> Tensor:
        return self._objective.losses(indices)
