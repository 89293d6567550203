"""The generator's side of the training loop: its examples, its loss and its validation."""

import hashlib
from collections.abc import Sequence

import torch
from torch import Tensor

from solver.data.datasets import load_rows, load_splits
from solver.data.rows import Row
from solver.evaluation.decodes import decode_texts
from solver.evaluation.expressible import sort_by_expressibility
from solver.messages import SuanshuError
from solver.model.batch import Batch, Example
from solver.model.generator import Generator
from solver.model.traits import number_traits
from solver.model.vocabulary import Vocabulary
from solver.reading.tokens import tokenize
from solver.training.character_vectors import start_from_bert
from solver.training.recipe import Recipe


class GeneratorTask:
    loss_names: tuple[str, ...] = ("operator", "front", "back")

    def __init__(self, recipe: Recipe, device: torch.device) -> None:
        data, config = recipe.data, recipe.generator
        self._device = device
        self._validation = load_rows(data.validation, "validation")

        rows = load_rows(data.train, "train")[: data.limit]
        kept = safe_to_train_on(data.train, rows, [*self._validation, *_held_out(data.train)])
        problems, obstacles = sort_by_expressibility(kept, config)
        kept_ids = {row.id for row in kept}
        self.left_out = {"held_out": [row.id for row in rows if row.id not in kept_ids]} | obstacles
        if not problems:
            raise SuanshuError("training.no_examples", dataset=data.train)

        texts = [
            [token.symbol for token in tokenize(problem, config.quantity_kinds)] for problem, _ in problems
        ]
        vocabulary = Vocabulary.build((symbol for text in texts for symbol in text), data.min_character_count)
        self._examples = [
            Example(vocabulary.encode(text), number_traits(problem.numbers(config.quantity_kinds)), steps)
            for text, (problem, steps) in zip(texts, problems, strict=True)
        ]
        self.lengths = [len(text) for text in texts]
        self.identity = hashlib.sha256(f"{recipe.model_dump_json()}{self._examples}".encode()).hexdigest()

        torch.manual_seed(recipe.seed)
        self.model = Generator(config, vocabulary)
        if data.character_vectors:
            start_from_bert(self.model.encoder.embedding, vocabulary, data.character_vectors)
        self.model.to(device)

    def losses(self, indices: Sequence[int]) -> Tensor:
        examples = [self._examples[index] for index in indices]
        return self.model.forward(Batch.of(examples, len(self.model.config.constants), self._device))

    def validate(self, model: Generator) -> float:
        """Greedy value accuracy, over every validation row."""
        traces = decode_texts(model, (row.text for row in self._validation), beam_width=1)
        right = sum(
            row.has_answer(traces[row.text].expression().value)
            for row in self._validation
            if row.text in traces
        )
        return right / len(self._validation)


def _held_out(dataset: str) -> list[Row]:
    splits = {} if dataset.endswith(".jsonl") else load_splits(dataset)
    return [row for split, rows in splits.items() if split != "train" for row in rows]
