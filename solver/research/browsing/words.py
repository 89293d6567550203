"""Which of jieba's words each row has: for word search, frequent words and the nearest problems."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from solver.language.words import cut

Mask = NDArray[np.bool_]
"""True for each of an index's rows that is meant."""


class Neighbour(NamedTuple):
    position: int
    similarity: float


def words_in(searchable: str) -> list[str]:
    """Each once. Numbers and punctuation are no words, so problems that differ only in them are alike."""
    return list(dict.fromkeys(word for word in cut(searchable) if word.isalpha()))


def cut_rows(texts: Iterable[str]) -> pa.Table:
    return pa.table({"words": pa.array(map(words_in, texts), pa.list_(pa.string()))})


class Words:
    """Two long columns, with an entry for each word of each row."""

    def __init__(self, cut_table: pa.Table) -> None:
        lists = cut_table["words"].combine_chunks()
        encoded = lists.flatten().dictionary_encode()
        self._count = len(lists)
        self._vocabulary: list[str] = encoded.dictionary.to_pylist()
        self._codes = {word: code for code, word in enumerate(self._vocabulary)}
        self._word = encoded.indices.to_numpy()
        self._row = pc.list_parent_indices(lists).to_numpy().astype(np.int32)

    def rows_with(self, term: str) -> Mask:
        """A term that is several words asks for each of them."""
        found = np.ones(self._count, dtype=bool)
        for word in [term] if term in self._codes else words_in(term):
            having = self._row[self._word == self._codes.get(word, -1)]
            found &= np.bincount(having, minlength=self._count) > 0
        return found

    def frequent(self, among: Mask, most: int) -> list[tuple[str, int]]:
        """By the rows that have them. Single characters, mostly particles and measures, are left out."""
        counts = np.bincount(self._word[among[self._row]], minlength=len(self._vocabulary))
        counts *= np.array([len(word) > 1 for word in self._vocabulary], dtype=bool)
        ranked = np.argsort(-counts, kind="stable")[:most]
        return [(self._vocabulary[code], int(counts[code])) for code in ranked if counts[code]]

    def nearest(self, searchable: str, among: Mask, most: int) -> list[Neighbour]:
        """By the cosine of the rows' words, each weighted by its rarity."""
        words = words_in(searchable)
        codes = [self._codes[word] for word in words if word in self._codes]
        is_asked = np.zeros(len(self._vocabulary), dtype=bool)
        is_asked[codes] = True
        hits = is_asked[self._word]
        shared = np.bincount(self._row[hits], self._weights[self._word[hits]], self._count) * among
        own = self._weights[codes].sum() + (len(words) - len(codes)) * np.log(1 + self._count) ** 2
        similarity = shared / np.sqrt(np.maximum(self._totals * own, 1e-9))
        ranked = np.argsort(-similarity, kind="stable")[:most]
        return [Neighbour(int(place), float(similarity[place])) for place in ranked if shared[place]]

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        return np.log(1 + self._count / np.bincount(self._word)) ** 2

    @cached_property
    def _totals(self) -> NDArray[np.float64]:
        return np.bincount(self._row, self._weights[self._word], self._count).astype(float)
