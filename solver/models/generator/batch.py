"""Training examples as tensors: one row for each step, and one for each choice that is right at a step."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import GoldStep
from solver.models.generator.inputs import Inputs, Text
from solver.models.generator.ledger import ABSENT, Array, Ledger
from solver.models.generator.pool_marks import entry_marks, pair_marks, step_marks
from solver.models.vocabulary import Vocabulary


class Example(NamedTuple):
    text: Text
    steps: list[GoldStep]


class Batch(NamedTuple):
    """Examples stand in order of their steps, most first. Steps stand in order of time, then of example."""

    order: list[int]
    """Where each example stood in the list that was given."""
    inputs: Inputs
    counts: list[int]
    """How many examples have a step at each time."""
    # [steps, ...]
    owners: Tensor
    times: Tensor
    taken: Tensor
    """The choice that the next step follows from."""
    step_marks: Tensor
    waiting: Tensor
    # [choices, ...]
    steps: Tensor
    ranks: Tensor
    """0 for the equation's own choice."""
    operators: Tensor
    fronts: Tensor
    """[choices, entries]: true at each acceptable pool position."""
    backs: Tensor
    exists: Tensor
    entry_marks: Tensor
    pair_marks: Tensor

    @classmethod
    def of(
        cls,
        examples: Sequence[Example],
        config: GeneratorConfig,
        vocabulary: Vocabulary,
        device: torch.device,
    ) -> Self:
        order = sorted(range(len(examples)), key=lambda index: -len(examples[index].steps))
        texts, golds = zip(*(examples[index] for index in order), strict=True)
        counts = [sum(len(gold) > time for gold in golds) for time in range(len(golds[0]))]
        owners, times = np.array([(row, time) for time, n in enumerate(counts) for row in range(n)]).T
        gold_steps: list[GoldStep] = [golds[row][time] for row, time in zip(owners, times, strict=True)]
        choices = [
            (index, rank, choice)
            for index, step in enumerate(gold_steps)
            for rank, choice in enumerate(step.choices)
        ]
        steps, ranks = np.array([choice[:2] for choice in choices]).T
        taken = np.flatnonzero(ranks == 0) + [step.taken for step in gold_steps]
        operators = np.array([config.step_operators.index(choice.operator) for *_, choice in choices])
        names = np.array(config.step_operators)[operators]

        start = Ledger.start(texts, config)
        places = start.values.shape[1] - len(config.fixed_entries())
        sides = np.zeros((2, len(choices), start.values.shape[1] + len(counts) - 1), dtype=bool)
        for row, (index, _, choice) in enumerate(choices):
            count = len(texts[owners[index]].values)
            for side, positions in enumerate((choice.front, choice.back)):
                for position in positions:
                    sides[side, row, position if position < count else position + places - count] = True
        fronts, backs = sides.argmax(2)

        results = np.array([step.result for step in gold_steps])
        ledger = _replay(start, counts, names[taken], fronts[taken], backs[taken], results)
        at_choices = ledger.at(steps)
        parts = (
            *(owners, times, taken, *step_marks(ledger, config.wide_language)),
            *(steps, ranks, operators, *sides, at_choices.origins != ABSENT),
            *(entry_marks(ledger, config.wide_language)[steps], pair_marks(at_choices, names, fronts)),
        )
        tensors = (torch.as_tensor(part, device=device) for part in parts)
        return cls(order, Inputs.of(texts, vocabulary, device), counts, *tensors)


def _replay(start: Ledger, counts: list[int], *taken: Array) -> Ledger:
    """The ledger before each step. `taken` are each step's operator, front, back and result."""
    ledgers, first = [start], 0
    for count, going_on in pairwise(counts):
        rows = np.arange(going_on)
        ledgers.append(ledgers[-1].at(rows).after(*(part[first + rows] for part in taken)))
        first += count
    return Ledger.stacked(ledgers)
