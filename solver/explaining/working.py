"""The working: as lines that a teacher would write, and as steps that a program can read."""

from collections.abc import Iterator
from fractions import Fraction

from solver.arithmetic.expression import PRECEDENCE, Expression, Number, Operation, leaves, operations
from solver.arithmetic.numbers import write_exact
from solver.arithmetic.printer import SCHOOL_SIGNS, spell, write_school
from solver.explaining.comparison import find_verdict
from solver.explaining.constants import write_notes
from solver.explaining.finishing import is_division, split_division
from solver.explaining.notation import Notation
from solver.explaining.outcome import Division, Outcome
from solver.explaining.solution import Layout, Step, Working

_REMAINDER_SIGNS: dict[Layout, str] = {"mainland": "……", "taiwan": "…"}
_METHODS = {
    "up": "explaining.method_up",
    "down": "explaining.method_down",
    "half_up": "explaining.method_half_up",
}


def write_working(outcome: Outcome, layout: Layout) -> Working:
    """All but the answer sentence, which may speak for several outcomes."""
    writer = _Writer(outcome, layout)
    steps = tuple(writer.steps())
    return Working(
        notes=tuple(note for note in write_notes(outcome) if note not in steps),
        steps=steps,
        combined=tuple(writer.combined()),
    )


def list_steps(outcome: Outcome) -> tuple[Step, ...]:
    steps = [
        Step(
            kind="conversion",
            front=write_exact(before),
            result=write_exact(leaf.value),
            unit=unit,
            written=stated,
        )
        for leaf, before, stated, unit in _converted_leaves(outcome)
    ]
    for node in _distinct_operations(outcome.expression):
        front, back = write_exact(node.front.value), write_exact(node.back.value)
        result, unit = write_exact(node.value), _unit(outcome, node)
        step = Step(
            kind="operation", operator=node.operator, front=front, back=back, result=result, unit=unit
        )
        steps.append(
            _as_remainder(step, outcome.division) if outcome.division and node is outcome.expression else step
        )
    if change := outcome.unit_change:
        front, result = write_exact(change.before.value), write_exact(change.after.value)
        written = front + change.before.unit
        steps.append(
            Step(kind="conversion", front=front, result=result, unit=change.after.unit, written=written)
        )
    if rounding := outcome.rounding:
        steps.append(
            Step(
                kind="rounding",
                operator=rounding.direction,
                front=write_exact(rounding.before),
                back=write_exact(Fraction(10) ** -rounding.places),
                result=write_exact(rounding.after),
                unit=outcome.answers[0].unit,
            )
        )
    return tuple(steps)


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


def _distinct_operations(expression: Expression) -> list[Operation]:
    """A result that is used twice is worked out once."""
    return list(dict.fromkeys(operations(expression)))


def _converted_leaves(outcome: Outcome) -> Iterator[tuple[Number, Fraction, str, str]]:
    """Each leaf that isn't in the unit it was stated in: its stated value and words, and its unit now."""
    story = outcome.story
    stated = {leaf.quantity: leaf for leaf in leaves(outcome.expression) if leaf.quantity is not None}
    for index, leaf in sorted(stated.items()):
        quantity = story.quantity_of(leaf)
        if quantity is None or leaf.value != quantity.working_value:
            continue
        if quantity.kind == "compound" or (quantity.conversion and quantity.working_value != quantity.value):
            yield leaf, quantity.value, story.quote_quantity(index), quantity.working_unit


def _unit(outcome: Outcome, node: Expression) -> str:
    if node is outcome.expression:
        return outcome.unit
    dimensions = outcome.dimensions
    # Where the analysis goes wrong anywhere, none of its units is to be trusted.
    is_doubtful = dimensions.contradicts_question(outcome.expression) or dimensions.clashes
    unit = dimensions.unit_of(node)
    return unit.written if unit and not is_doubtful and not _counts_gaps(outcome, node) else ""


def _counts_gaps(outcome: Outcome, node: Expression) -> bool:
    """5段 less 1 is 4 cuts, not 4段."""
    if not isinstance(node, Operation) or node.operator not in "+-" or node.back.value != 1:
        return False
    is_constant = isinstance(node.back, Number) and node.back.quantity is None
    return is_constant and outcome.story.has("[锯剪截切隔楼敲]|相邻|之间|间距")


