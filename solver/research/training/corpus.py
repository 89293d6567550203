"""A recipe's training examples: the data sets' rows, the curriculum, and variants of the rows."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solver.models.generator.batch import Example
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import Inexpressible
from solver.models.generator.inputs import Text
from solver.research.data.augmenting import AUGMENTATIONS
from solver.research.data.curriculum import draw_rows, load_stories
from solver.research.data.datasets import is_own_file, load_rows
from solver.research.data.grounding import is_grounded
from solver.research.data.labels import load_labels, shipped_labels
from solver.research.data.overlap import HeldOut, fingerprint
from solver.research.data.rows import Row, read_equation
from solver.research.evaluation.expressible import Expressed, express
from solver.research.training.recipe import Addition, DataSettings
from solver.research.training.sources import Source
from solver.research.training.written_questions import written_rows

# The share of examples whose independent steps are taken in a random order.
_SHUFFLED_SHARE = 0.3
# Its equations are sound. Other sets' may hold numbers that their writers worked out in their heads.
_TRUSTED_SET = "math23k"


class Corpus(NamedTuple):
    sources: list[Source[Example]]
    left_out: dict[str, list[str]]
    """`set/id` of each training row that isn't used, by reason."""


def build_corpus(data: DataSettings, config: GeneratorConfig, validation: Sequence[Row], seed: int) -> Corpus:
    builder = _Builder(data, config, HeldOut(validation), random.Random(seed))
    sources = [builder.data_set(name) for name in data.train]
    sources += [builder.addition(kind, count) for kind, count in data.added.items()]
    sources += [builder.written()] if data.written_questions else []
    return Corpus([source for source in sources if source.examples], builder.left_out)


class _Builder:
    def __init__(
        self, data: DataSettings, config: GeneratorConfig, held_out: HeldOut, rng: random.Random
    ) -> None:
        self._data, self._config, self._held_out, self._rng = data, config, held_out, rng
        self.left_out: dict[str, list[str]] = {}
        self._labels = load_labels(data.labels) if data.labels else shipped_labels()
        self._seen: set[str] = set()
        self._real: list[Expressed] = []
        self._admitted: dict[str, list[Row]] = {}

    def data_set(self, name: str) -> Source[Example]:
        kept = []
        for row in load_rows(name, "train")[: self._data.limit]:
            solved = self._admit(name, row)
            if isinstance(solved, str):
                self.left_out.setdefault(solved, []).append(f"{name}/{row.id}")
            else:
                kept.append(solved)
                self._admitted.setdefault(name, []).append(row)
        self._seen |= {fingerprint(problem.text) for problem, *_ in kept}
        self._real += kept
        return Source(name, [self._example(solved) for solved in kept], len(kept))

    def addition(self, kind: Addition, per_epoch: int) -> Source[Example]:
        count = per_epoch * self._data.fresh_epochs
        rows = (
            draw_rows(load_stories(), 2 * count, str(self._rng.random()))
            if kind == "curriculum"
            else self._vary(kind)
        )
        examples = [self._example(solved) for solved in islice(self._expressible(rows), count)]
        return Source(kind, examples, min(per_epoch, len(examples)))

    def written(self) -> Source[Example]:
        rows = (new for name, admitted in self._admitted.items() for new in written_rows(name, admitted))
        examples = [self._example(solved) for solved in self._expressible(rows)]
        self._rng.shuffle(examples)
        return Source("written", examples, round(len(examples) * self._data.written_questions))

    def _admit(self, name: str, row: Row) -> Expressed | str:
        """The row ready for training, or the reason to leave it out."""
        is_public = not is_own_file(name)
        if self._held_out.matches(row.text, whatever_numbers=is_public and name != _TRUSTED_SET):
            return "held_out"
        if fingerprint(row.text) in self._seen:
            return "repeated"
        restating = self._data.restate
        label = self._labels.get(name, {}).get(row.id) if restating else None
        try:
            solved = self._express(
                Row.of(row.id, row.text, row.answer, read_equation(label)) if label else row, restating
            )
        except Inexpressible as error:
            return error.obstacle
        is_trusted = label or not restating or not is_public or name == _TRUSTED_SET
        return solved if is_trusted or is_grounded(solved.equation, solved.problem) else "ungrounded"

    def _vary(self, kind: Addition) -> Iterator[Row]:
        originals = self._rng.sample(self._real, len(self._real))
        for problem, equation, _ in originals:
            if variant := AUGMENTATIONS[kind](problem, equation, self._rng):
                yield Row.of(kind, variant.text, variant.equation.value, variant.equation)

    def _expressible(self, rows: Iterable[Row]) -> Iterator[Expressed]:
        for row in rows:
            if not self._held_out.matches(row.text, whatever_numbers=True):
                with suppress(Inexpressible):
                    yield self._express(row, restating=True)

    def _express(self, row: Row, restating: bool) -> Expressed:
        rng = self._rng if self._rng.random() < _SHUFFLED_SHARE else None
        return express(row, self._config, restating=restating, rng=rng)

    def _example(self, solved: Expressed) -> Example:
        return Example(Text.read(solved.problem, self._config), solved.steps)
