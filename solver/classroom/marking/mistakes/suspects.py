"""Every wrong answer that one small change to the right working gives."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from solver.classroom.marking.mistakes.slips import slips, transposed
from solver.core.changes import Change, drop_operand, put_number, put_operator, single_changes, swap
from solver.core.expression import (
    FOUR_OPERATORS,
    INVERSE,
    ONE,
    PRECEDENCE,
    WHOLE_DIVISIONS,
    Expression,
    Number,
    Operation,
    amounts,
    leaves,
    operations,
)
from solver.core.messages import SuanshuError
from solver.core.numbers import round_half_up, write_exact
from solver.core.parser import parse
from solver.core.printer import write_plain, write_school
from solver.core.problem import QUANTITY_KINDS
from solver.core.solution import Solution, Step
from solver.language.script import fold

WEIGHTS = {
    **dict.fromkeys(("rounded_down", "rounded_up", "not_rounded", "misrounded"), 12),
    **dict.fromkeys(("stopped_early", "not_converted", "wrong_rate", "left_to_right", "wrong_order"), 6),
    **dict.fromkeys(("power", "fraction_terms", "alignment", "partial_product", "quotient_zero"), 5),
    **dict.fromkeys(("wrong_operator", "reversed", "irrelevant_number", "gave_remainder"), 4),
    **dict.fromkeys(("skipped_step", "carry", "borrow"), 2.5),
    **dict.fromkeys(("point", "times_table", "miscopied", "wrong_number"), 1),
}
"""How readily a pupil makes any one mistake of each kind, beside the others. They are judged, not fitted."""
SLIPS = ("carry", "borrow", "times_table", "alignment", "partial_product", "quotient_zero", "miscopied")
_RATES = (10, 100, 1000, 10_000, 60)
_MOST_LEAVES = 16
_LIKE_OPERATORS = ({"+", "*"}, {"-", "/"})


class Suspect(NamedTuple):
    kind: str
    value: Fraction
    """Before the answer's own rounding."""
    tree: Expression | None = None
    """What she would have written."""
    step: Expression | None = None
    """The part to show, where that is not all of `tree`."""
    share: float = 1
    """Of its kind's weight, for a change that is far-fetched."""

    @property
    def working(self) -> str:
        shown = self.step or self.tree
        return write_school(shown) if isinstance(shown, Operation) else ""


def suspects(tree: Expression, solution: Solution) -> Iterator[Suspect]:
    """`tree` gives one of the solution's answers. A last whole division is taken as the plain one."""
    if isinstance(tree, Operation) and tree.operator in ("floor", "ceil"):
        tree = Operation("/", tree.front, tree.back)
    for places in (-2, -1, 1, 2):
        yield Suspect("point", tree.value * Fraction(10) ** places, share=1 / abs(places))
    yield from (Suspect("miscopied", value) for value in transposed(tree.value))
    if len(leaves(tree)) <= _MOST_LEAVES:
        others = list(_regrouped(tree))
        yield from _of_steps([tree, *others])
        yield from _of_order(tree)
        yield from (*_of_operators(tree), *_of_arithmetic(tree))
        for other in others:
            for each in (*_of_operators(other), *_of_arithmetic(other)):
                yield each._replace(share=each.share / 2)
        yield from _of_numbers(tree, solution)
        yield from _of_units(tree, solution.steps)


def roundings(step: Step) -> Iterator[Suspect]:
    """`step` is how the key rounds."""
    exact, unit = Fraction(step.front), Fraction(step.back or 1)
    yield Suspect("rounded_down", floor(exact / unit) * unit)
    yield Suspect("rounded_up", ceil(exact / unit) * unit)
    yield Suspect("not_rounded", exact)
    for other in (unit * 10, unit / 10) if step.operator == "half_up" else ():
        yield Suspect("misrounded", round_half_up(exact / other) * other, share=0.2)


def _changed(kind: str, tree: Expression, change: Change, share: float = 1) -> Iterator[Suspect]:
    for changed, _, _ in single_changes(tree, change):
        with suppress(ZeroDivisionError):
            yield Suspect(kind, changed.value, changed, share=share)


def _of_steps(trees: Sequence[Expression]) -> Iterator[Suspect]:
    """The trees are one working in its usual arrangements."""
    earlier = {step.value: step for tree in reversed(trees) for step in operations(tree)[:-1]}
    yield from (Suspect("stopped_early", value, step) for value, step in earlier.items())
    for each in (each for tree in trees for each in _changed("skipped_step", tree, drop_operand)):
        if isinstance(each.tree, Operation) and each.value not in earlier:
            yield each


def _of_operators(tree: Expression) -> Iterator[Suspect]:
    yield from _changed("reversed", tree, lambda node: () if _is_power(node) else swap(node))
    for changed, old, new in single_changes(tree, partial(put_operator, FOUR_OPERATORS)):
        if isinstance(old, Operation) and isinstance(new, Operation) and old.operator != "^":
            meant = "/" if old.operator in WHOLE_DIVISIONS else old.operator
            is_alike = {meant, new.operator} in _LIKE_OPERATORS
            share = 1 if INVERSE.get(meant) == new.operator else 0.6 if is_alike else 0.25
            with suppress(ZeroDivisionError):
                # The larger number comes first, whatever the operator.
                if new.operator != meant and (new.front is old.front or new.front.value > new.back.value):
                    yield Suspect("wrong_operator", changed.value, changed, share=share)


def _is_power(node: Expression) -> bool:
    return isinstance(node, Operation) and node.operator == "^"


