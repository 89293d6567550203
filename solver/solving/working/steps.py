"""The working as steps that a program can read."""

from collections.abc import Iterator
from fractions import Fraction

from solver.core.expression import Operation
from solver.core.numbers import write_exact
from solver.core.solution import Step
from solver.solving.outcomes.outcome import Division, Outcome, Rounding
from solver.solving.outcomes.rounding import DIRECTIONS
from solver.solving.working.elapsed import find_elapsed
from solver.solving.working.stages import converted_leaves, distinct_steps, split_inner_division, unit_shown


def list_steps(outcome: Outcome) -> tuple[Step, ...]:
    steps = [
        Step(
            kind="conversion",
            front=write_exact(before),
            result=write_exact(leaf.value),
            unit=unit,
            written=stated,
        )
        for leaf, before, stated, unit in converted_leaves(outcome)
    ]
    for node in distinct_steps(outcome):
        steps += _steps_for(outcome, node)
    if change := outcome.unit_change:
        front, result = write_exact(change.before.value), write_exact(change.after.value)
        written = front + change.before.unit
        steps.append(
            Step(kind="conversion", front=front, result=result, unit=change.after.unit, written=written)
        )
    if outcome.rounding:
        steps.append(_rounding(outcome.rounding, outcome.answers[0].unit))
    return tuple(steps)


def _steps_for(outcome: Outcome, node: Operation) -> Iterator[Step]:
    step = Step(
        kind="operation",
        operator=node.operator,
        front=write_exact(node.front.value),
        back=write_exact(node.back.value),
        result=write_exact(node.value),
        unit=unit_shown(outcome, node),
    )
    if outcome.division and node is outcome.expression:
        yield _as_remainder(step, outcome.division)
    elif node.operator == "mod":
        yield _as_remainder(step, split_inner_division(outcome, node))
    elif direction := DIRECTIONS.get(node.operator):
        quotient = node.front.value / node.back.value
        yield step.model_copy(update={"operator": "/", "result": write_exact(quotient)})
        yield _rounding(Rounding(direction, 0, quotient, node.value), step.unit)
    elif elapsed := find_elapsed(outcome, node):
        yield step.model_copy(update={"kind": "elapsed", "written": elapsed.equation})
    elif converted := outcome.dimensions.converted_by(node):
        amount, before, after = converted
        factor = node.back if amount is node.front else node.front
        front, back = write_exact(amount.value), write_exact(factor.value)
        changes = {"front": front, "back": back, "written": front + before.written, "unit": after.written}
        yield step.model_copy(update={"kind": "conversion", **changes})
    else:
        yield step


def _rounding(rounding: Rounding, unit: str) -> Step:
    return Step(
        kind="rounding",
        operator=rounding.direction,
        front=write_exact(rounding.before),
        back=write_exact(Fraction(10) ** -rounding.places),
        result=write_exact(rounding.after),
        unit=unit,
    )


def _as_remainder(step: Step, division: Division) -> Step:
    answer = division.remainder if division.remainder_only else division.quotient
    return Step(
        kind="remainder",
        operator="%" if division.remainder_only else "/",
        front=step.front,
        back=step.back,
        result=write_exact(answer.value),
        unit=answer.unit,
        remainder=write_exact(division.remainder.value),
    )
