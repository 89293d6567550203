"""Passages and questions as padded tensors."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from solver.models.vocabulary import PADDING_ID, SPELT_LENGTH, UNKNOWN_ID, Vocabulary
from solver.models.writer.passage import TAG_OFFSETS, Passage

END_ID = PADDING_ID
"""Among the words that can be generated, it both starts and ends a question."""
NOWHERE = -1


class Passages(NamedTuple):
    spellings: Tensor  # [batch, words, 1 + SPELT_LENGTH]
    tags: Tensor  # [batch, words, fields of a Tag]
    firsts: Tensor  # [batch, words]: where each word first stands in its passage
    generated_ids: Tensor  # [batch, words]: UNKNOWN_ID for a word that can only be copied

    @classmethod
    def of(
        cls, passages: Sequence[Passage], read: Vocabulary, generated: Vocabulary, device: torch.device
    ) -> Self:
        shape = len(passages), max(len(passage.words) for passage in passages)
        spellings = np.zeros((*shape, 1 + SPELT_LENGTH), dtype=np.int64)
        tags = np.zeros((*shape, len(TAG_OFFSETS)), dtype=np.int64)
        firsts = np.tile(np.arange(shape[1]), (shape[0], 1))
        ids = np.full(shape, UNKNOWN_ID)
        for row, passage in enumerate(passages):
            length, seen = len(passage.words), dict[str, int]()
            spellings[row, :length] = read.spell(passage.symbols)
            tags[row, :length] = passage.tags
            firsts[row, :length] = [seen.setdefault(word, place) for place, word in enumerate(passage.words)]
            ids[row, :length] = generated.encode(passage.words)
        parts = (spellings, tags + TAG_OFFSETS, firsts, ids)
        return cls(*(torch.as_tensor(part, device=device) for part in parts))


class Said(NamedTuple):
    """Words of questions, [batch, steps]."""

    ids: Tensor
    places: Tensor
    """Where the word first stands in the passage, or NOWHERE."""

    @classmethod
    def of(
        cls,
        questions: Sequence[Sequence[str]],
        passages: Sequence[Passage],
        generated: Vocabulary,
        device: torch.device,
    ) -> Self:
        """Each question between its start and its end."""
        shape = len(questions), 2 + max(map(len, questions))
        ids, places = np.full(shape, END_ID), np.full(shape, NOWHERE)
        for row, (question, passage) in enumerate(zip(questions, passages, strict=True)):
            words = passage.words
            ids[row, 1 : 1 + len(question)] = generated.encode(question)
            places[row, 1 : 1 + len(question)] = [words.index(w) if w in words else NOWHERE for w in question]
        return cls(torch.as_tensor(ids, device=device), torch.as_tensor(places, device=device))
