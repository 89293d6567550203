"""A data set's equation, restated over the numbers that the reader puts in the pool.

The equation was written for the numbers as stated. The reader may have converted 6 升 to 6000 毫升 or joined
1时25分 into 85 分, and the answer may be the equation's value rounded.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from typing import NamedTuple

from solver.core.canonical import bind, gather_powers
from solver.core.expression import (
    Expression,
    Number,
    Operation,
    Operator,
    is_constant,
    is_defined,
    leaves,
    operations,
)
from solver.core.numbers import PI
from solver.core.problem import Problem, QuantityKind
from solver.language.constants import implied_constants
from solver.research.data.grounding import allowed_operators, reaches
from solver.research.data.spellings import FACTORS, Spellings

_PLAIN_KINDS = ("digits", "fraction", "percent", "numeral")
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
    best = pool.as_it_stands(equation)
    if best is None or not reaches(best.value, answer, problem.text):
        best = _Rewriting(problem, kinds, constants).best(equation, answer)
    if best is None:
        return None
    # Where the text states a number twice, 5×5 multiplies two things.
    values, used = [number.value for number in pool.numbers], [leaf.value for leaf in leaves(best)]
    may_gather = len(set(used)) < len(used) and len(set(values)) == len(values)
    return gather_powers(best) if may_gather else best


class _Pool:
    def __init__(
        self, problem: Problem, kinds: Collection[QuantityKind], constants: Sequence[Number]
    ) -> None:
        self.problem, self.constants = problem, constants
        self.numbers = problem.numbers(kinds)
        self.quantities = [quantity for quantity in problem.quantities if quantity.kind in kinds]

    def constant(self, value: Fraction) -> Number | None:
        return next((constant for constant in self.constants if constant.value == value), None)

    def as_it_stands(self, equation: Expression) -> Expression | None:
        """The usual row: nothing was converted, and each step works on the text's own numbers."""

        def tie(node: Expression) -> Expression | None:
            if isinstance(node, Number):
                if node.quantity is not None:
                    return node
                return self.constant(node.value) if node.value in (1, 2, PI) else None
            front, back = tie(node.front), tie(node.back)
            if front is None or back is None or (is_constant(front) and is_constant(back)):
                return None
            if node.operator in ("*", "/") and 1 in (front.value, back.value):
                return None
            is_sound = is_defined(node.operator, front.value, back.value)
            return Operation(node.operator, front, back) if is_sound and node.operator != "^" else None

        if any(quantity.conversion or quantity.kind not in _PLAIN_KINDS for quantity in self.quantities):
            return None
        tree = tie(bind(equation, self.numbers))
        return None if tree is None or is_constant(tree) else tree


