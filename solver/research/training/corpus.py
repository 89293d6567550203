"""A recipe's training examples: the data sets' rows, the curriculum, and variants of the rows."""

import hashlib
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple, TypeVar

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
from solver.research.data.curriculum import KINDS, Draws, load_stories
from solver.research.data.datasets import is_own_file, load_rows
from solver.research.data.grounding import is_grounded
from solver.research.data.labels import labelled, load_labels, shipped_labels
from solver.research.data.overlap import HeldOut, fingerprint
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import Expressed, express
from solver.research.training.loaders import loaded
from solver.research.training.recipe import Addition, DataSettings
from solver.research.training.sources import Source
from solver.research.training.written_questions import written_questions, written_rows
from solver.solving.story.text import Story
from solver.solving.story.wanted import asks_in_two_units, asks_quotient_and_remainder, find_asks

Item = TypeVar("Item")
Result = TypeVar("Result")

_ROWS_AT_ONCE = 128
# The share of examples whose independent steps are taken in a random order.
_SHUFFLED_SHARE = 0.3
# Its equations are sound. Other sets' may hold numbers that their writers worked out in their heads.
_TRUSTED_SET = "math23k"


class Corpus(NamedTuple):
    sources: list[Source[Example]]
    left_out: dict[str, list[str]]
    """`set/id` of each training row that isn't used, by reason."""
    digest: str


def build_corpus(
    data: DataSettings, config: GeneratorConfig, validation: Sequence[Row], seed: int, loaders: int = 0
) -> Corpus:
    builder = _Builder(data, config, HeldOut(validation), seed, loaders)
    sources = [builder.data_set(name) for name in data.train]
    stories_first = sorted(data.added, key=lambda kind: kind not in KINDS)
    sources += [builder.addition(kind, data.added[kind]) for kind in stories_first if data.added[kind]]
    sources += [builder.written()] if data.written_questions else []
    digest = hashlib.sha256(b"".join(builder.digests)).hexdigest()
    return Corpus([source for source in sources if source.examples], builder.left_out, digest)


class _Made(NamedTuple):
    example: Example
    digest: bytes
    original: "_Real | None"
    """Where variants may be made of it."""


class _Real(NamedTuple):
    """A row that one expression answers."""

    problem: Problem
    equation: Expression
    other_questions: dict[str, str]


