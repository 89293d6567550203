"""What each of a story's amounts measures, before anything is done with it."""

from dataclasses import dataclass

from solver.core.problem import SHARE_KINDS
from solver.solving.story.rates import find_per
from solver.solving.story.text import Span, Story, WrittenUnit, per_story


@dataclass(frozen=True)
class Dimension:
    """`unit` for each of `per`. Without a unit it is a pure number, such as 20% or π."""

    unit: WrittenUnit | None = None
    per: tuple[WrittenUnit, ...] = ()

    @property
    def per_times(self) -> list[WrittenUnit]:
        return [each for each in self.per if each.kind == "time"]


PURE = Dimension()


@per_story
def stated_dimension(story: Story, index: int, is_working_value: bool) -> Dimension | None:
    quantity, (start, end) = story.problem.quantities[index], story.spans[index]
    written = quantity.working_unit if is_working_value else quantity.unit
    in_scale = ":" in story.plain[max(start - 1, 0) : end + 1] and story.has("比例尺|地图|图纸")
    if written == "倍" or (not written and (quantity.kind in SHARE_KINDS or in_scale or quantity.value < 1)):
        return PURE
    top, _, bottom = written.replace("每", "/").replace("／", "/").partition("/")
    unit = story.unit(top)
    if unit is None:
        return None
    if below := story.unit("分钟" if bottom == "分" else bottom):
        return Dimension(unit, (below,))
    per = find_per(story, Span(start, start + len(story.quote_quantity(index))))
    return Dimension(unit, tuple(each for each in per if each.counts or not each.equals(unit)))


@per_story
def stated_units(story: Story) -> list[WrittenUnit]:
    """The units of the story's amounts, and those that its rates are for."""
    quantities = story.problem.quantities
    units = [story.unit(written) for q in quantities for written in (q.unit, q.working_unit)]
    stated = (stated_dimension(story, index, True) for index in range(len(quantities)))
    return [*filter(None, units), *(each for dimension in stated if dimension for each in dimension.per)]
