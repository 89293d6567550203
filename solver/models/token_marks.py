"""What the reader knows about each token beyond its symbol, as ids into one table."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from solver.core.problem import QUANTITY_KINDS, Quantity
from solver.language.lexicon import HOW_MANY
from solver.language.script import fold
from solver.language.tokens import NUMBER_TOKEN
from solver.language.words import PARTS_OF_SPEECH, part_of_speech

_ENDS_CLAUSE = frozenset(",.;?!")
_ASKS = re.compile(f"{HOW_MANY}|[求?]|多[长高远重大宽深久厚]")
_NO_CONTENT = frozenset("多少几的了是有个一,.;?!、:()=")
_SIZES = (1, 2, 10, 100, 1000)
# How many values each mark can take. A token has one mark of each; a word's last three are 0.
_RANGES = {
    "part of speech": len(PARTS_OF_SPEECH),
    "in the question, echoed across, repeated": 8,
    "its clause's likeness to the question": 8,
    "kind": 1 + len(QUANTITY_KINDS),
    "size": 2 + len(_SIZES),
    "unit, converted, stated twice": 13,
}
_OFFSETS = (0, *accumulate(_RANGES.values()))
MARKS_A_TOKEN, MARK_COUNT = len(_RANGES), _OFFSETS[-1]


def clause_numbers(symbols: Sequence[str]) -> list[int]:
    return list(accumulate((symbol in _ENDS_CLAUSE for symbol in symbols[:-1]), initial=0))


def token_marks(symbols: Sequence[str], quantities: Sequence[Quantity], asked_unit: str) -> NDArray[np.uint8]:
    """[tokens, MARKS_A_TOKEN] `quantities` are those that the number tokens stand for."""
    clauses = clause_numbers(symbols)
    texts = [""] * (clauses[-1] + 1)
    for symbol, clause in zip(symbols, clauses, strict=True):
        texts[clause] += "" if symbol == NUMBER_TOKEN else symbol
    asking = [clause for clause, text in enumerate(texts) if _ASKS.search(text)]
    question = asking[-1] if asking else clauses[-1]
    likeness = _likeness(texts, question)
    counts = Counter(zip(symbols, (clause == question for clause in clauses), strict=True))
    numbers = iter(quantities)
    marks: list[int] = []
    for symbol, clause in zip(symbols, clauses, strict=True):
        asks = clause == question
        place = 4 * asks + 2 * (counts[symbol, not asks] > 0) + (counts[symbol, asks] > 1)
        number = _number_marks(next(numbers), quantities, asked_unit) if symbol == NUMBER_TOKEN else (0, 0, 0)
        values = (PARTS_OF_SPEECH.index(part_of_speech(symbol)), place, likeness[clause], *number)
        marks += values
    return np.array(marks, dtype=np.uint8).reshape(-1, MARKS_A_TOKEN) + np.array(
        _OFFSETS[:-1], dtype=np.uint8
    )


def _likeness(texts: Sequence[str], question: int) -> list[int]:
    """How many of the question's characters each clause has, and whether no other clause has more."""
    asked = set(texts[question]) - _NO_CONTENT
    shared = [0 if clause == question else len(asked & set(text)) for clause, text in enumerate(texts)]
    return [2 * bisect_left((0, 1, 3), count) + (0 < count == max(shared)) for count in shared]


def _number_marks(quantity: Quantity, everyone: Sequence[Quantity], asked_unit: str) -> tuple[int, int, int]:
    value, unit = quantity.working_value, quantity.working_unit
    unit_mark = 1 + (fold(unit) == fold(asked_unit)) if unit else 0
    is_twice = sum(other.working_value == value for other in everyone) > 1
    return (
        1 + QUANTITY_KINDS.index(quantity.kind),
        1 + bisect_left(_SIZES, float(value)),
        1 + 4 * unit_mark + 2 * (quantity.conversion is not None) + is_twice,
    )