class _Builder:
    """Each text has a generator of its own, so a change to one source leaves the others' cached vectors."""

    def __init__(
        self, data: DataSettings, config: GeneratorConfig, held_out: HeldOut, seed: int, loaders: int
    ) -> None:
        self._data, self._config, self._held_out, self._seed = data, config, held_out, seed
        self._loaders = loaders
        self.left_out: dict[str, list[str]] = {}
        self.digests: list[bytes] = []
        self._labels = load_labels(data.labels) if data.labels else shipped_labels()
        self._seen: set[str] = set()
        self._real: list[_Real] = []
        self._drawn: list[_Real] = []
        self._admitted: list[tuple[str, Row]] = []

    def data_set(self, name: str) -> Source[Example]:
        questions = written_questions(name)
        rows = load_rows(name, "train")[: self._data.limit][: self._data.limits.get(name)]

        def make(row: Row) -> Iterator[tuple[str, _Made | str]]:
            solved = self._admit(name, row)
            made = solved if isinstance(solved, str) else self._make(solved, questions.get(row.id, {}))
            yield fingerprint(row.text), made

        kept, seen = [], set()
        for row, (mark, made) in zip(rows, self._each(make, rows), strict=True):
            if isinstance(made, str):
                self.left_out.setdefault(made, []).append(f"{name}/{row.id}")
                continue
            kept.append(made)
            seen.add(mark)
            self._admitted.append((name, row))
        self._seen |= seen
        self._real += [made.original for made in kept if made.original]
        return self._source(name, kept, round(len(kept) * self._data.repeats.get(name, 1)))

    def addition(self, kind: Addition, per_epoch: int) -> Source[Example]:
        count = per_epoch * self._data.fresh_epochs
        if kind in KINDS:
            draws = Draws(load_stories(kind), self._seed)
            made = self._each(
                lambda number: self._usable([draws.row(number)], is_original=number < per_epoch),
                range(2 * count),
            )
        else:
            # The drawn stories ask every question already, but few of them lack a fact.
            originals = self._real + self._drawn * (kind == "missing_fact")
            originals.sort(key=lambda real: self._digest(kind, real.problem.text))
            made = self._each(lambda real: self._usable(self._vary(kind, real)), originals)
        kept = list(islice(made, count))
        self._drawn += [each.original for each in kept if each.original]
        return self._source(kind, kept, min(per_epoch, len(kept)))

    def written(self) -> Source[Example]:
        asked = [(name, row) for name, row in self._admitted if row.id in written_questions(name)]
        made = self._each(lambda pair: self._usable(written_rows(pair[0], [pair[1]])), asked)
        kept = sorted(made, key=lambda each: each.digest)
        return self._source("written", kept, round(len(kept) * self._data.written_questions))

    def _each(self, make: Callable[[Item], Iterable[Result]], items: Sequence[Item]) -> Iterator[Result]:
        """All that `make` makes of the items, in order."""
        if not self._loaders:
            return chain.from_iterable(map(make, items))

        def make_some(first: int) -> list[Result]:
            return [result for item in items[first : first + _ROWS_AT_ONCE] for result in make(item)]

        return chain.from_iterable(loaded(make_some, range(0, len(items), _ROWS_AT_ONCE), self._loaders))

    def _source(self, name: str, kept: Sequence[_Made], per_epoch: int) -> Source[Example]:
        self.digests += [made.digest for made in kept]
        return Source(name, [made.example for made in kept], per_epoch)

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

    def _vary(self, kind: Addition, real: _Real) -> Iterator[Row]:
        (problem, equation, others), rng, variant = real, self._rng(kind, real.problem.text), None
        if kind != "two_questions":
            variant = AUGMENTATIONS[kind](problem, equation, rng)
        elif others:
            target, question = rng.choice(list(others.items()))
            variant = ask_both(problem, equation, question, parse(target), rng)
        with suppress(SuanshuError):
            yield from [variant.row(kind)] if variant else []

    def _usable(self, rows: Iterable[Row], *, is_original: bool = False) -> Iterator[_Made]:
        for row in rows:
            if not self._held_out.matches(row.text, whatever_numbers=True):
                with suppress(Inexpressible):
                    yield self._make(self._express(row, restating=True), {} if is_original else None)

    def _express(self, row: Row, restating: bool) -> Expressed:
        rng = self._rng("order", row.text)
        return express(
            row, self._config, restating=restating, rng=rng if rng.random() < _SHUFFLED_SHARE else None
        )

    def _make(self, solved: Expressed, other_questions: dict[str, str] | None) -> _Made:
        """Without `other_questions` it is no original."""
        problem, equation, steps = solved
        example, original = Example(Text.read(problem, self._config), steps), None
        if other_questions is not None and not isinstance(equation, Formulation):
            original = _Real(problem, equation, other_questions)
        return _Made(example, self._digest("example", f"{example.text.symbols}{steps}"), original)

    def _rng(self, purpose: str, text: str) -> random.Random:
        return random.Random(self._digest(purpose, text))

    def _digest(self, purpose: str, text: str) -> bytes:
        return hashlib.sha256(f"{self._seed}/{purpose}/{text}".encode(errors="replace")).digest()


def _answers_in_part(solved: Expressed) -> bool:
    """Some sets answer only one of a row's questions, which would teach the model to stop early."""
    asks = find_asks(Story(solved.problem))
    is_one = asks_in_two_units(asks) or asks_quotient_and_remainder(asks)
    return (
        solved.problem.text.count("？") > 1
        and len(asks) > len(Formulation.of(solved.equation).outputs)
        and not is_one
    )
