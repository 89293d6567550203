"""A writer recipe's training pairs."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from solver.classroom.new_questions.stories import Told
from solver.core.messages import SuanshuError
from solver.language.reader import read_problem
from solver.research.data.augmenting import AUGMENTATIONS
from solver.research.data.curriculum import draw_rows, load_stories
from solver.research.data.overlap import HeldOut
from solver.research.data.rows import Row
from solver.research.evaluation.writing.pairs import (
    Pair,
    cut_pairs,
    is_passage_file,
    passage_pairs,
    training_rows,
)
from solver.research.training.recipe import Addition, Recipe
from solver.research.training.sources import Source
from solver.research.training.writing.own_outputs import confirmed_pairs
from solver.research.training.written_questions import written_rows


def build_pairs(recipe: Recipe, validation: Sequence[Row]) -> list[Source[Pair]]:
    data, held_out, rng = recipe.data, HeldOut(validation), random.Random(recipe.seed)
    sources, real, written = [], [], []
    for name in data.train:
        if is_passage_file(name):
            pairs = passage_pairs(Path(name))[: data.limit]
        else:
            rows = training_rows(name, held_out, data.limit)
            pairs = cut_pairs(rows)
            real += rows
            written += cut_pairs(written_rows(name, rows, cutting=True)) if data.written_questions else []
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


def _vary(kind: Addition, rows: Sequence[Row], rng: random.Random) -> Iterator[Row]:
    for row in rng.sample(rows, len(rows)):
        with suppress(SuanshuError):
            told = Told(read_problem(row.text))
            if row.equation and (variant := AUGMENTATIONS[kind](told.problem, told.bind(row.equation), rng)):
                yield variant.row(kind)
