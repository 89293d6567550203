"""The unit of every step, where it can be derived, and the steps whose units don't fit together."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation, amounts, is_constant
from solver.language.script import fold
from solver.solving.story.rates import find_per
from solver.solving.story.stated import PURE, Dimension, stated_dimension, stated_units
from solver.solving.story.text import Story, WrittenUnit
from solver.solving.story.wanted import Ask

_POWERS = {"length": 1, "area": 2, "volume": 3}
_LITRES_IN_A_CUBIC_METRE = 1000
_LARGEST_SHAPE_CONSTANT = 6
_CONVERSION_FACTORS = frozenset((7, 10, 12, 24, 60, 100, 1000, 3600, 10_000, 100_000, 1_000_000))
_TIMES = {"time", "calendar"}


class Clash(NamedTuple):
    first: WrittenUnit
    second: WrittenUnit

    @property
    def needs_conversion(self) -> bool:
        return _same_kind(self.first, self.second)


@dataclass
class Dimensions:
    """Dimension analysis of one expression. None stands for a dimension that isn't known."""

    story: Story
    ask: Ask
    clashes: list[Clash] = field(default_factory=list)
    conversions: dict[Fraction, tuple[WrittenUnit, WrittenUnit]] = field(default_factory=dict)
    """The constants that turn one unit into another."""
    _converting_steps: set[int] = field(default_factory=set)
    # Keyed by identity, because equal leaves may stand for different quantities.
    _known: dict[int, tuple[Expression, Dimension | None]] = field(default_factory=dict)

    def of(self, node: Expression) -> Dimension | None:
        if id(node) not in self._known:
            self._known[id(node)] = node, self._leaf(node) if isinstance(node, Number) else self._step(node)
        return self._known[id(node)][1]

    def unit_of(self, node: Expression) -> WrittenUnit | None:
        dimension = self.of(node)
        return dimension.unit if dimension else None

    def contradicts_question(self, expression: Expression) -> bool:
        """Whether the result measures something other than what is asked for."""
        unit, asked = self.unit_of(expression), self.ask.kind.partition("/")[0]
        if unit is None or not asked or unit.kind == asked:
            return False
        # 多长时间 may be answered in months, and 多少年 with an age.
        return not ({unit.kind, asked} == _TIMES and self.ask.unit is None) and {unit.kind, asked} != {
            "岁",
            "calendar",
        }

    def converted_by(self, step: Operation) -> tuple[Expression, WrittenUnit, WrittenUnit] | None:
        """The amount that a step only puts in another unit, with its unit before and after."""
        if self.of(step) is None or id(step) not in self._converting_steps:
            return None
        amount = step.front if is_constant(step.back) else step.back
        before, after = self.unit_of(amount), self.unit_of(step)
        return (amount, before, after) if before and after and not before.equals(after) else None

    def may_have_converted(self, expression: Expression) -> bool:
        """Whether a constant that the analysis can't account for may be a conversion."""
        return any(
            leaf.quantity is None and leaf.value in _CONVERSION_FACTORS and leaf.value not in self.conversions
            for leaf in amounts(expression)
        )

    def _leaf(self, leaf: Number) -> Dimension | None:
        quantity = self.story.quantity_of(leaf)
        if quantity is None or leaf.quantity is None:
            return PURE if leaf.written == "π" or "%" in leaf.written or "/" in leaf.written else None
        return stated_dimension(self.story, leaf.quantity, leaf.value == quantity.working_value)

    def _step(self, step: Operation) -> Dimension | None:
        front, back = self.of(step.front), self.of(step.back)
        if step.operator in ("+", "-"):
            if is_constant(step.front) or is_constant(step.back):
                return front or back
            return self._add(front, back) if front and back else None
        if step.operator == "^":
            return self._raise(front, step.back.value)
        if step.operator in ("gcd", "lcm"):
            # A common factor of 24人 and 36人 may count people, or teams.
            is_one_measure = front and back and front.unit and back.unit and front.unit.equals(back.unit)
            return (
                Dimension(front.unit)
                if front and front.unit and is_one_measure and not front.unit.counts
                else None
            )
        if step.operator == "mod":
            return Dimension(front.unit) if front else None
        if back is None and is_constant(step.back):
            return self._scale(step, step.front, step.back.value)
        if front is None and is_constant(step.front) and step.operator == "*":
            return self._scale(step, step.back, step.front.value)
        if front is None or back is None:
            return None
        return self._multiply(front, back) if step.operator == "*" else self._divide(front, back, step)

    def _raise(self, base: Dimension | None, exponent: Fraction) -> Dimension | None:
        if base is None or base.unit is None:
            return base
        if base.unit.kind != "length":
            return None
        square = self._shape(base.unit, base.unit, 1)
        return self._shape(square.unit, base.unit, 1) if square and square.unit and exponent == 3 else square

    def _add(self, front: Dimension, back: Dimension) -> Dimension | None:
        if front.unit is None or back.unit is None:
            return PURE if front == back else None
        if front.unit.equals(back.unit):
            return Dimension(front.unit, front.per or back.per)
        if age := _age_and_years(front.unit, back.unit):
            return Dimension(age)
        if not (front.unit.counts and back.unit.counts):
            self.clashes.append(Clash(front.unit, back.unit))
        return None

    def _scale(self, step: Operation, scaled: Expression, constant: Fraction) -> Dimension | None:
        """A constant converts a unit, is part of a formula, or brings in something with no name here."""
        amount, constants = self.of(scaled), [constant]
        factor = constant if step.operator == "*" else 1 / constant
        # 厘米 become 千米 in two steps: ÷100÷1000.
        if (
            amount is None
            and isinstance(scaled, Operation)
            and scaled.operator == step.operator in ("*", "/")
        ):
            if not is_constant(scaled.back):
                return None
            amount = self.of(scaled.front)
            factor *= scaled.back.value if step.operator == "*" else 1 / scaled.back.value
            constants.append(scaled.back.value)
        if amount is None or amount.unit is None or factor == 1:
            return amount
        for other in filter(None, (self.ask.unit, *stated_units(self.story))):
            if _is_multiple(amount.unit, other, factor):
                self.conversions.update(dict.fromkeys(constants, (amount.unit, other)))
                self._converting_steps.add(id(step))
                return replace(amount, unit=other)
        for each in amount.per:
            # 每月600元×12 is the amount for each 年.
            for other in filter(None, (*find_per(self.story, self.ask.slot), *stated_units(self.story))):
                if _is_multiple(other, each, factor):
                    self.conversions.update(dict.fromkeys(constants, (other, each)))
                    return replace(amount, per=tuple(other if per is each else per for per in amount.per))
        is_small = 0 < factor <= _LARGEST_SHAPE_CONSTANT and factor * _LARGEST_SHAPE_CONSTANT >= 1
        # 12厘米×4 is a perimeter, but 12厘米÷4 rounded down may count squares.
        return (
            Dimension(amount.unit)
            if is_small and not amount.unit.counts and step.operator in ("*", "/")
            else None
        )

    def _multiply(self, front: Dimension, back: Dimension) -> Dimension | None:
        if front.unit is None or back.unit is None:
            return back if front.unit is None else front
        pairs = ((front, back.unit, back.per), (back, front.unit, front.per))
        for rate, unit, per in pairs:
            if matched := next((each for each in rate.per if each.equals(unit)), None):
                return Dimension(rate.unit, (*(each for each in rate.per if each is not matched), *per))
        for rate, unit, _ in pairs:
            if unsettled := next((each for each in rate.per if _same_kind(each, unit)), None):
                self.clashes.append(Clash(unsettled, unit))
                return None
        if front.unit.kind in _POWERS and back.unit.kind in _POWERS:
            return self._shape(front.unit, back.unit, 1)
        for amount, unit, _ in pairs:
            if (
                amount.unit
                and amount.unit.kind == "money"
                and unit.kind == "calendar"
                and self.story.has("利率")
            ):
                return amount
        # 每人8元 × 27个同学: the counters differ, but only one of the two amounts can be the rate.
        rates = [rate for rate, unit, _ in pairs if unit.counts and _is_for_each_thing(rate)]
        return Dimension(rates[0].unit) if len(rates) == 1 else None

    def _divide(self, front: Dimension, back: Dimension, step: Operation) -> Dimension | None:
        if back.unit is None:
            return front
        if front.unit is None:
            return None
        if front.unit.equals(back.unit):
            own = [each for each in back.per if not any(each.equals(other) for other in front.per)]
            if len(own) == 1 and (step.value >= 1 or not own[0].counts):
                return Dimension(own[0])
            return PURE if step.value < 1 and not own else None
        if _same_kind(front.unit, back.unit):
            # 200千米 for 5厘米 of a map is a rate, though a scale needs one unit.
            if front.unit.kind == "length" and self.ask.unit and self.story.has("[地上]图|图上|图纸|平面图"):
                return Dimension(front.unit, (back.unit,))
            # 8小时 over 2天 is a rate in its own right.
            if front.unit.kind not in _TIMES:
                self.clashes.append(Clash(front.unit, back.unit))
            return None
        is_fuel = front.unit.kind == "volume" and back.unit.meaning.name == "千米"
        if _POWERS.get(front.unit.kind, 0) > _POWERS.get(back.unit.kind, 3) and not is_fuel:
            return None if back.per and not back.per[0].counts else self._shape(front.unit, back.unit, -1)
        if front.unit.counts and back.unit.counts and back.per:
            return None
        if any(not each.counts for each in back.per):
            return None
        return Dimension(front.unit, (*front.per, back.unit))

    def _shape(self, first: WrittenUnit, second: WrittenUnit, sign: int) -> Dimension | None:
        """Lengths, areas and volumes multiplied together, or divided where `sign` is -1."""
        power = _POWERS[first.kind] + sign * _POWERS[second.kind]
        edge = min(first, second, key=lambda unit: _POWERS[unit.kind])
        side = self.story.unit(edge.written.removeprefix("平方").removesuffix("^2").rstrip("²2"))
        if power > 3 or side is None or side.kind != "length":
            return None
        for unit in (first, second):
            litres = _LITRES_IN_A_CUBIC_METRE if unit.kind == "volume" else 1
            if unit.meaning.size != side.meaning.size ** _POWERS[unit.kind] * litres:
                self.clashes.append(Clash(first, second))
                return None
        latin = fold(side.written).isascii()
        written = (
            side.written + ("", "²", "³")[power - 1]
            if latin
            else ("", "平方", "立方")[power - 1] + side.written
        )
        result = self.story.unit(written)
        return Dimension(result) if result else None


def _is_multiple(larger: WrittenUnit, smaller: WrittenUnit, factor: Fraction) -> bool:
    return (
        larger.meaning.converts_to(smaller.meaning) and larger.meaning.size == smaller.meaning.size * factor
    )


def _age_and_years(first: WrittenUnit, second: WrittenUnit) -> WrittenUnit | None:
    by_name = {unit.meaning.name.removeprefix("周"): unit for unit in (first, second)}
    return by_name["岁"] if by_name.keys() == {"岁", "年"} else None


def _same_kind(first: WrittenUnit, second: WrittenUnit) -> bool:
    if first.counts or second.counts:
        return first.meaning.converts_to(second.meaning)
    return first.kind == second.kind or {first.kind, second.kind} == _TIMES


def _is_for_each_thing(amount: Dimension) -> bool:
    if amount.per:
        return all(each.counts for each in amount.per)
    return amount.unit is not None and amount.unit.kind in ("money", "mass", "length", "volume", "area")