class _Rewriting(_Pool):
    @cached_property
    def entries(self) -> list[Spellings]:
        pairs = zip(self.numbers, self.quantities, strict=True)
        return [Spellings.of(number, quantity, self.problem.text) for number, quantity in pairs]

    @cached_property
    def factors(self) -> frozenset[Fraction]:
        """Those by which an equation may have converted for itself."""
        ratios = {q.working_value / q.value for q in self.quantities if q.conversion and q.working_value}
        return FACTORS | {max(ratio, 1 / ratio) for ratio in ratios}

    @cached_property
    def stated(self) -> set[Fraction]:
        return {quantity.value for quantity in self.quantities}

    def best(self, equation: Expression, answer: Fraction) -> Expression | None:
        written = bind(equation, [Number(quantity.value, quantity.written) for quantity in self.quantities])
        options = self._options(written)
        for endings in (options, self._endings(options, answer)):
            for option in sorted(endings, key=_cost):
                tree = option.expression
                if reaches(tree.value, answer, self.problem.text) and self._is_faithful(tree):
                    return tree
        return None

    def _is_faithful(self, tree: Expression) -> bool:
        """Where a row takes 1米 for 1千米, the constant 1 must not stand in for the converted number."""
        used = {leaf.value for leaf in leaves(tree) if leaf.quantity is not None}
        outside = {leaf.value for leaf in leaves(tree) if leaf.quantity is None} - {_TWO}
        return bool(used) and not any(
            quantity.value in outside and quantity.working_value not in used | {quantity.value}
            for quantity in self.quantities
            # The 一 of 一周 says when as often as how long.
            if quantity.kind != "numeral" or quantity.value != 1
        )

    def _endings(self, options: list[_Option], answer: Fraction) -> Iterator[_Option]:
        """Converted to the asked unit, or with the last division rounded, where the wording calls for it."""
        if options and any(entry.is_rescaled for entry in self.entries):
            called_for = [value for value, why in implied_constants(self.problem).items() if why.fact]
            for option, factor in product(options, filter(None, map(self.constant, called_for))):
                for sign in ("*", "/"):
                    yield _Option(option.cost + 1.5, Operation(sign, option.expression, factor))
        for cost, tree in options if answer.denominator == 1 else ():
            if isinstance(tree, Operation) and tree.operator == "/" and min(tree.value, tree.back.value) > 0:
                for rounded in allowed_operators(self.problem.text) & {"floor", "ceil"}:
                    yield _Option(cost + 0.5, Operation(rounded, tree.front, tree.back))

    def _options(self, node: Expression) -> list[_Option]:
        found = list(self._leaf(node) if isinstance(node, Number) else self._operation(node))
        if len(found) < 2:
            return found
        cheapest: dict[Fraction, _Option] = {}
        for option in sorted(found, key=_cost):
            cheapest.setdefault(option.expression.value, option)
        return list(cheapest.values())[:_OPTIONS_KEPT]

    def _leaf(self, leaf: Number) -> Iterator[_Option]:
        for entry in self.entries:
            if leaf.value in entry.values:
                yield _Option(0 if leaf.value == entry.number.value else 0.1, entry.number)
        if constant := self.constant(leaf.value):
            yield _Option(1, constant)
        elif leaf.value.denominator > 1:
            top, bottom = (self.constant(Fraction(part)) for part in leaf.value.as_integer_ratio())
            if top and bottom:
                yield _Option(2.5, Operation("/", top, bottom))

    def _operation(self, node: Operation) -> Iterator[_Option]:
        spelt = self._spelt_by(node)
        if spelt:
            yield _Option(0, spelt)
        elif regrouped := self._regroup(node):
            yield from self._options(regrouped)
        fronts, backs = self._options(node.front), self._options(node.back)
        if node.operator == "^":
            backs = [_Option(0, constant) for constant in filter(None, [self.constant(node.back.value)])]
        for front, back in product(fronts, backs):
            if joined := self._join(node.operator, front.expression, back.expression):
                # Where 3×10 spells 3米, its 10 is not the text's 10分米.
                yield _Option(front.cost + back.cost + 2 * bool(spelt), joined)
        for kept, factor, signs in ((fronts, node.back, ("*", "/")), (backs, node.front, ("*",))):
            if node.operator in signs and isinstance(factor, Number):
                yield from (_Option(cost + 0.3, tree) for cost, tree in kept if self._is_idle(factor, tree))

    def _is_idle(self, factor: Number, tree: Expression) -> bool:
        """The reader's conversion stands in for the equation's own, and ×100% does nothing."""
        if factor.value == 1:
            return True
        is_rescaled = any(entry.is_rescaled for entry in self.entries)
        return is_rescaled and factor.value in self.factors and not is_constant(tree)

    def _spelt_by(self, node: Operation) -> Number | None:
        """The one quantity that the subtree spells, as 1×60＋25 does, if it computes with no other."""
        for entry in self.entries:
            if entry.may_be_spelt and node.value in entry.values:
                written = {leaf.value for leaf in leaves(node)}
                others = (written & self.stated) - entry.figures - entry.values - self.factors - {1}
                is_own = not entry.figures or written & (entry.figures | entry.values)
                if is_own and not others and all(step.operator != "-" for step in operations(node)):
                    return entry.number
        return None

    def _regroup(self, node: Operation) -> Expression | None:
        """In 5×1000＋400－2×1000－800, the last two terms are one amount. So is the 3/5 of 20×3/5."""
        if node.operator == "/" and isinstance(node.front, Operation) and node.front.operator == "*":
            share = Operation("/", node.front.back, node.back)
            is_written = (
                isinstance(share.front, Number) and isinstance(share.back, Number) and share.back.value
            )
            return Operation("*", node.front.front, share) if is_written and self._spelt_by(share) else None
        if node.operator not in ("+", "-") or all(q.kind != "compound" for q in self.quantities):
            return None
        terms: list[Expression] = []
        rest: Expression = node
        while isinstance(rest, Operation) and rest.operator == node.operator and len(terms) < 3:
            terms, rest = [rest.back, *terms], rest.front
            amount = reduce(lambda front, back: Operation("+", front, back), terms)
            if len(terms) > 1 and isinstance(amount, Operation) and self._spelt_by(amount):
                return Operation(node.operator, rest, amount)
        return None

    def _join(self, operator: Operator, front: Expression, back: Expression) -> Operation | None:
        if operator == "*" and self._divisor_for(front):
            front, back = back, front
        # A pupil halves with ÷2, and converts with ÷1000 and not ×1/1000.
        if operator in ("*", "/") and (divisor := self._divisor_for(back)):
            return Operation("/" if operator == "*" else "*", front, divisor)
        return Operation(operator, front, back) if is_defined(operator, front.value, back.value) else None

    def _divisor_for(self, factor: Expression) -> Number | None:
        if isinstance(factor, Number):
            is_half = factor.value == _HALF and any(q.kind == "half" and not q.unit for q in self.quantities)
            return self.constant(_TWO) if is_half else None
        is_unit_fraction = factor.operator == "/" and factor.front.value == 1 and is_constant(factor)
        return self.constant(factor.back.value) if is_unit_fraction else None


def _cost(option: _Option) -> float:
    """Using another of the text's numbers counts for an option, and using one again counts against it."""
    used = [leaf.quantity for leaf in leaves(option.expression) if leaf.quantity is not None]
    return option.cost + 0.4 * (len(used) - 2 * len(set(used)))
