"""The first step at which a decode leaves the gold tree, and what the model gave the gold choice there."""

from collections.abc import Sequence
from typing import Literal

from solver.core.expression import COMMUTATIVE, Expression, Number, Operation, operations
from solver.core.records import Record
from solver.models.trace import StepOperator, Trace, TraceStep
from solver.research.failures.equivalence import Algebra

Part = Literal["operator", "front", "back"]


class Divergence(Record):
    step: int
    """From 0, in the decode that gave the answer."""
    part: Part
    """The first of the step's three choices that differs."""
    taken: Operation | None
    wanted: Operation | None
    """The model's step and the gold one. None is `=`, which ends the equation."""
    taken_probability: float
    wanted_probability: float
    """Of that one choice. Equal numbers share it, and so do the two operands of ＋ or ×."""
    agreed: tuple[StepOperator, ...]
    """The operators of the steps before it."""

    @property
    def operators(self) -> tuple[StepOperator, StepOperator]:
        """The gold one, and the model's."""
        return self.wanted.operator if self.wanted else "=", self.taken.operator if self.taken else "="


def find_divergence(trace: Trace, gold: Expression, algebra: Algebra) -> Divergence | None:
    """None if the decode is equivalent to the gold tree.

    A step is sound if it goes into anything equivalent to a part of the gold tree. So independent steps may
    come in any order, ＋ and × may take their operands either way round, and a sum may be regrouped.
    """
    steps, entries, start = trace.candidates[trace.chosen].steps, trace.entries(), len(trace.pool)
    answer = entries[steps[-1].front]
    if algebra.equivalent(answer, gold):
        return None
    parts = operations(gold)
    sound = {
        id(step)
        for node in operations(answer)
        if any(algebra.equivalent(node, part) for part in parts)
        for step in operations(node)
    }
    # A step whose result the answer never uses does no harm.
    unsound = {id(node) for node in operations(answer)} - sound
    time = next((t for t, entry in enumerate(entries[start:]) if id(entry) in unsound), len(steps) - 1)
    fork = _Fork(trace, steps[time], entries[: start + time], algebra)
    wanted = max(fork.next_steps(gold), key=fork.likeness, default=None)
    part, taken_probability, wanted_probability = fork.first_difference(wanted, gold)
    taken = entries[start + time] if steps[time].operator != "=" else None
    return Divergence(
        step=time,
        part=part,
        taken=taken if isinstance(taken, Operation) else None,
        wanted=wanted,
        taken_probability=taken_probability,
        wanted_probability=min(1.0, wanted_probability),
        agreed=tuple(step.operator for step in steps[:time]),
    )


class _Fork:
    """One step of a decode, and the pool as it stood."""

    def __init__(self, trace: Trace, step: TraceStep, pool: Sequence[Expression], algebra: Algebra) -> None:
        self._step, self._pool, self._algebra = step, pool, algebra
        self._operator_odds = dict(zip(trace.operators, step.operator_probabilities, strict=True))

    def next_steps(self, node: Expression) -> list[Operation]:
        """The gold steps that are still to do, and whose operands are in the pool."""
        if isinstance(node, Number) or self._holders(node):
            return []
        return [*self.next_steps(node.front), *self.next_steps(node.back)] or [node]

    def likeness(self, node: Operation) -> tuple[int, float]:
        """Of several gold steps, the model was after the one most like its own."""
        step = self._step
        shared = len({step.front, step.back} & (self._holders(node.front) | self._holders(node.back)))
        return shared + (node.operator == step.operator), self._operator_odds.get(node.operator, 0.0)

    def first_difference(self, wanted: Operation | None, gold: Expression) -> tuple[Part, float, float]:
        step, operator = self._step, wanted.operator if wanted else "="
        if operator != step.operator:
            return "operator", self._operator_odds[step.operator], self._operator_odds.get(operator, 0.0)
        fronts = self._holders(wanted.front if wanted else gold)
        backs = self._holders(wanted.back) if wanted else set()
        firsts = fronts | backs if operator in COMMUTATIVE else fronts
        if step.front not in firsts or step.back is None or step.back_probabilities is None:
            odds = step.front_probabilities
            return "front", odds[step.front], sum(odds[position] for position in firsts)
        odds, seconds = step.back_probabilities, backs if step.front in fronts else fronts
        return "back", odds[step.back], sum(odds[position] for position in seconds)

    def _holders(self, node: Expression) -> set[int]:
        """The positions in the pool that stand for it."""
        if isinstance(node, Number):
            return {position for position, entry in enumerate(self._pool) if entry == node}
        # The constant 30 stands for 360÷12 only where the model took it.
        return {
            position
            for position, entry in enumerate(self._pool)
            if isinstance(entry, Operation) or position in (self._step.front, self._step.back)
            if self._algebra.equivalent(entry, node)
        }
