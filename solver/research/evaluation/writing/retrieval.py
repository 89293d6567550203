"""The baseline that writes nothing: it borrows the question of the nearest training passage."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from math import hypot, log

import numpy as np

from solver.models.writer.passage import Passage
from solver.research.evaluation.writing.pairs import Pair


def borrow_questions(training: Sequence[Pair], passages: Sequence[Passage]) -> list[tuple[str, ...]]:
    """By TF-IDF cosine over words and pairs of words. Like the writer, it sees the target's operators."""
    terms = [_terms(pair.passage) for pair in training]
    rarity = {
        term: log(len(terms) / count) for term, count in Counter(t for each in terms for t in each).items()
    }
    postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for index, each in enumerate(terms):
        length = hypot(*(rarity[term] for term in each)) or 1.0
        for term in each:
            postings[term].append((index, rarity[term] ** 2 / length))
    columns = {term: tuple(map(np.array, zip(*found, strict=True))) for term, found in postings.items()}

    borrowed = []
    for passage in passages:
        likeness = np.zeros(len(training))
        for term in sorted(_terms(passage) & columns.keys()):
            indices, weights = columns[term]
            likeness[indices] += weights
        borrowed.append(training[int(likeness.argmax())].question)
    return borrowed


def _terms(passage: Passage) -> set[str]:
    return {*passage.symbols, *map(" ".join, pairwise(passage.symbols))}
