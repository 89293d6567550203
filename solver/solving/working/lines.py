"""The working, as lines that a teacher would write."""

from collections.abc import Container, Iterator

from solver.core.canonical import multiply_out_powers
from solver.core.expression import (
    PRECEDENCE,
    WHOLE_DIVISIONS,
    Expression,
    Number,
    Operation,
    Operator,
    chained,
    map_operands,
)
from solver.core.numbers import write_exact
from solver.core.printer import spell, write_school
from solver.core.solution import Layout, Working
from solver.solving.outcomes.comparison import find_verdict
from solver.solving.outcomes.finishing import is_division, split_division
from solver.solving.outcomes.outcome import Division, Outcome
from solver.solving.outcomes.rounding import DIRECTIONS
from solver.solving.story.precision import Direction
from solver.solving.working.constants import spell_in_working, write_notes
from solver.solving.working.elapsed import find_elapsed
from solver.solving.working.notation import Notation, write_unrounded
from solver.solving.working.stages import converted_leaves, distinct_steps, split_inner_division, unit_shown

_ENCLOSED = max(PRECEDENCE.values()) + 1


def next_round(root: Operation, done: Container[int]) -> list[Operation]:
    """The innermost brackets first, and within them powers, then × and ÷, then ＋ and －.

    `done` holds the ids of the steps already worked.
    """
    ranked: list[tuple[tuple[int, int], Operation]] = []

    def visit(node: Operation, depth: int) -> None:
        waiting = [
            (child, is_back)
            for child, is_back in ((node.front, False), (node.back, True))
            if isinstance(child, Operation) and id(child) not in done
        ]
        precedence = PRECEDENCE.get(node.operator, _ENCLOSED)
        for child, is_back in waiting:
            inner = PRECEDENCE.get(child.operator)
            visit(child, depth + (inner is None or inner < precedence + is_back))
        if not waiting:
            ranked.append(((depth, precedence), node))

    visit(root, 0)
    first = max(rank for rank, _ in ranked)
    return [node for rank, node in ranked if rank == first]


_REMAINDER_SIGNS: dict[Layout, str] = {"mainland": "……", "taiwan": "…"}
_METHODS = {
    "up": "explaining.method_up",
    "down": "explaining.method_down",
    "half_up": "explaining.method_half_up",
}
_COMMON = {"gcd": "explaining.greatest_divisor", "lcm": "explaining.least_multiple"}


def write_working(outcome: Outcome, layout: Layout) -> Working:
    """All but the answer sentence, which may speak for several outcomes."""
    writer = _Writer(outcome, layout)
    steps = tuple(dict.fromkeys(writer.steps()))
    return Working(
        notes=tuple(note for note in write_notes(outcome) if note not in steps),
        steps=steps,
        combined=tuple(writer.combined()),
    )


def first_lines(outcome: Outcome, layout: Layout) -> dict[Operation, str]:
    """The line of the working at which each step starts."""
    return {node: lines[0] for node, lines in _Writer(outcome, layout).lines_by_step()}