def _spell(number: Number) -> str:
    return write_exact(number.value) if number.written == "π" else spell(number)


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
        in_whole_numbers = root.front.value.denominator == root.back.value.denominator == 1
        return split_division(outcome) if in_whole_numbers else None

    def _label(self, unit: str) -> str:
        return f"（{unit}）" if unit and self._layout == "mainland" else ""

    def steps(self) -> Iterator[str]:
        outcome = self._outcome
        for leaf, _, stated, unit in _converted_leaves(outcome):
            yield f"{stated}＝{spell(leaf)}{unit}"
        for node in _distinct_operations(outcome.expression):
            front, back = (self._operand(child) for child in (node.front, node.back))
            yield f"{front}{SCHOOL_SIGNS[node.operator]}{back}＝{self._result(node)}"
        if change := outcome.unit_change:
            after = (
                self._notation.unrounded() if outcome.rounding else self._notation.number(change.after.value)
            )
            yield f"{self._notation.step(outcome.expression)}{change.before.unit}＝{after}{change.after.unit}"
        if outcome.rounding and outcome.rounding.before != outcome.rounding.after:
            yield self._rounding()
        if verdict := find_verdict(outcome):
            yield verdict.line

    def _operand(self, node: Expression) -> str:
        written = _spell(node) if isinstance(node, Number) else self._notation.step(node)
        return f"({written})" if node.value < 0 else written

    def _result(self, node: Expression) -> str:
        outcome = self._outcome
        if node is outcome.expression and self._division:
            quotient, remainder, _ = self._division
            parts = [write_exact(part.value) + self._label(part.unit) for part in (quotient, remainder)]
            return _REMAINDER_SIGNS[self._layout].join(parts)
        written = self._notation.step(node)
        if (
            node is outcome.expression
            and self._notation.is_percentage
            and (about := self._notation.approximation())
        ):
            written += f"≈{about}"
        return written + self._label(_unit(outcome, node))

    def _rounding(self) -> str:
        outcome, rounding = self._outcome, self._outcome.rounding
        assert rounding is not None
        result = self._notation.number(rounding.after) + self._label(outcome.answers[0].unit)
        if self._division and rounding.direction == "up":
            return f"{write_exact(self._division.quotient.value)}＋1＝{result}"
        if self._division:
            return outcome.story.say("explaining.drop_remainder", result=result)
        return f"{self._notation.unrounded()}≈{result}（{outcome.story.say(_METHODS[rounding.direction])}）"

    def combined(self) -> Iterator[str]:
        """The whole expression, then one line for each round of operations that can be done together."""
        outcome, root = self._outcome, self._outcome.expression
        if len(operations(root)) < 2:
            return
        done: set[int] = set()
        yield write_school(root, _spell)
        while (ready := _next_round(root, done))[0] is not root:
            done.update(map(id, ready))
            yield "＝" + write_school(self._reduce(root, done), _spell)
        yield "＝" + self._result(root)
        if (
            outcome.rounding
            and outcome.rounding.before != outcome.value
            and not (self._division or outcome.unit_change)
        ):
            yield f"≈{self._notation.number(outcome.value)}{self._label(outcome.unit)}"

    def _reduce(self, node: Expression, done: set[int]) -> Expression:
        if isinstance(node, Number):
            return node
        if id(node) in done:
            return Number(node.value, self._notation.step(node))
        return Operation(node.operator, self._reduce(node.front, done), self._reduce(node.back, done))


def _next_round(root: Expression, done: set[int]) -> list[Operation]:
    """The innermost brackets first, and within them × and ÷ before ＋ and －."""
    ranked: list[tuple[tuple[int, int], Operation]] = []

    def visit(node: Operation, depth: int) -> None:
        waiting = False
        for child, is_back in ((node.front, False), (node.back, True)):
            if isinstance(child, Operation) and id(child) not in done:
                waiting = True
                visit(child, depth + (PRECEDENCE[child.operator] < PRECEDENCE[node.operator] + is_back))
        if not waiting:
            ranked.append(((depth, PRECEDENCE[node.operator]), node))

    assert isinstance(root, Operation)
    visit(root, 0)
    first = max(rank for rank, _ in ranked)
    return [node for rank, node in ranked if rank == first]
