"""Number masking and characters as tokens (thesis 3.1.1)."""

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from solver.reading.problem import Problem, QuantityKind
from solver.reading.script import simplify

NUMBER_TOKEN = "<NUM>"


class Token(NamedTuple):
    """What the model sees for `text[start:end]`. Neighbours may share a span, but spans never cross."""

    symbol: str
    start: int
    end: int


def tokenize(problem: Problem, kinds: Collection[QuantityKind]) -> list[Token]:
    """One NUMBER_TOKEN for each of `problem.numbers(kinds)`, and one token for each other character."""
    ends = {quantity.start: quantity.end for quantity in problem.quantities if quantity.kind in kinds}
    text = simplify(problem.text)
    tokens = []
    position = 0
    while position < len(text):
        end = ends.get(position, position + 1)
        if position in ends:
            tokens.append(Token(NUMBER_TOKEN, position, end))
        elif not text[position].isspace():
            symbol = unicodedata.normalize("NFKC", text[position]).lower().replace("。", ".")
            tokens.append(Token(symbol, position, end))
        position = end
    return tokens
