"""How fast the machine multiplies matrices, and how much of that work our networks need."""

import copy
import statistics
import timeit
from collections.abc import Callable, Sequence
from functools import partial

import torch
from torch.utils.flop_counter import FlopCounterMode

from solver.models.generator.batch import Batch, Example
from solver.models.generator.network import Generator

_SIDE = 2048


def machine_throughput(threads: int) -> float:
    """Float32 operations a second, in the best of five products of large matrices."""
    torch.set_num_threads(threads)
    square = torch.randn(_SIDE, _SIDE)
    return 2 * _SIDE**3 / min(timeit.repeat(lambda: square @ square, number=1, repeat=5))


def operations_in(work: Callable[[], object]) -> int:
    """Those of its matrix products. Give it one problem, so that no padding counts as work."""
    # The counter can't see inside the fused LSTM kernel.
    with (
        torch.backends.mkldnn.flags(enabled=False, allow_tf32=None),
        FlopCounterMode(display=False) as counter,
    ):
        work()
    return int(counter.get_total_flops())


def operations_to_learn(generator: Generator, examples: Sequence[Example]) -> float:
    """An example's mean, forward and backward. The optimiser's own products don't count."""
    network = copy.deepcopy(generator).requires_grad_().train()

    def learn(example: Example) -> None:
        network(Batch.of([example], network.config, network.vocabulary, torch.device("cpu"))).sum().backward()

    return statistics.mean(operations_in(partial(learn, example)) for example in examples)
