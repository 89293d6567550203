"""The numbers of a problem, and the values that each may take."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple

from solver.classroom.practice.facts import must_stay
from solver.classroom.practice.forms import Form, form_of
from solver.classroom.practice.ranges import is_clock_time, plausible_range
from solver.core.problem import SHARE_KINDS, Quantity
from solver.solving.story.text import Story

_LEAST_STEPS = 4
_USUAL_DENOMINATORS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12)


class Place(NamedTuple):
    """One number where it stands in one text."""

    story: Story
    position: int

    @property
    def quantity(self) -> Quantity:
        return self.story.problem.quantities[self.position]


class Grid(NamedTuple):
    """The factors `start + step * n`, for each n of `counts`."""

    start: Fraction
    step: Fraction
    counts: range


@dataclass
class Slot:
    """Equal numbers, which all change by one factor. So it never matters which of them a step means."""

    places: list[Place]

    @cached_property
    def forms(self) -> list[Form]:
        """Empty where the slot can't change."""
        forms = [form_of(place.quantity, place.story.problem.text) for place in self.places]
        stays = None in forms or any(must_stay(*place) or _is_named_again(place) for place in self.places)
        return [] if stays else [form for form in forms if form]

    @property
    def is_fraction(self) -> bool:
        return not all(form.grain for form in self.forms)

    def admits(self, factor: Fraction) -> bool:
        pairs = zip(self.places, self.forms, strict=True)
        return all(form.write(place.quantity.value * factor) for place, form in pairs)

    def limits(self, wide: bool) -> tuple[Fraction, Fraction]:
        ranges = [(plausible_range(*place, wide), place.quantity.value) for place in self.places]
        return max(each.low / value for each, value in ranges), min(
            each.high / value for each, value in ranges
        )

    def grid(self, wide: bool) -> Grid:
        """As round as the old number is: 360 moves in tens, and 45% in fives."""
        low, high = self.limits(wide)
        pairs = zip(self.places, self.forms, strict=True)
        step = max(_grain(place, form, wide) / place.quantity.value for place, form in pairs)
        return Grid(Fraction(1), step, range(ceil((low - 1) / step), floor((high - 1) / step) + 1))

    def fractions(self, wide: bool) -> list[Fraction]:
        """The factors that lead to a fraction about as simple as the old one."""
        value, (low, high) = self.places[0].quantity.value, self.limits(wide)
        bottoms = {bottom for bottom in _USUAL_DENOMINATORS if bottom <= max(10, value.denominator + 2)}
        if value.denominator > 10:
            bottoms = {value.denominator, *(n for n in (10, 12, 15, 16, 20, 25) if n < 2 * value.denominator)}
        if self.places[0].quantity.unit in ("时", "時", "小时", "小時"):  # whole minutes
            bottoms = {bottom for bottom in bottoms if 60 % bottom == 0}
        values = {
            Fraction(top, bottom)
            for bottom in bottoms
            for top in range(ceil(low * value * bottom), floor(high * value * bottom) + 1)[:100]
        }
        return sorted(new / value for new in values if (new < 1) == (value < 1))


def gather_slots(stories: Sequence[Story]) -> list[Slot]:
    slots: list[tuple[set[Fraction], list[Place]]] = []
    for story in stories:
        for position, quantity in enumerate(story.problem.quantities):
            if quantity.kind == "incidental":
                continue
            values, places = {quantity.value, quantity.working_value}, [Place(story, position)]
            for other in [slot for slot in slots if slot[0] & values]:
                slots.remove(other)
                values, places = values | other[0], other[1] + places
            slots.append((values, places))
    return [Slot(places) for _, places in slots]


def _is_named_again(place: Place) -> bool:
    """The 5 of 5个小组…这五个小组, or of 分成5份…其中的3/5, where the other can't change with it."""
    quantity = place.quantity
    for other in place.story.problem.quantities:
        is_alike = other.unit == quantity.unit or place.story.has("敲")  # 6点敲6下
        if other.kind == "incidental" and other.value == quantity.value and is_alike:
            return True
        for parts, share in ((quantity, other), (other, quantity)):
            if share.written.endswith(f"/{parts.value}") and parts.unit in (
                "份",
                "等份",
                "块",
                "塊",
                "段",
                "片",
            ):
                return True
    return False


def _grain(place: Place, form: Form, wide: bool) -> Fraction:
    quantity, grain = place.quantity, form.grain
    if is_clock_time(place.story, quantity):
        return 5 * grain if grain < 1 and (quantity.value * 12).denominator == 1 else grain
    steps = quantity.value / grain
    if steps.denominator > 1:  # 两个半
        return grain
    if quantity.kind in SHARE_KINDS:
        return 5 * grain if steps % 5 == 0 and steps >= 10 and (not wide or steps >= 20) else grain
    sizes: list[int] = [size for power in range(len(str(steps))) for size in (10**power, 5 * 10**power)]
    fitting = [size for size in sizes if steps % size == 0 and steps >= _LEAST_STEPS * size] or [1]
    # That 35 is a multiple of 5 is seldom meant, and that 350 is one of 50 often is.
    fitting = [size for size in fitting if size != 5 or steps % 10 == 0]
    return grain * fitting[max(len(fitting) - 1 - 2 * wide, 0)]
