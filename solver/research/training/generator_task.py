"""The generator's side of the training loop: its examples, its loss and its validation."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from solver.core.messages import SuanshuError
from solver.models.generator.batch import Batch
from solver.models.generator.decoding import decode
from solver.models.generator.network import Generator
from solver.models.generator.pretrained import Pieces
from solver.models.generator.search import Beam
from solver.models.vocabulary import Vocabulary
from solver.research.data.datasets import load_rows
from solver.research.evaluation.expressible import read_texts
from solver.research.training.character_vectors import start_from_bert
from solver.research.training.corpus import build_corpus
from solver.research.training.features import frozen_features
from solver.research.training.recipe import Recipe
from solver.research.training.sources import epoch_of
from solver.research.training.teacher import HINT_WIDTH, hint_loss, make_hints
from solver.research.training.warm_start import extended, load_start, take_weights
from solver.research.training.workers import ALONE, Workers


class Student(nn.Module):
    """The generator, and the layer that only its teacher needs."""

    def __init__(self, generator: Generator, is_taught: bool) -> None:
        super().__init__()
        self.generator = generator
        self.hint_head = nn.Linear(generator.config.width, HINT_WIDTH) if is_taught else None


class _Collated(NamedTuple):
    indices: list[int]
    batch: Batch
    pieces: Pieces | None
    """For an encoder that is being tuned."""


def _on(device: torch.device, value: Any) -> Any:
    """A tensor, or named tuples of them."""
    if isinstance(value, Tensor):
        return value.to(device, non_blocking=True)
    return value._make(_on(device, part) for part in value) if hasattr(value, "_make") else value


def _has_bfloat16(device: torch.device) -> bool:
    """Other processors emulate it, more slowly than they compute in float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


class GeneratorTask:
    def __init__(self, recipe: Recipe, device: torch.device, workers: Workers = ALONE) -> None:
        data, config, teacher = recipe.data, recipe.generator, recipe.teacher
        self._recipe, self._device = recipe, device
        self._in_bfloat16 = recipe.training.bfloat16 and _has_bfloat16(device)
        self._readings = 2 if recipe.training.consistency else 1
        self.loss_names: tuple[str, ...] = ("operator", "front", "back")
        self.loss_names += ("consistency",) * (self._readings > 1) + ("teacher",) * bool(teacher)
        self._validation = [row for name in data.validation for row in load_rows(name, "validation")]
        self._problems = read_texts((row.text for row in self._validation), config)

        start = load_start(recipe.start_from, config) if recipe.start_from else None
        seed = recipe.seed if data.seed is None else data.seed
        self.corpus = build_corpus(data, config, self._validation, seed, recipe.training.loaders)
        self._examples = [example for source in self.corpus.sources for example in source.examples]
        if not self._examples:
            raise SuanshuError("training.no_examples", dataset=", ".join(data.train))
        texts = [example.text.symbols for example in self._examples]
        self.lengths = [len(text) for text in texts]
        self.identity = hashlib.sha256(f"{recipe.model_dump_json()}{self.corpus.digest}".encode()).hexdigest()

        self._features, pretrained = None, config.pretrained
        with workers.one_first():
            self._hints = dict(enumerate(make_hints(teacher, texts, device))) if teacher else {}
            if pretrained and pretrained.frozen:
                self._features = frozen_features(pretrained.model, pretrained.layers, texts, device)

        symbols = (symbol for index in self.epoch(0) for symbol in texts[index])
        vocabulary = Vocabulary.build(symbols, data.min_character_count, data.min_word_count)
        vocabulary = extended(start.vocabulary, vocabulary) if start else vocabulary
        torch.manual_seed(recipe.seed)
        self.model = Student(Generator(config, vocabulary), is_taught=teacher is not None)
        if data.character_vectors:
            start_from_bert(self.model.generator.encoder.embedding, vocabulary, data.character_vectors)
        if start:
            take_weights(self.model.generator, start)
        self.model.to(device)
        pretrained_input = self.model.generator.encoder.pretrained
        self._tuned = pretrained_input.tuned if pretrained_input else None

    def epoch(self, number: int) -> list[int]:
        """Every row of the data sets, and the next of the generated problems."""
        return epoch_of(self.corpus.sources, number)

    def collate(self, indices: Sequence[int]) -> _Collated:
        generator, read = self.model.generator, [index for index in indices for _ in range(self._readings)]
        examples = [self._examples[index] for index in read]
        batch = Batch.of(examples, generator.config, generator.vocabulary, torch.device("cpu"))
        read, inputs = [read[place] for place in batch.order], batch.inputs
        pieces = self._tuned.pieces(inputs.symbols) if self._tuned else None
        if self._features is not None:
            features = pad_sequence([self._features[index] for index in read], batch_first=True)
            inputs = inputs._replace(features=features)
        # Nothing reads the symbols after this, and they are slow to send.
        return _Collated(read, batch._replace(inputs=inputs._replace(symbols=())), pieces)

    def losses(self, collated: _Collated) -> Tensor:
        generator, head, teacher = self.model.generator, self.model.hint_head, self._recipe.teacher
        indices, batch, pieces = _on(self._device, collated)
        inputs = batch.inputs
        if self._tuned:
            with torch.autocast(self._device.type, torch.bfloat16, enabled=self._in_bfloat16):
                inputs = inputs._replace(features=self._tuned.vectors(pieces))
        encoding = generator.encoder(inputs)
        choices = generator.choices(batch, encoding)
        losses = choices.losses(batch)
        if weight := self._recipe.training.consistency:
            losses = torch.cat([losses, weight * choices.disagreement(batch)[None]])
        if head is None or teacher is None:
            return losses
        taught = hint_loss(head, encoding.states, [self._hints.get(index) for index in indices])
        return torch.cat([losses, teacher.weight * taught[None]])

    def sizes(self, indices: Sequence[int]) -> list[int]:
        taught_tokens = sum(len(self._hints.get(index, ())) for index in indices)
        return [taught_tokens if name == "teacher" else len(indices) for name in self.loss_names]

    def validate(self, model: Student) -> float:
        """Greedy value accuracy, over every validation row."""
        traces = decode([model.generator], "", self._problems, Beam(1))
        values = {trace.problem.text: [tree.value for tree in trace.program().outputs] for trace in traces}
        return sum(row.has_values(values.get(row.text, [])) for row in self._validation) / len(
            self._validation
        )
