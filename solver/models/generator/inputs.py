"""A problem as the network takes it, and several of them as padded tensors."""

from collections.abc import Sequence
from sys import intern
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from solver.core.expression import Number
from solver.core.problem import Problem
from solver.language.constants import demands_equation, implied_constants
from solver.language.script import fold
from solver.language.tokens import Token, tokenize
from solver.language.words import join_words
from solver.models.generator.config import GeneratorConfig
from solver.models.token_marks import MARKS_A_TOKEN, clause_numbers, token_marks
from solver.models.vocabulary import SPELT_LENGTH, Vocabulary

_FORMS = ("whole", "decimal", "fraction", "percent")
_RANKS = 6
TRAIT_COUNT = 2 * len(_FORMS) + _RANKS

Traits = tuple[int, int]


def number_traits(numbers: Sequence[Number]) -> list[Traits]:
    """Two ids for each number: its form and whether it is below 1, and its rank from the largest."""
    descending = sorted({number.value for number in numbers}, reverse=True)
    return [
        (
            2 * _FORMS.index(_form(number)) + (number.value < 1),
            2 * len(_FORMS) + min(descending.index(number.value), _RANKS - 1),
        )
        for number in numbers
    ]


def _form(number: Number) -> str:
    if "%" in number.written:
        return "percent"
    if "/" in number.written:
        return "fraction"
    return "whole" if number.value.denominator == 1 else "decimal"


NO_UNIT, ASKED_UNIT = 0, 1
_NO_MARKS = np.zeros((0, MARKS_A_TOKEN), dtype=np.uint8)


class Text(NamedTuple):
    symbols: tuple[str, ...]
    marks: NDArray[np.uint8]  # [tokens, MARKS_A_TOKEN]
    traits: list[Traits]
    values: list[float]
    units: list[int]
    """Equal for numbers in the same unit."""
    implied: list[bool]
    """For each constant, and then for x, whether the words or the units call for it."""

    @classmethod
    def of(cls, problem: Problem, tokens: Sequence[Token], config: GeneratorConfig) -> Self:
        symbols = tuple(intern(token.symbol) for token in tokens)
        numbers = problem.numbers(config.quantity_kinds)
        quantities = [quantity for quantity in problem.quantities if quantity.kind in config.quantity_kinds]
        units = {fold(problem.asked_unit) or "?": ASKED_UNIT, "": NO_UNIT}
        implied = list(map(float, implied_constants(problem))) if config.marks else []
        called_for = [float(constant.value) in implied for constant in config.constant_numbers()]
        if config.wide_language:
            called_for.append(demands_equation(problem.text))
        return cls(
            symbols,
            token_marks(symbols, quantities, problem.asked_unit) if config.marks else _NO_MARKS,
            number_traits(numbers),
            [float(number.value) for number in numbers],
            [units.setdefault(fold(quantity.working_unit), len(units)) for quantity in quantities],
            called_for,
        )

    @classmethod
    def read(cls, problem: Problem, config: GeneratorConfig) -> Self:
        return cls.of(problem, read_tokens(problem, config), config)


def read_tokens(problem: Problem, config: GeneratorConfig) -> list[Token]:
    characters = tokenize(problem, config.quantity_kinds)
    return join_words(characters) if config.tokens == "words" else characters


class Inputs(NamedTuple):
    symbols: Sequence[Sequence[str]]
    spellings: Tensor  # [batch, tokens, 1 + SPELT_LENGTH]: a token's own id, then its characters'
    marks: Tensor  # [batch, tokens, MARKS_A_TOKEN]
    traits: Tensor  # [numbers, 2]: every row's numbers, one after another
    clauses: Tensor  # [batch, tokens]
    identities: Tensor  # [batch, tokens]: equal for equal symbols, known or not
    features: Tensor | None = None  # [batch, tokens, width] of a frozen encoder, where they were cached

    @classmethod
    def of(cls, texts: Sequence[Text], vocabulary: Vocabulary, device: torch.device) -> Self:
        shape = len(texts), max(len(text.symbols) for text in texts)
        marks = np.zeros((*shape, MARKS_A_TOKEN), dtype=np.int64)
        clauses, identities = np.zeros((2, *shape), dtype=np.int64)
        seen: dict[str, int] = {}
        for row, text in enumerate(texts):
            marks[row, : len(text.marks)] = text.marks
            clauses[row, : len(text.symbols)] = clause_numbers(text.symbols)
            identities[row, : len(text.symbols)] = [seen.setdefault(s, len(seen) + 1) for s in text.symbols]
        spellings = np.array([(0,) * (1 + SPELT_LENGTH), *vocabulary.spell(seen)])[identities]
        traits = np.array([pair for text in texts for pair in text.traits], dtype=np.int64).reshape(-1, 2)
        parts = (spellings, marks, traits, clauses, identities)
        return cls([text.symbols for text in texts], *(torch.as_tensor(p, device=device) for p in parts))
