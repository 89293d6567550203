"""What the ledger tells the network: which entries are used, and what kind of value a choice would make."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from solver.models.generator.inputs import ASKED_UNIT, NO_UNIT
from solver.models.generator.ledger import (
    CONSTANT,
    EQUATION,
    EXTREME,
    GIVEN,
    RESULT,
    STATED,
    TRUTH,
    UNKNOWN,
    Array,
    Ledger,
    is_among,
)
from solver.models.trace import STATEMENTS

STEP_MARKS, ENTRY_MARKS, PAIR_MARKS = 17, 18, 13
WIDE_STEP_MARKS, WIDE_ENTRY_MARKS = 9, 4
"""What a wide language adds at the end of each."""


def step_marks(ledger: Ledger, wide: bool = False) -> tuple[Array, Array]:
    """For the choice of operator: marks [rows, STEP_MARKS], and weights over what is yet to be used."""
    unused, latest = ledger.uses < ledger.copies, _latest(ledger)
    numbers = unused & (ledger.origins == STATED)
    results = unused & (ledger.origins == RESULT) & ~latest
    constants = unused & ledger.implied
    count = numbers.sum(1)
    marks = [count == 0, count == 1, count == 2, count == 3, count > 3, results.any(1), constants.any(1)]
    has_result = (latest & (ledger.origins == RESULT) & (ledger.unknowns == 0)).any(1)
    marks += [has_result & kind for kind in _kinds((ledger.values * latest).sum(1))]
    marks += [(latest & has).any(1) for has in (ledger.units == ASKED_UNIT, ledger.units == NO_UNIT)]
    marks.append((latest & (ledger.units > ASKED_UNIT)).any(1))
    if wide:
        unknown = ledger.origins == UNKNOWN
        counts = (ledger.origins == EQUATION, ledger.origins == GIVEN, unknown & ~unused)
        marks += [each.sum(1) > least for each in counts for least in (0, 1)]
        others = (latest & (ledger.unknowns > 0), latest & _is_verdict(ledger), unknown & ledger.implied)
        marks += [each.any(1) for each in others]
    waiting = numbers | results
    weights = waiting / np.maximum(1, waiting.sum(1, keepdims=True)) + 0.5 * constants
    return _stack(marks), weights.astype(np.float32)


def entry_marks(ledger: Ledger, wide: bool = False) -> Array:
    """[rows, entries, ENTRY_MARKS]"""
    unused, used = ledger.uses == 0, ledger.uses >= ledger.copies
    stated, constant, result = (ledger.origins == origin for origin in (STATED, CONSTANT, RESULT))
    marks = [stated & unused, stated & ~unused & ~used, stated & used, ledger.uses > ledger.copies]
    marks += [constant & used, ledger.implied, result & unused, result & used, _latest(ledger)]
    marks += [ledger.units == ASKED_UNIT, ledger.units > ASKED_UNIT]
    is_known = (stated | result) & (ledger.unknowns == 0)
    marks += [kind & is_known for kind in _kinds(ledger.values)]
    if wide:
        marks += [ledger.unknowns & 1, ledger.unknowns >> 1, _is_verdict(ledger), ledger.origins >= EQUATION]
    return _stack(marks)


def pair_marks(ledger: Ledger, operators: Array, fronts: Array) -> Array:
    """[rows, entries, PAIR_MARKS]: how each entry would go with the front number as the back number."""
    rows, name = np.arange(len(fronts)), operators[:, None]
    front, back, front_unit = (
        ledger.values[rows, fronts, None],
        ledger.values,
        ledger.units[rows, fronts, None],
    )
    with np.errstate(all="ignore"):
        # A rounded division is marked by its plain quotient, which tells whether anything is left over.
        result = np.where(
            is_among(name, ("+", "-")),
            front + np.where(name == "+", back, -back),
            np.where(is_among(name, ("*", "^")), front * back, front / back),
        )
        are_known = ledger.unknowns | ledger.unknowns[rows, fronts, None] == 0
        # A statement has no result, and whether a comparison holds says nothing of which one is asked.
        are_known &= ~is_among(name, STATEMENTS) & (ledger.origins <= RESULT)
        marks = [kind & are_known for kind in _kinds(result)]
    have_units = (front_unit > NO_UNIT) & (ledger.units > NO_UNIT)
    order = np.arange(back.shape[1]) - fronts[:, None]
    both_stated = (ledger.origins == STATED) & (ledger.origins[rows, fronts, None] == STATED)
    marks += [have_units & (ledger.units == front_unit), have_units & (ledger.units != front_unit)]
    marks += [order == 0, both_stated & (order < 0), both_stated & (abs(order) == 1)]
    marks.append(are_known & (back > front))
    return _stack(marks)


def _kinds(values: Array) -> list[Array]:
    """Negative, zero, one, below one, whole, ends within two places, ends within four."""

    def is_whole(scaled: Array) -> Array:
        whole: Array = abs(scaled - np.rint(scaled)) < 1e-6
        return whole

    tiny = 1e-9
    return [
        values < -tiny,
        abs(values) <= tiny,
        abs(values - 1) <= tiny,
        values < 1 - tiny,
        *(is_whole(values * scale) for scale in (1, 100, 10_000)),
    ]


def _is_verdict(ledger: Ledger) -> Array:
    return is_among(ledger.origins, (TRUTH, EXTREME))


def _latest(ledger: Ledger) -> Array:
    latest: Array = ledger.origins >= RESULT
    latest[:, :-1] &= ~latest[:, 1:]
    return latest


def _stack(marks: Sequence[ArrayLike]) -> Array:
    return np.stack(marks, -1).astype(np.float32)
