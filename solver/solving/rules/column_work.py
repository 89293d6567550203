"""The column sums that show a finding's steps, and their 验算."""

from fractions import Fraction

from solver.core.columns import ColumnSum
from solver.core.expression import INVERSE, WHOLE_DIVISIONS, Operation, leaves, operations
from solver.core.numbers import decimal_places, write_exact
from solver.core.solution import Working
from solver.solving.methods import columns
from solver.solving.rules.rule import Finding, Query

_MOST_PLACES = 8


def in_columns(query: Query, term: Operation, finding: Finding) -> Working | None:
    """One grid for each step, and under 验算 the last step undone."""
    steps, grids = operations(term), []
    notes: list[str] = []
    if any("/" in leaf.written or "%" in leaf.written for leaf in leaves(term)):
        return None
    for step in steps:
        front, back = step.front.value, step.back.value
        if (
            step.operator in WHOLE_DIVISIONS
            and front.denominator == back.denominator == 1
            and columns.fits_columns(front, back)
        ):
            grids.append(_grid("/", front, back))
            continue
        if step.operator not in INVERSE or not columns.fits_columns(front, back) or step.value < 0:
            return None
        places = decimal_places(step.value)
        if step is term and step.operator == "/":
            places = _quotient_places(step, finding)
        if places is None or (step.operator == "/" and len(finding.answers) > 1 and back.denominator > 1):
            return None
        grids.append(_grid(step.operator, front, back, places))
        notes += filter(None, [_point_moved(front, back)] if step.operator == "/" else [])
    if "verify" in query.item.methods:
        checks = _checks(term, [answer.number or Fraction(0) for answer in finding.answers])
        if not checks:
            return None
        moved = _point_moved(term.value, term.back.value) if term.operator == "*" else ""
        grids += [checks[0].model_copy(update={"caption": query.say("rules.verifying") + moved}), *checks[1:]]
    return finding.working.model_copy(
        update={"notes": (*finding.working.notes, *notes), "columns": tuple(grids)}
    )


def _point_moved(dividend: Fraction, divisor: Fraction) -> str:
    """`8.64÷2.7＝86.4÷27`; empty where the divisor is whole."""
    scale = 10 ** (decimal_places(divisor) or 0)
    sides = [f"{write_exact(dividend * each)}÷{write_exact(divisor * each)}" for each in (1, scale)]
    return "＝".join(sides) if scale > 1 else ""


def _quotient_places(step: Operation, finding: Finding) -> int | None:
    """One more than is kept, where the quotient is rounded. None where it runs on."""
    answer, exact = finding.answers[0], decimal_places(step.value)
    if len(finding.answers) > 1:
        return 0
    if answer.number != step.value:
        is_a_count = (
            answer.unit and answer.number and answer.number.denominator == step.back.value.denominator == 1
        )
        if is_a_count and step.front.value.denominator == 1 and "≈" not in "".join(finding.working.steps):
            return 0
        kept = len((answer.written or answer.plain).partition(".")[2])
        return min(kept + 1, exact or kept + 1)
    return exact if exact is not None and exact <= _MOST_PLACES else None


def _grid(operator: str, front: Fraction, back: Fraction, places: int = 0) -> ColumnSum:
    if operator == "/":
        scale = 10 ** (decimal_places(back) or 0)
        return columns.division(front * scale, int(back * scale), places)
    return {"+": columns.addition, "-": columns.subtraction, "*": columns.multiplication}[operator](
        front, back
    )


def _checks(term: Operation, results: list[Fraction]) -> list[ColumnSum]:
    back, result = term.back.value, results[0]
    if len(results) > 1:
        product = columns.multiplication(result, back)
        return [product, columns.addition(result * back, results[1])] if results[1] else [product]
    if result != term.value or not back or term.operator not in INVERSE:
        return []
    return [_grid(INVERSE[term.operator], result, back, decimal_places(term.front.value) or 0)]
