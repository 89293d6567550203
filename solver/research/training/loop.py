"""The one training loop. A step depends only on the seed and its number, so a resumed run is the same run."""

import copy
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import Protocol, TypeVar

import torch
from torch import nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from solver.core.messages import SuanshuError
from solver.research.training.card_files import Epoch
from solver.research.training.gradients import Objective, backpropagation, own_parts
from solver.research.training.loaders import loaded
from solver.research.training.optimizer import make_optimizer
from solver.research.training.recipe import Recipe, TrainingSettings
from solver.research.training.run_folder import RunFolder, RunState
from solver.research.training.workers import ALONE, Workers

Model = TypeVar("Model", bound=nn.Module)

_SECONDS_BETWEEN_SAVES = 60
_BATCHES_SORTED_TOGETHER = 80


class Task(Objective, Protocol[Model]):
    """What the loop needs to know about a model and its data."""

    model: Model
    identity: str
    loss_names: tuple[str, ...]

    def epoch(self, number: int) -> list[int]:
        """The examples of this epoch. Every epoch has equally many."""

    def validate(self, model: Model) -> float:
        """Higher is better."""


def best_device(workers: Workers = ALONE) -> torch.device:
    """A GPU for each worker, where the machine has any."""
    if not torch.cuda.is_available():
        return torch.device("cpu")
    if workers.local_rank >= torch.cuda.device_count():
        raise SuanshuError("workers.too_few_gpus", count=torch.cuda.device_count())
    torch.cuda.set_device(workers.local_rank)
    return torch.device("cuda", workers.local_rank)


@contextmanager
def tuned_torch(settings: TrainingSettings) -> Iterator[None]:
    torch.set_num_threads(settings.threads)
    # Optimiser moments and saturated gates decay into denormals, on which a CPU is many times slower.
    torch.set_flush_denormal(True)
    torch.backends.cuda.matmul.allow_tf32 = True
    # cuDNN's attention is compiled for each new shape, and nearly every batch has one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def train(
    task: Task[Model],
    recipe: Recipe,
    folder: RunFolder,
    on_step: Callable[[RunState, int], None],
    workers: Workers = ALONE,
) -> tuple[Model, RunState]:
    """Train, from the folder's saved state if it has one. Returns the best averaged weights.

    Workers divide each batch, so their number changes no setting. Only the leader validates, and only its
    folder, its `on_step` and its result are used.
    """
    workers.agree(task.identity)
    settings, model = recipe.training, task.model
    averaged, best = (copy.deepcopy(model).requires_grad_(False).eval() for _ in range(2))
    models = nn.ModuleDict({"current": model, "averaged": averaged, "best": best})
    optimizer = make_optimizer(model, settings)
    state = RunState(identity=task.identity)
    if saved := workers.share(folder.saved):
        state = folder.restore(saved, task.identity, models, optimizer)
    backpropagate = backpropagation(model, task, workers)

    per_epoch = ceil(len(task.epoch(0)) / settings.batch_size)
    total = per_epoch * settings.epochs
    saved_at = time.monotonic()
    started = saved_at - state.seconds
    model.train()
    batches = loaded(
        partial(own_parts, objective=task, workers=workers, max_tokens=settings.max_tokens),
        _batches(task, recipe, *divmod(state.step, per_epoch)),
        settings.loaders,
        pinned=next(model.parameters()).is_cuda,
    )
    for parts in batches:
        torch.manual_seed((recipe.seed * total + state.step) * workers.count + workers.rank)
        rate = learning_rate(state.step, total, settings)
        optimizer.zero_grad()
        losses = backpropagate(parts)
        _descend(model, optimizer, rate, settings)
        # The decay starts low, so that the random first weights soon leave the average.
        average = get_ema_multi_avg_fn(min(settings.average_decay, (1 + state.step) / (10 + state.step)))
        average(list(averaged.parameters()), list(model.parameters()), None)

        sums = (losses + torch.tensor(state.loss_sums or 0.0)).tolist()
        state = state.model_copy(
            update={
                "step": state.step + 1,
                "seconds": time.monotonic() - started,
                "loss_sums": tuple(sums),
            }
        )
        if not workers.is_leader:
            continue
        ends_epoch = state.step % per_epoch == 0
        if ends_epoch:
            record = Epoch(
                epoch=state.step // per_epoch,
                validation=task.validate(averaged),
                seconds=round(time.monotonic() - started, 1),
                learning_rate=rate,
                losses={name: part / per_epoch for name, part in zip(task.loss_names, sums, strict=True)},
            )
            state = state.model_copy(update={"curves": (*state.curves, record), "loss_sums": ()})
            if state.best is record:
                best.load_state_dict(averaged.state_dict())
        if ends_epoch or time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
            folder.save(state, models, optimizer)
            saved_at = time.monotonic()
        on_step(state, total)
    return best, state


def _batches(task: Task[Model], recipe: Recipe, first_epoch: int, done: int) -> Iterator[list[int]]:
    for epoch in range(first_epoch, recipe.training.epochs):
        chosen, rng = task.epoch(epoch), random.Random(f"{recipe.seed}/{epoch}")
        lengths = [task.lengths[index] for index in chosen]
        for places in bucketed_batches(lengths, recipe.training.batch_size, rng)[done:]:
            yield [chosen[place] for place in places]
        done = 0


def bucketed_batches(lengths: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
    """Every index once, in random batches of nearly equal lengths, which waste little on padding."""
    order = rng.sample(range(len(lengths)), len(lengths))
    span = size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(order), span):
        order[start : start + span] = sorted(order[start : start + span], key=lengths.__getitem__)
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    rng.shuffle(batches)
    return batches


def learning_rate(step: int, total: int, settings: TrainingSettings) -> float:
    """A linear warm-up, then a linear decay to zero."""
    warm_up = int(total * settings.warm_up)
    return settings.learning_rate * min((step + 1) / (warm_up + 1), (total - step) / (total - warm_up))


def _descend(
    model: nn.Module, optimizer: torch.optim.Optimizer, rate: float, settings: TrainingSettings
) -> None:
    for group in optimizer.param_groups:
        group["lr"] = rate * group["relative_rate"]
    nn.utils.clip_grad_norm_(model.parameters(), settings.max_gradient_norm, foreach=True)
    optimizer.step()
