"""A writer recipe's training pairs."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from solver.arithmetic.parser import parse
from solver.asking.stories import Told
from solver.data.augmenting import AUGMENTATIONS
from solver.data.curriculum import draw_rows, load_stories
from solver.data.datasets import load_rows
from solver.data.labels import shipped_labels
from solver.data.overlap import HeldOut
from solver.data.rows import Row, read_equation
from solver.evaluation.writing.pairs import Pair, cut_pair, cut_pairs, is_passage_file, passage_pairs
from solver.messages import SuanshuError
from solver.paths import ASSETS
from solver.reading.reader import read_problem
from solver.training.recipe import Addition, Recipe
from solver.training.sources import Source
from solver.training.writing.own_outputs import confirmed_pairs

_WRITTEN = ASSETS / "data" / "questions"
# Its standard split is kept as it is, though some of its stories come again with other numbers.
_STANDARD_SET = "math23k"


def build_pairs(recipe: Recipe, validation: Sequence[Row]) -> list[Source[Pair]]:
    data, held_out, rng = recipe.data, HeldOut(validation), random.Random(recipe.seed)
    sources, real, written = [], [], []
    for name in data.train:
        if is_passage_file(name):
            pairs = passage_pairs(Path(name))[: data.limit]
        else:
            rows = _training_rows(name, data.limit, held_out)
            pairs = cut_pairs(rows)
            real += rows
            written += _written_pairs(name, rows) if data.written_questions else []
        sources.append(Source(name, pairs, len(pairs)))
    # Repeats within an epoch are what weigh them against the problems' own questions.
    sources.append(Source("written", written, round(len(written) * data.written_questions)))

    for kind, count in data.added.items():
        wanted = count * data.fresh_epochs
        new = (
            draw_rows(load_stories(), wanted, recipe.seed) if kind == "curriculum" else _vary(kind, real, rng)
        )
        pairs = cut_pairs(
            islice((r for r in new if not held_out.matches(r.text, whatever_numbers=True)), wanted)
        )
        sources.append(Source(kind, pairs, min(count, len(pairs))))
    if data.own_questions and recipe.start_from:
        pairs = confirmed_pairs(recipe.start_from, rng.sample(real, min(data.own_questions, len(real))))
        sources.append(Source("own", pairs, len(pairs)))
    return [source for source in sources if source.examples]


def _training_rows(name: str, limit: int | None, held_out: HeldOut) -> list[Row]:
    labels = shipped_labels().get(name, {})
    rows = (
        replace(row, equation=read_equation(labels[row.id])) if row.id in labels else row
        for row in load_rows(name, "train")[:limit]
    )
    loosely = name != _STANDARD_SET
    return [row for row in rows if row.equation and not held_out.matches(row.text, whatever_numbers=loosely)]


def _written_pairs(name: str, rows: Iterable[Row]) -> Iterator[Pair]:
    """Model-written questions about other values of the rows' stories, most of them intermediate."""
    file = _WRITTEN / f"{Path(name).name}.json"
    questions = json.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
    for row in rows:
        if row.id in questions:
            told = Told(read_problem(row.text))
            for expression, question in questions[row.id].items():
                target = parse(expression)
                end = told.cut.end_for(told.problem, told.bind(target))
                if pair := cut_pair(row.text[:end] + question, target):
                    yield pair


def _vary(kind: Addition, rows: Sequence[Row], rng: random.Random) -> Iterator[Row]:
    for row in rng.sample(rows, len(rows)):
        with suppress(SuanshuError):
            told = Told(read_problem(row.text))
            if row.equation and (variant := AUGMENTATIONS[kind](told.problem, told.bind(row.equation), rng)):
                yield Row(kind, variant.text, variant.equation.value, variant.equation)
