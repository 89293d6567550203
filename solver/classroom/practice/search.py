"""Finding new numbers under which every rule holds.

Numbers are drawn at random, and then moved one at a time to mend a broken rule. A step that must come out
even is linear in most of its numbers, so the values that make it so are solved for and not guessed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice
from math import gcd, lcm
from random import Random

from solver.classroom.practice.slots import Grid, Slot
from solver.core.expression import APPLY, Expression, Number, leaves

Factors = dict[int, Fraction]
"""For each slot that may change, its new value over its old one."""

_NEAR_ATTEMPTS, _WIDE_ATTEMPTS = 12, 18
_VALUES_TRIED = 12


@dataclass(eq=False)
class Rule:
    terms: tuple[Expression, ...]
    """Their leaves hold the old values, and as `quantity` the number of their slot."""
    test: Callable[..., bool]
    """Takes the terms' new values."""
    grain: Fraction | None = None
    """What the first term must be a multiple of. With 0, it must be 0."""

    @cached_property
    def slots(self) -> set[int]:
        return {leaf.quantity for term in self.terms for leaf in leaves(term) if leaf.quantity is not None}

    def holds(self, factors: Factors) -> bool:
        try:
            values = [evaluate(term, factors) for term in self.terms]
        except ZeroDivisionError:
            return False
        if self.grain is not None and (values[0] % self.grain if self.grain else values[0]):
            return False
        return self.test(*values)


def evaluate(node: Expression, factors: Factors) -> Fraction:
    return Fraction(*_ratio(node, factors))


def _ratio(node: Expression, factors: Factors) -> tuple[int, int]:
    """Unreduced, since making a Fraction at every step took most of the search's time."""
    if isinstance(node, Number):
        top, bottom = node.value.as_integer_ratio()
        times, over = factors[node.quantity].as_integer_ratio() if node.quantity in factors else (1, 1)
        return top * times, bottom * over
    (a, b), (c, d) = _ratio(node.front, factors), _ratio(node.back, factors)
    match node.operator:
        case "+":
            return a * d + c * b, b * d
        case "-":
            return a * d - c * b, b * d
        case "*":
            return a * c, b * d
        case "/" if c:
            return a * d, b * c
    return APPLY[node.operator](Fraction(a, b), Fraction(c, d)).as_integer_ratio()


def find_factors(slots: dict[int, Slot], rules: Sequence[Rule], rng: Random) -> Iterator[Factors]:
    """Solutions, those near the old numbers first. It gives up after a fixed number of attempts."""
    rules = [rule for rule in rules if rule.slots & slots.keys()]
    for wide, attempts in ((False, _NEAR_ATTEMPTS), (True, _WIDE_ATTEMPTS)):
        search = _Search(slots, rules, rng, wide)
        for attempt in range(attempts):
            # Where changing every number fails, changing a few may not.
            if factors := search.attempt(kept_share=attempt / (2 * attempts)):
                yield factors


class _Search:
    def __init__(self, slots: dict[int, Slot], rules: Sequence[Rule], rng: Random, wide: bool) -> None:
        self._slots, self._rules, self._rng = slots, rules, rng
        self._options = {
            n: slot.fractions(wide) if slot.is_fraction else slot.grid(wide) for n, slot in slots.items()
        }
        self._touching = {number: [rule for rule in rules if number in rule.slots] for number in slots}

    def attempt(self, kept_share: float) -> Factors | None:
        factors = dict.fromkeys(self._slots, Fraction(1))
        for number in self._slots:
            if self._rng.random() >= kept_share:
                factors[number] = next(self._draw(number, self._options[number]), Fraction(1))
        for _ in range(3 + 2 * len(self._slots)):
            broken = [rule for rule in self._rules if not rule.holds(factors)]
            if not broken:
                return factors
            number = self._rng.choice(sorted(self._rng.choice(broken).slots & self._slots.keys()))
            factors[number] = self._best_factor(number, factors)
        return None

    def _best_factor(self, number: int, factors: Factors) -> Fraction:
        """The one that breaks the fewest rules. The old number wins only where it does better than all."""
        options, rules = self._options[number], self._touching[number]
        if isinstance(options, Grid):
            for rule in rules:
                options = _narrowed(options, rule, number, factors) or options
        best, fewest = factors[number], len(rules) + 1
        for factor in chain(self._draw(number, options), [Fraction(1)]):
            tried = factors | {number: factor}
            broken = list(islice((rule for rule in rules if not rule.holds(tried)), fewest))
            count = len(broken)
            # A rule that one value breaks tends to break the next, which is then dropped sooner.
            rules = broken + [rule for rule in rules if rule not in broken]
            if count < fewest:
                best, fewest = factor, count
            if not count:
                break
        return best

    def _draw(self, number: int, options: Grid | list[Fraction]) -> Iterator[Fraction]:
        if isinstance(options, Grid):
            counts = options.counts[: 10**9]
            drawn = self._rng.sample(counts, min(len(counts), _VALUES_TRIED))
            factors: Iterable[Fraction] = (options.start + options.step * count for count in drawn)
        else:
            factors = self._rng.sample(options, min(len(options), 2 * _VALUES_TRIED))
        return (factor for factor in factors if factor != 1 and self._slots[number].admits(factor))


def _narrowed(grid: Grid, rule: Rule, number: int, factors: Factors) -> Grid | None:
    """The part of the grid where the rule's term is a multiple of its grain; None if that can't be told."""
    if rule.grain is None or not grid.counts:
        return None
    first, stride = grid.counts.start, grid.counts.step
    try:
        at_first, at_second, at_third = (
            evaluate(rule.terms[0], factors | {number: grid.start + grid.step * (first + stride * n)})
            for n in range(3)
        )
    except ZeroDivisionError:
        return None
    slope = at_second - at_first
    if not slope or at_third - at_second != slope:
        return None
    if not rule.grain:
        root = -at_first / slope
        counts = grid.counts[int(root) : int(root) + 1] if root.denominator == 1 and root >= 0 else range(0)
    else:
        # at_first + slope * n is a multiple of the grain: a linear congruence in n.
        offset, slope = at_first / rule.grain, slope / rule.grain
        modulus = lcm(offset.denominator, slope.denominator)
        constant, coefficient = int(offset * modulus), int(slope * modulus)
        common = gcd(coefficient, modulus)
        if constant % common:
            return None
        period = modulus // common
        counts = grid.counts[-constant // common * pow(coefficient // common, -1, period) % period :: period]
    return grid._replace(counts=counts) if counts else None
