"""A batch's gradients, from one process or from workers that each take a part of it."""

from collections.abc import Callable, Sequence
from typing import Protocol

import torch
from torch import Tensor, distributed, nn
from torch.nn.parallel import DistributedDataParallel

from solver.research.training.workers import Workers


class Objective(Protocol):
    def losses(self, indices: Sequence[int]) -> Tensor:
        """Means over these examples. The loop minimises their sum."""

    def sizes(self, indices: Sequence[int]) -> list[int]:
        """For each loss, how many things it is the mean of: problems, say, or words."""


def backpropagation(
    model: nn.Module, objective: Objective, workers: Workers
) -> Callable[[list[int]], Tensor]:
    """A function that leaves the whole batch's gradients in `model`, and returns its losses on the CPU."""

    def alone(batch: list[int]) -> Tensor:
        losses = objective.losses(batch)
        losses.sum().backward()
        return losses.detach().cpu()

    if workers.count == 1:
        return alone
    parallel = DistributedDataParallel(
        _Losses(model, objective),
        process_group=distributed.new_group(backend="nccl") if next(model.parameters()).is_cuda else None,
        # A part may have no use for an operator's layer, or for the teacher's.
        find_unused_parameters=True,
    )

    def together(batch: list[int]) -> Tensor:
        part = batch[workers.rank :: workers.count]
        sizes = torch.tensor(objective.sizes(part))
        shares = sizes / workers.add_up(sizes).clamp(min=1)
        # A worker with no part must still join in. Its share is zero.
        means = parallel(part or batch[:1])
        own = means * shares.to(means)
        (own.sum() * workers.count).backward()  # DistributedDataParallel divides by the count.
        return workers.add_up(own.detach().cpu())

    return together


class _Losses(nn.Module):
    """DistributedDataParallel watches only what goes through `forward`."""

    def __init__(self, model: nn.Module, objective: Objective) -> None:
        super().__init__()
        self.model, self._objective = model, objective
        # Without one that is unused, it warns that looking for them is a waste.
        self.unused = nn.Parameter(next(model.parameters()).new_zeros(1))

    def forward(self, indices: Sequence[int]) -> Tensor:
        return self._objective.losses(indices)
