"""The four models' side of the training loop. They share rows, vocabulary, batches and validation."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

import torch
from torch import Tensor

from solver.core.messages import SuanshuError
from solver.core.problem import Problem
from solver.models.baseline.network import Baseline
from solver.models.generator.batch import Batch, Example
from solver.models.generator.decoding import decode
from solver.models.generator.gold import Inexpressible
from solver.models.generator.inputs import Text
from solver.models.generator.network import Generator
from solver.models.generator.search import Beam
from solver.models.vocabulary import Vocabulary
from solver.research.evaluation.expressible import express, read_texts
from solver.research.training.character_vectors import start_from_bert
from solver.research.training.recipe import Recipe
from solver.research.training.reproduction.results import Variant
from solver.research.training.reproduction.scoring import Written
from solver.research.training.reproduction.split import DATASET, ThesisSplit

Network = Generator | Baseline


def variant_recipe(recipe: Recipe, variant: Variant, seed: int) -> Recipe:
    switches = {
        "equation_normalisation": variant != "no_normalisation",
        "self_attention": variant != "no_self_attention",
    }
    return recipe.model_copy(update={"seed": seed, "generator": recipe.generator.model_copy(update=switches)})


class VariantTask:
    def __init__(self, recipe: Recipe, variant: Variant, split: ThesisSplit, device: torch.device) -> None:
        """`recipe` is the variant's own."""
        data, config = recipe.data, recipe.generator
        self._device, self._validation = device, split.validation
        self._problems = read_texts((row.text for row in split.validation), config)
        self._examples: list[Example] = []
        for row in split.train[: data.limit]:
            with suppress(Inexpressible):
                problem, _, steps = express(row, config, restating=False)
                self._examples.append(Example(Text.read(problem, config), steps))
        if not self._examples:
            raise SuanshuError("training.no_examples", dataset=DATASET)
        self.lengths = [len(text.symbols) for text, _ in self._examples]
        content = [(text.symbols, steps) for text, steps in self._examples]
        settings = recipe.model_dump_json(exclude_defaults=True)
        self.identity = hashlib.sha256(f"{variant}{settings}{content}".encode()).hexdigest()

        symbols = (symbol for text, _ in self._examples for symbol in text.symbols)
        vocabulary = Vocabulary.build(symbols, data.min_character_count, data.min_word_count)
        slots = max(len(text.values) for text, _ in self._examples)
        torch.manual_seed(recipe.seed)
        is_baseline = variant == "baseline"
        self.model: Network = (
            Baseline(config, vocabulary, slots) if is_baseline else Generator(config, vocabulary)
        )
        self.loss_names: tuple[str, ...] = ("token",) if is_baseline else ("operator", "front", "back")
        if data.character_vectors:
            start_from_bert(self.model.encoder.embedding, vocabulary, data.character_vectors)
        self.model.to(device)

    def epoch(self, number: int) -> list[int]:
        return list(range(len(self._examples)))

    def collate(self, indices: Sequence[int]) -> Sequence[int]:
        return indices

    def losses(self, indices: Sequence[int]) -> Tensor:
        model, examples = self.model, [self._examples[index] for index in indices]
        if isinstance(model, Baseline):
            return model.forward(examples)
        return model.forward(Batch.of(examples, model.config, model.vocabulary, self._device))

    def sizes(self, indices: Sequence[int]) -> list[int]:
        return [len(indices)] * len(self.loss_names)

    def validate(self, model: Network) -> float:
        """Greedy value accuracy, over every validation row."""
        values = {text: tree.value for text, tree in write_equations(model, self._problems).items() if tree}
        return sum(row.has_answer(values.get(row.text)) for row in self._validation) / len(self._validation)


def write_equations(model: Network, problems: Sequence[Problem]) -> Written:
    """The likeliest choice at every step, as in the thesis: no beam and no reranking."""
    if isinstance(model, Baseline):
        return dict(zip((problem.text for problem in problems), model.write(problems), strict=True))
    return {trace.problem.text: trace.expression() for trace in decode([model], "", problems, Beam(1))}