class _Writer:
    def __init__(self, outcome: Outcome, layout: Layout) -> None:
        self._outcome = outcome
        self._layout = layout
        self._notation = Notation(outcome)
        self._division = outcome.division or self._division_before_rounding()

    def _division_before_rounding(self) -> Division | None:
        """Pupils meet whole things through remainders: 38÷6＝6……2, so one more boat."""
        outcome, root = self._outcome, self._outcome.expression
        rounding = outcome.rounding
        if not rounding or rounding.direction == "half_up" or rounding.places or outcome.unit_change:
            return None
        if not isinstance(root, Operation) or not is_division(root):
            return None
        return split_division(outcome) if _is_in_whole_numbers(root) else None

    def _label(self, unit: str) -> str:
        return f"（{unit}）" if unit and self._layout == "mainland" else ""

    def steps(self) -> Iterator[str]:
        outcome = self._outcome
        for leaf, _, stated, unit in converted_leaves(outcome):
            yield f"{stated}＝{spell(leaf)}{unit}"
        for _, lines in self.lines_by_step():
            yield from lines
        if change := outcome.unit_change:
            after = (
                self._notation.unrounded() if outcome.rounding else self._notation.number(change.after.value)
            )
            yield f"{self._notation.step(outcome.expression)}{change.before.unit}＝{after}{change.after.unit}"
        if (rounding := outcome.rounding) and rounding.before != rounding.after:
            result = self._notation.number(rounding.after) + self._label(outcome.answers[0].unit)
            yield self._rounding(rounding.direction, self._division, self._notation.unrounded(), result)
        if verdict := find_verdict(outcome):
            yield verdict.line

    def lines_by_step(self) -> Iterator[tuple[Operation, list[str]]]:
        continued = {id(step.front) for step in self._outcome.steps if _continues_a_list(step)}
        for node in distinct_steps(self._outcome):
            if id(node) not in continued:
                yield node, list(self._lines(node))

    def _lines(self, node: Operation) -> Iterator[str]:
        story = self._outcome.story
        is_split = node is self._outcome.expression and self._division is not None
        if node.operator in WHOLE_DIVISIONS:
            yield from self._inner_division(node)
        elif node.operator in _COMMON:
            *others, last = (self._notation.step(number) for number in chained(node))
            name = story.say(_COMMON[node.operator], others="、".join(others), last=last)
            yield f"{name}：{self._operation(node)}＝{self._result(node)}"
        elif elapsed := find_elapsed(self._outcome, node):
            yield from filter(None, (*elapsed.readings, elapsed.equation, elapsed.conversion))
        elif not is_split and (converted := self._outcome.dimensions.converted_by(node)):
            amount, before, after = converted
            yield f"{self._notation.step(amount)}{before.written}＝{self._notation.step(node)}{after.written}"
        else:
            yield f"{self._operation(node)}＝{self._result(node)}"

    def _inner_division(self, node: Operation) -> Iterator[str]:
        shown = self._operation(Operation("/", node.front, node.back))
        direction, division = DIRECTIONS.get(node.operator), None
        unrounded = write_unrounded(node.front.value / node.back.value, 0)
        if direction is None or _is_in_whole_numbers(node):
            division = split_inner_division(self._outcome, node)
        yield f"{shown}＝{self._with_remainder(division) if division else unrounded}"
        if direction:
            yield self._rounding(direction, division, unrounded, self._result(node))

    def _operation(self, node: Operation) -> str:
        """One step, over the results of those before it."""
        return self._write(self._over_results(node))

    def _over_results(self, node: Operation) -> Operation:
        if isinstance(node.front, Operation) and _continues_a_list(node):
            return Operation(node.operator, self._over_results(node.front), self._worked(node.back))
        return map_operands(node, self._worked)

    def _worked(self, node: Expression) -> Number:
        return node if isinstance(node, Number) else Number(node.value, self._notation.step(node))

    def _write(self, expression: Expression) -> str:
        # Taiwan's primary schools write a square as a product, unless the sum itself is set with a power.
        if self._layout == "taiwan" and self._outcome.story.problem.quantities:
            expression = multiply_out_powers(expression)
        return write_school(expression, spell_in_working, in_words=self._in_words)

    def _in_words(self, operator: Operator, division: str) -> str:
        story = self._outcome.story
        if direction := DIRECTIONS.get(operator):
            return f"{division}，{story.say(_METHODS[direction])}"
        return story.say("explaining.remainder_of", division=division)

    def _with_remainder(self, division: Division) -> str:
        parts = (division.quotient, division.remainder)
        return _REMAINDER_SIGNS[self._layout].join(write_exact(p.value) + self._label(p.unit) for p in parts)

    def _result(self, node: Expression) -> str:
        is_last = node is self._outcome.expression
        if is_last and self._division:
            return self._with_remainder(self._division)
        written = self._notation.step(node)
        if is_last and self._notation.is_percentage and (about := self._notation.approximation()):
            written += f"≈{about}"
        return written + self._label(unit_shown(self._outcome, node))

    def _rounding(self, direction: Direction, division: Division | None, unrounded: str, result: str) -> str:
        story = self._outcome.story
        if division and direction == "up":
            return f"{write_exact(division.quotient.value)}＋1＝{result}"
        if division:
            return story.say("explaining.drop_remainder", result=result)
        return f"{unrounded}≈{result}（{story.say(_METHODS[direction])}）"

    def combined(self) -> Iterator[str]:
        """The whole expression, then one line for each round of operations that can be done together."""
        outcome, root = self._outcome, self._outcome.expression
        # An elapsed time enters as its result: 11时20分 has no place among plain numbers.
        done = {id(step) for step in outcome.steps if find_elapsed(outcome, step)}
        left = [step for step in outcome.steps if id(step) not in done and not _continues_a_list(step)]
        if len(left) < 2 or not isinstance(root, Operation):
            return
        yield self._write(self._reduce(root, done))
        while (ready := next_round(root, done))[0] is not root:
            done.update(map(id, ready))
            yield "＝" + self._write(self._reduce(root, done))
        yield "＝" + self._result(root)
        rounding = outcome.rounding
        if rounding and rounding.before != outcome.value and not (self._division or outcome.unit_change):
            yield f"≈{self._notation.number(outcome.value)}{self._label(outcome.unit)}"

    def _reduce(self, node: Expression, done: set[int]) -> Expression:
        if isinstance(node, Number) or id(node) in done:
            return self._worked(node)
        return map_operands(node, lambda child: self._reduce(child, done))


def _is_in_whole_numbers(step: Operation) -> bool:
    return step.front.value.denominator == step.back.value.denominator == 1


def _continues_a_list(step: Operation) -> bool:
    """The common factor of three numbers is two steps of the tree, and one line."""
    return (
        step.operator in _COMMON
        and isinstance(step.front, Operation)
        and step.front.operator == step.operator
    )
