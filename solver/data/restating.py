"""A data set's equation, restated over the numbers that the reader puts in the pool.

The equation was written for the numbers as stated. The reader may have converted 6 升 to 6000 毫升 or joined
1时25分 into 85 分, and the answer may be the equation's value rounded.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from solver.arithmetic.canonical import bind, gather_powers
from solver.arithmetic.expression import Expression, Number, Operation, Operator, is_defined, leaves
from solver.arithmetic.numbers import decimal_places, round_half_up
from solver.data.rows import TOLERANCE
from solver.reading.problem import Problem, QuantityKind

CONVERSION_FACTORS = tuple(map(Fraction, (10, 60, 100, 1000, 3600, 10_000, 100_000, 1_000_000)))
_SPELT_AS_SUMS = ("compound", "dozen", "discount", "tenths")
_OPTIONS_KEPT = 24
_HALF, _TWO = Fraction(1, 2), Fraction(2)


class _Option(NamedTuple):
    cost: float
    """About one for each constant: the fewer numbers come from outside the text, the better."""
    expression: Expression


def restate(
    equation: Expression,
    answer: Fraction,
    problem: Problem,
    kinds: Collection[QuantityKind],
    constants: Sequence[Number],
) -> Expression | None:
    """An expression over the pool that follows `equation` and reaches `answer`, or None."""
    pool = _Pool(problem, kinds, constants)
    options = [
        ending
        for option in pool.options(bind(equation, pool.stated))
        for ending in pool.endings(option, answer)
        if any(leaf.quantity is not None for leaf in leaves(ending.expression))
        and reaches(ending.expression.value, answer, problem.text)
    ]
    if not options:
        return None
    best = min(options, key=_cost).expression
    # Where the text states a number twice, 5×5 multiplies two things.
    is_stated_once = len({number.value for number in pool.numbers}) == len(pool.numbers)
    return gather_powers(best) if is_stated_once else best


def reaches(value: Fraction, answer: Fraction, text: str) -> bool:
    """Whether `value` is the answer, before any rounding to a precision that the text asks for."""
    if abs(value - answer) < TOLERANCE:
        return True
    places = decimal_places(answer)
    is_rounded = any(cue in text for cue in ("保留", "精确到", "四舍五入", "四捨五入", "概數"))
    return is_rounded and places is not None and answer != 0 and round_half_up(value, places) == answer


def _cost(option: _Option) -> float:
    """Using another of the text's numbers counts for an option, and using one again counts against it."""
    used = [leaf.quantity for leaf in leaves(option.expression) if leaf.quantity is not None]
    return option.cost + 0.4 * (len(used) - 2 * len(set(used)))


class _Pool:
    def __init__(
        self, problem: Problem, kinds: Collection[QuantityKind], constants: Sequence[Number]
    ) -> None:
        self.numbers = problem.numbers(kinds)
        self.quantities = [quantity for quantity in problem.quantities if quantity.kind in kinds]
        self.constants = {constant.value: constant for constant in constants}
        self.stated = [Number(quantity.value, quantity.written) for quantity in self.quantities]
        self.is_converted = any(q.conversion or q.kind == "compound" for q in self.quantities)
        self.has_half = any(q.kind == "half" and not q.unit for q in self.quantities)

    def options(self, node: Expression) -> list[_Option]:
        found = list(self._leaf(node) if isinstance(node, Number) else self._operation(node))
        cheapest = {option.expression.value: option for option in sorted(found, key=_cost)[::-1]}
        return sorted(cheapest.values(), key=_cost)[:_OPTIONS_KEPT]

    def endings(self, option: _Option, answer: Fraction) -> Iterator[_Option]:
        """The option as it stands, converted to the asked unit, or with its last division rounded."""
        yield option
        tree = option.expression
        if self.is_converted:
            for factor in filter(None, map(self.constants.get, CONVERSION_FACTORS)):
                yield from (_Option(option.cost + 1.5, Operation(sign, tree, factor)) for sign in ("*", "/"))
        if (
            isinstance(tree, Operation)
            and tree.operator == "/"
            and answer.denominator == 1
            and tree.value > 0
        ):
            for rounded in ("floor", "ceil"):
                yield _Option(option.cost + 0.5, Operation(rounded, tree.front, tree.back))

    def _leaf(self, leaf: Number) -> Iterator[_Option]:
        for number, quantity in zip(self.numbers, self.quantities, strict=True):
            if leaf.value in (number.value, quantity.value):
                yield _Option(0, number)
            elif leaf.value and number.value / leaf.value in (10**4, 10**8) and quantity.kind == "digits":
                yield _Option(0.2, number)  # 3万, whose 万 the reader took into the value
        if constant := self.constants.get(leaf.value):
            yield _Option(1, constant)
        elif leaf.value.denominator > 1:
            top, bottom = (self.constants.get(Fraction(part)) for part in leaf.value.as_integer_ratio())
            if top and bottom:
                yield _Option(2.5, Operation("/", top, bottom))

    def _operation(self, node: Operation) -> Iterator[_Option]:
        for number, quantity in zip(self.numbers, self.quantities, strict=True):
            is_worked_out = quantity.kind in _SPELT_AS_SUMS or quantity.conversion or "/" in quantity.written
            if is_worked_out and node.value in (number.value, quantity.value) and self._is_spelling(node):
                yield _Option(0.1, number)
        fronts, backs = self.options(node.front), self.options(node.back)
        if node.operator == "^":
            backs = [_Option(0, constant) for constant in filter(None, [self.constants.get(node.back.value)])]
        for front, back in product(fronts, backs):
            if joined := self._join(node.operator, front.expression, back.expression):
                yield _Option(front.cost + back.cost, joined)
        # The reader's conversion stands in for the equation's own, and ×100% does nothing.
        for kept, factor, signs in ((fronts, node.back, "*/"), (backs, node.front, "*")):
            if node.operator in signs and isinstance(factor, Number):
                converts = self.is_converted and factor.value in CONVERSION_FACTORS
                if converts or (factor.value == 1 and all(n.value != 1 for n in self.numbers)):
                    yield from (_Option(option.cost + 0.3, option.expression) for option in kept)

    def _is_spelling(self, node: Operation) -> bool:
        """Whether the subtree only spells one quantity, as 1×60＋25 does, and computes with no other."""
        stated = {number.value for number in self.stated} - {*CONVERSION_FACTORS, 1}
        return len({leaf.value for leaf in leaves(node)} & stated) <= self.is_converted

    def _join(self, operator: Operator, front: Expression, back: Expression) -> Operation | None:
        if operator == "*" and self._divisor_for(front):
            front, back = back, front
        # A pupil halves with ÷2, and converts with ÷1000 and not ×1/1000.
        if operator in ("*", "/") and (divisor := self._divisor_for(back)):
            return Operation("/" if operator == "*" else "*", front, divisor)
        return Operation(operator, front, back) if is_defined(operator, front.value, back.value) else None

    def _divisor_for(self, factor: Expression) -> Number | None:
        if isinstance(factor, Number):
            return self.constants.get(_TWO) if factor.value == _HALF and self.has_half else None
        is_unit_fraction = factor.operator == "/" and factor.front.value == 1
        if is_unit_fraction and all(leaf.quantity is None for leaf in leaves(factor)):
            return self.constants.get(factor.back.value)
        return None
