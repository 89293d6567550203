"""A text as the writer's words, and words as a text again."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from solver.core.problem import QUANTITY_KINDS, Problem
from solver.language.script import fold
from solver.language.tokens import NUMBER_TOKEN, tokenize
from solver.language.words import cut, join_words

_MASKED_KINDS = tuple(kind for kind in QUANTITY_KINDS if kind != "incidental")


class Word(NamedTuple):
    text: str
    """Simplified, with mainland unit names. A word can be copied from every place that has its text."""
    start: int
    end: int
    quantity: int | None = None

    @property
    def symbol(self) -> str:
        return self.text if self.quantity is None else NUMBER_TOKEN


def problem_words(problem: Problem) -> list[Word]:
    """With each amount in its stated unit, since a question quotes the story and not the working."""
    stated = tuple(
        each.model_copy(update={"conversion": None}) if each.conversion else each
        for each in problem.quantities
    )
    tokens = join_words(tokenize(problem.model_copy(update={"quantities": stated}), _MASKED_KINDS))
    indices = (index for index, each in enumerate(stated) if each.kind in _MASKED_KINDS)
    words: list[Word] = []
    for symbol, start, end in tokens:
        if symbol == NUMBER_TOKEN:
            words.append(Word(fold(problem.text[start:end]), start, end, next(indices)))
        else:
            words.append(Word(symbol, start, end))
    return words


def plain_words(text: str) -> list[Word]:
    """Of any passage, in Chinese or in a language that spaces its words."""
    words, start = [], 0
    for piece in cut(fold(text)):
        if not piece.isspace():
            words.append(Word(piece, start, start + len(piece)))
        start += len(piece)
    return words


def join(words: Iterable[str]) -> str:
    """Spaces stand only between Latin words."""
    return re.sub("(?<![A-Za-z0-9,])\0|\0(?![A-Za-z0-9])", "", "\0".join(words)).replace("\0", " ")
