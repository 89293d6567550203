"""Training examples as padded tensors."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from solver.model.encoder import pad_token_ids, stack_traits
from solver.model.gold import GoldStep
from solver.model.trace import EQUALS, OPERATORS
from solver.model.traits import Traits
from solver.model.vocabulary import NUMBER_ID


class Example(NamedTuple):
    token_ids: list[int]
    traits: list[Traits]
    steps: list[GoldStep]


class Batch(NamedTuple):
    token_ids: Tensor  # [batch, tokens]
    traits: Tensor  # [numbers, 2]
    operators: Tensor  # [batch, steps], padded with `=`
    is_step: Tensor  # [batch, steps]
    fronts: Tensor  # [batch, steps, entries]: true at each acceptable pool position
    backs: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example], constant_count: int, device: torch.device) -> Self:
        counts = [example.token_ids.count(NUMBER_ID) for example in examples]
        number_places = max(counts)
        steps = max(len(example.steps) for example in examples)
        operators = np.full((len(examples), steps), EQUALS)
        is_step = np.zeros(operators.shape, dtype=bool)
        operands = np.zeros((2, *operators.shape, number_places + constant_count + steps - 1), dtype=bool)
        for row, (example, count) in enumerate(zip(examples, counts, strict=True)):
            for time, step in enumerate(example.steps):
                operators[row, time] = OPERATORS.index(step.operator)
                is_step[row, time] = True
                for side, positions in enumerate((step.front, step.back)):
                    for position in positions:
                        padding = 0 if position < count else number_places - count
                        operands[side, row, time, position + padding] = True
        token_ids = pad_token_ids([example.token_ids for example in examples])
        traits = stack_traits([example.traits for example in examples])
        return cls(
            *(
                torch.as_tensor(part, device=device)
                for part in (token_ids, traits, operators, is_step, *operands)
            )
        )
