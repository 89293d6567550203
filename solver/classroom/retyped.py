"""Quantities as a teacher retypes them: the characters in the text, a value and a unit."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.core.expression import Number
from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.parser import parse
from solver.core.problem import Problem, Quantity


class QuantityRow(NamedTuple):
    written: str
    value: str
    unit: str
    used: bool
    start: int | None = None
    """Where the reader found it; None for a row that the teacher added."""


def as_rows(problem: Problem) -> list[QuantityRow]:
    return [_row(problem.text, quantity) for quantity in problem.quantities]


def from_rows(problem: Problem, rows: Sequence[QuantityRow]) -> list[Quantity]:
    """A row that is new, or whose characters changed, goes to the first place in the text that is free."""
    text, found = problem.text, {quantity.start: quantity for quantity in problem.quantities}
    quantities: list[Quantity] = []

    def stays(row: QuantityRow) -> bool:
        return row.start in found and row.written == _row(text, found[row.start]).written

    for row in sorted((row for row in rows if row.written), key=stays, reverse=True):
        old = found[row.start] if row.start is not None and stays(row) else None
        if old and row == _row(text, old):
            quantities.append(old)
            continue
        start = old.start if old else _free_place(text, row.written, quantities)
        number = _number(row.value or row.written)
        kind = "percent" if "%" in number.written else "fraction" if "/" in number.written else "digits"
        quantities.append(
            Quantity.model_validate(
                {
                    "start": start,
                    "end": start + len(row.written),
                    "value": number.value,
                    "kind": kind if row.used else "incidental",
                    "unit": row.unit,
                    "written": number.written,
                }
            )
        )
    return sorted(quantities, key=lambda quantity: quantity.start)


def _row(text: str, quantity: Quantity) -> QuantityRow:
    value = quantity.written or write_exact(quantity.value)
    written = text[quantity.start : quantity.end]
    return QuantityRow(written, value, quantity.unit, quantity.kind != "incidental", quantity.start)


def _free_place(text: str, written: str, taken: Sequence[Quantity]) -> int:
    for start in range(len(text)):
        end = start + len(written)
        if text[start:end] == written and all(end <= other.start or other.end <= start for other in taken):
            return start
    raise SuanshuError("input.number_not_in_text", written=written)


def _number(value: str) -> Number:
    try:
        number = parse(value, fractions=True)
    except SuanshuError:
        number = None
    if not isinstance(number, Number):
        raise SuanshuError("input.not_a_value", value=value)
    return number
