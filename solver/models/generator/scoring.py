"""How probable a generator finds equations that it didn't write."""

from collections.abc import Sequence

import torch
from torch import Tensor

from solver.models.generator.batch import Batch, Example
from solver.models.generator.encoder import Encoding
from solver.models.generator.gold import GoldStep
from solver.models.generator.inputs import Inputs, Text
from solver.models.generator.member import ensemble_weight
from solver.models.generator.network import Generator


@torch.inference_mode()
def log_probabilities(
    generators: Sequence[Generator], texts: Sequence[Text], equations: Sequence[Sequence[list[GoldStep]]]
) -> list[list[float]]:
    """For each text, those of its equations, in any order of steps. Every text needs an equation."""
    first, device = generators[0], generators[0].pool.constants.device
    owners = [owner for owner, each in enumerate(equations) for _ in each]
    examples = [Example(text, steps) for text, each in zip(texts, equations, strict=True) for steps in each]
    batch = Batch.of(examples, first.config, first.vocabulary, device)
    rows = torch.tensor([owners[place] for place in batch.order], device=device)

    def by_choice(generator: Generator) -> Tensor:
        encoding = generator.encoder(Inputs.of(texts, generator.vocabulary, device))
        repeated = Encoding._make(part if part is None else part[rows] for part in encoding)
        return generator.choices(batch, repeated).scores(batch)

    weights = torch.tensor(list(map(ensemble_weight, generators)), dtype=torch.double, device=device)
    each_member = torch.stack([by_choice(generator) for generator in generators], -1).double().exp()
    choices = (each_member @ weights / weights.sum()).prod(1)
    steps = choices.new_zeros(len(batch.owners)).index_add(0, batch.steps, choices).log()
    totals = steps.new_zeros(len(examples)).index_add(0, batch.owners, steps).tolist()
    in_order = iter(total for _, total in sorted(zip(batch.order, totals, strict=True)))
    return [[next(in_order) for _ in each] for each in equations]
