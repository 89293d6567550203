"""A recipe's training examples: the data sets' rows, the curriculum, and variants of the rows."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from solver.core.expression import Expression
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.core.problem import Problem
from solver.models.formulation import Formulation
from solver.models.generator.batch import Example
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import Inexpressible
from solver.models.generator.inputs import Text
from solver.research.data.augmenting import AUGMENTATIONS
from solver.research.data.augmenting.widening import ask_both
from solver.research.data.curriculum import KINDS, draw_rows, load_stories
from solver.research.data.datasets import is_own_file, load_rows
from solver.research.data.grounding import is_grounded
from solver.research.data.labels import labelled, load_labels, shipped_labels
from solver.research.data.overlap import HeldOut, fingerprint
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import Expressed, express
from solver.research.training.recipe import Addition, DataSettings
from solver.research.training.sources import Source
from solver.research.training.written_questions import written_questions, written_rows
from solver.solving.story.text import Story
from solver.solving.story.wanted import asks_in_two_units, asks_quotient_and_remainder, find_asks

# The share of examples whose independent steps are taken in a random order.
_SHUFFLED_SHARE = 0.3
# Its equations are sound. Other sets' may hold numbers that their writers worked out in their heads.
_TRUSTED_SET = "math23k"


class Corpus(NamedTuple):
    sources: list[Source[Example]]
    left_out: dict[str, list[str]]
    """`set/id` of each training row that isn't used, by reason."""


def build_corpus(data: DataSettings, config: GeneratorConfig, validation: Sequence[Row], seed: int) -> Corpus:
    builder = _Builder(data, config, HeldOut(validation), seed)
    sources = [builder.data_set(name) for name in data.train]
    stories_first = sorted(data.added, key=lambda kind: kind not in KINDS)
    sources += [builder.addition(kind, data.added[kind]) for kind in stories_first]
    sources += [builder.written()] if data.written_questions else []
    return Corpus([source for source in sources if source.examples], builder.left_out)


class _Real(NamedTuple):
    """A row that one expression answers."""

    problem: Problem
    equation: Expression
    other_questions: dict[str, str]


class _Builder:
    """Each text has a generator of its own, so a change to one source leaves the others' cached vectors."""

    def __init__(self, data: DataSettings, config: GeneratorConfig, held_out: HeldOut, seed: int) -> None:
        self._data, self._config, self._held_out, self._seed = data, config, held_out, seed
        self.left_out: dict[str, list[str]] = {}
        self._labels = load_labels(data.labels) if data.labels else shipped_labels()
        self._seen: set[str] = set()
        self._real: list[_Real] = []
        self._drawn: list[_Real] = []
        self._admitted: dict[str, list[Row]] = {}

    def data_set(self, name: str) -> Source[Example]:
        kept, questions = [], written_questions(name)
        for row in load_rows(name, "train")[: self._data.limit][: self._data.limits.get(name)]:
            solved = self._admit(name, row)
            if isinstance(solved, str):
                self.left_out.setdefault(solved, []).append(f"{name}/{row.id}")
                continue
            kept.append(solved)
            self._admitted.setdefault(name, []).append(row)
            if not isinstance(solved.equation, Formulation):
                self._real.append(_Real(solved.problem, solved.equation, questions.get(row.id, {})))
        self._seen |= {fingerprint(problem.text) for problem, *_ in kept}
        per_epoch = round(len(kept) * self._data.repeats.get(name, 1))
        return Source(name, [self._example(solved) for solved in kept], per_epoch)

    def addition(self, kind: Addition, per_epoch: int) -> Source[Example]:
        count = per_epoch * self._data.fresh_epochs
        rows = draw_rows(load_stories(kind), 2 * count, self._seed) if kind in KINDS else self._vary(kind)
        kept = list(islice(self._expressible(rows), count))
        if kind in KINDS:
            self._drawn += [_Real(p, tree, {}) for p, tree, _ in kept if not isinstance(tree, Formulation)]
        examples = list(map(self._example, kept))
        return Source(kind, examples, min(per_epoch, len(examples)))

    def written(self) -> Source[Example]:
        rows = (new for name, admitted in self._admitted.items() for new in written_rows(name, admitted))
        in_order = sorted(rows, key=lambda row: self._rng("written", row.text).random())
        examples = [self._example(solved) for solved in self._expressible(in_order)]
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
            solved = self._express(labelled(row, label) if label else row, restating)
        except Inexpressible as error:
            return error.obstacle
        if self._config.wide_language and _answers_in_part(solved):
            return "answered_in_part"
        is_trusted = label or not restating or not is_public or name == _TRUSTED_SET
        trees = Formulation.of(solved.equation).trees()
        return solved if is_trusted or all(is_grounded(t, solved.problem) for t in trees) else "ungrounded"

    def _vary(self, kind: Addition) -> Iterator[Row]:
        # The drawn stories ask every question already, but few of them lack a fact.
        originals = self._real + self._drawn * (kind == "missing_fact")
        seeded = [(self._rng(kind, real.problem.text), real) for real in originals]
        for rng, (problem, equation, others) in sorted(seeded, key=lambda pair: pair[0].random()):
            if kind != "two_questions":
                variant = AUGMENTATIONS[kind](problem, equation, rng)
            elif others:
                target, question = rng.choice(list(others.items()))
                variant = ask_both(problem, equation, question, parse(target), rng)
            else:
                continue
            with suppress(SuanshuError):
                yield from [variant.row(kind)] if variant else []

    def _expressible(self, rows: Iterable[Row]) -> Iterator[Expressed]:
        for row in rows:
            if not self._held_out.matches(row.text, whatever_numbers=True):
                with suppress(Inexpressible):
                    yield self._express(row, restating=True)

    def _express(self, row: Row, restating: bool) -> Expressed:
        rng = self._rng("order", row.text)
        return express(
            row, self._config, restating=restating, rng=rng if rng.random() < _SHUFFLED_SHARE else None
        )

    def _example(self, solved: Expressed) -> Example:
        return Example(Text.read(solved.problem, self._config), solved.steps)

    def _rng(self, purpose: str, text: str) -> random.Random:
        return random.Random(f"{self._seed}/{purpose}/{text}".encode(errors="replace"))


def _answers_in_part(solved: Expressed) -> bool:
    """Some sets answer only one of a row's questions, which would teach the model to stop early."""
    asks = find_asks(Story(solved.problem))
    is_one = asks_in_two_units(asks) or asks_quotient_and_remainder(asks)
    return (
        solved.problem.text.count("？") > 1
        and len(asks) > len(Formulation.of(solved.equation).outputs)
        and not is_one
    )
