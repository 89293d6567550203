"""Quantities as a teacher retypes them: the characters in the text, a value and a unit."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.classroom.editing.patching import span_in
from solver.core.expression import Number
from solver.core.messages import SuanshuError
from solver.core.numbers import write_exact
from solver.core.paper import Item
from solver.core.parser import parse
from solver.core.problem import Problem, Quantity
from solver.language.script import fold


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


def written_in(
    item: Item, found: Sequence[Quantity], retyped: Sequence[Quantity]
) -> tuple[Item, list[Quantity]]:
    """The item with each changed value and unit in place of the old one, and the quantities moved to fit."""
    as_found = {(quantity.start, quantity.end): quantity for quantity in found}
    text, body, placed = item.text, item.body, list[Quantity]()
    for new in sorted(retyped, key=lambda quantity: -quantity.start):
        old = as_found.get((new.start, new.end))
        if old and (old.value, old.unit) != (new.value, new.unit):
            is_same_number = old.value == new.value and old.kind != "compound"
            number = body[old.start : old.end] if is_same_number else new.written or write_exact(new.value)
            if not is_same_number and (rate := _as_rate(body[old.start : old.end], old, new)):
                number, new = rate
            has_unit = old.unit and body.startswith(old.unit, old.end)
            end = old.end + (len(old.unit) if has_unit else 0)
            words = number + (new.unit if has_unit or old.kind == "compound" else "")
            if not (span := span_in(text, body, old.start, end)):
                raise SuanshuError("editor.number_elsewhere", written=body[old.start : end])
            text, body = text[: span[0]] + words + text[span[1] :], body[: old.start] + words + body[end:]
            shift = old.start + len(words) - end
            placed = [q.model_copy(update={"start": q.start + shift, "end": q.end + shift}) for q in placed]
            new = new.model_copy(update={"end": new.start + len(number)})
        placed.insert(0, new)
    return item.model_copy(update={"text": text, "body": body}), placed


def _as_rate(was: str, old: Quantity, new: Quantity) -> tuple[str, Quantity] | None:
    """A rate keeps its sign: 7, 0.7 or 70% for 八折 is 7折, and 20 for 15% is 20%."""
    sign, value = fold(was)[-1:], new.value
    if sign not in ("折", "%") or "/" in new.written:
        return None
    if "%" not in new.written and value >= 1:
        value /= 10 if sign == "折" and value < 10 else 100
    figure = write_exact(value * (10 if sign == "折" else 100))
    rate = {"value": value, "kind": old.kind, "written": f"{write_exact(value * 100)}%"}
    return figure + was[-1], new.model_copy(update=rate)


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