def _regrouped(tree: Expression) -> Iterator[Expression]:
    """The other usual way: 100－(36＋24) for 100－36－24, and 80－80×25% for 80×(1－25%)."""
    match tree:
        case Operation("-" | "/" as sign, Operation(inner, first, second), third) if inner == sign:
            yield Operation(sign, first, Operation(INVERSE[sign], second, third))
        case Operation("-" | "/" as sign, first, Operation(inner, second, third)) if inner == INVERSE[sign]:
            yield Operation(sign, Operation(sign, first, second), third)
        case Operation("*", whole, Operation("+" | "-" as sign, one, part)) if one == ONE:
            yield Operation(sign, whole, Operation("*", whole, part))
        case Operation("+" | "-" as sign, whole, Operation("*", same, part)) if same == whole:
            yield Operation("*", whole, Operation(sign, ONE, part))


def _of_order(tree: Expression) -> Iterator[Suspect]:
    """The same numbers and signs in the same line, taken in another order."""

    def sooner(node: Expression) -> Iterator[Expression]:
        if isinstance(node, Operation) and isinstance(node.back, Operation) and _are_signs(node, node.back):
            yield Operation(
                node.back.operator, Operation(node.operator, node.front, node.back.front), node.back.back
            )

    def later(node: Expression) -> Iterator[Expression]:
        if isinstance(node, Operation) and isinstance(node.front, Operation) and _are_signs(node, node.front):
            yield Operation(
                node.front.operator, node.front.front, Operation(node.operator, node.front.back, node.back)
            )

    for changed, old, new in single_changes(tree, sooner):
        if isinstance(old, Operation) and isinstance(new, Operation):
            kind = "left_to_right" if PRECEDENCE[new.operator] > PRECEDENCE[old.operator] else "wrong_order"
            with suppress(ZeroDivisionError):
                yield Suspect(kind, changed.value, changed)
    yield from _changed("wrong_order", tree, later, share=0.5)
    if all(step.operator in FOUR_OPERATORS for step in operations(tree)) and _has_whole_leaves(tree):
        with suppress(SuanshuError, ZeroDivisionError):
            bare = parse(re.sub("[()]", "", write_plain(tree)))
            yield Suspect("wrong_order", bare.value, bare)


def _are_signs(*steps: Operation) -> bool:
    return all(step.operator in FOUR_OPERATORS for step in steps)


def _has_whole_leaves(tree: Expression) -> bool:
    return all(re.fullmatch("[0-9.]+", write_exact(leaf.value)) for leaf in leaves(tree))


def _of_numbers(tree: Expression, solution: Solution) -> Iterator[Suspect]:
    used = set(amounts(tree))
    stated = (
        set(solution.problem.numbers(set(QUANTITY_KINDS) - {"incidental"})) if solution.problem else set()
    )
    if isinstance(tree, Number):
        return
    spare = stated - used
    yield from _changed("irrelevant_number", tree, partial(put_number, spare), share=0.7)
    for number, operator in product(spare, FOUR_OPERATORS):
        with suppress(ZeroDivisionError):
            longer = Operation(operator, tree, number)
            yield Suspect("irrelevant_number", longer.value, longer, share=0.7)
    if len(used) > 2:
        yield from _changed("wrong_number", tree, partial(put_number, stated & used))

    def miscopy(node: Expression) -> list[Number]:
        return (
            [Number(each) for each in transposed(node.value)]
            if node in stated and not _is_power(node)
            else []
        )

    yield from _changed("miscopied", tree, miscopy)


def _of_units(tree: Expression, steps: Sequence[Step]) -> Iterator[Suspect]:
    for step in steps:
        if step.kind == "elapsed" and step.operator == "-" and step.back and step.unit.startswith("分"):
            # An hour is taken for 100 minutes.
            end, start = (
                Fraction(each) // 60 * 100 + Fraction(each) % 60 for each in (step.front, step.back)
            )
            for value in (end - start, (end - start) // 100 * 60 + (end - start) % 100):
                yield Suspect("wrong_rate", tree.value - Fraction(step.result) + value)
        if step.kind != "conversion":
            continue
        after = Fraction(step.result)
        if tree.value != after:
            yield Suspect("stopped_early", after, share=0.5)
        for kind, value in _misconverted(step):
            for each in _changed(kind, tree, partial(_put_for, after, Number(value))):
                # 5米 less 80厘米 becomes 80－5, since 5－80 can't be done.
                yield each if each.value >= 0 else Suspect(kind, -each.value)


def _put_for(value: Fraction, number: Number, node: Expression) -> list[Number]:
    return [number] * (node.value == value)


def _misconverted(step: Step) -> set[tuple[str, Fraction]]:
    before, after = Fraction(step.front), Fraction(step.result)
    parts = [Fraction(each) for each in re.findall(r"[0-9]+(?:\.[0-9]+)?", fold(step.written or ""))]
    if len(parts) == 2 and "/" not in (step.written or "") and before:  # 3吨60千克
        totals = [parts[0] * rate + parts[1] for rate in _RATES]
        wrong = {("wrong_rate", total * after / before) for total in totals}
        if after != before:
            wrong = {("wrong_rate", parts[0] + parts[1] / rate) for rate in _RATES}
        return wrong | {("not_converted", parts[0] + parts[1])}
    wrong = {("wrong_rate", before * rate if after > before else before / rate) for rate in _RATES}
    return wrong | {("not_converted", before), ("wrong_rate", before * before / after if after else after)}


def _of_arithmetic(tree: Expression) -> Iterator[Suspect]:
    for step in operations(tree):
        wrong = slips(step)
        if (
            step is not tree
            and step.operator in "*/"
            and any(each.value.denominator > 1 for each in (step.front, step.back))
        ):
            wrong |= {("point", step.value * 10), ("point", step.value / 10)}
        for kind, value in wrong:
            for each in _changed(kind, tree, lambda node: [Number(value)] * (node is step)):  # noqa: B023
                yield each._replace(tree=None, step=step)
