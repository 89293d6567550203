"""`3公里＝（ ）公尺` and `2元5角＋1元8角＝（ ）角`, which need no model."""

import re

from solver.arithmetic.expression import Expression, Operation
from solver.explaining.asking import asks_in_two_units, find_asks
from solver.explaining.story import Story

_SHAPE = re.compile(r"#(?P<signs>(?:[-+]#){0,9})(?:=|是|等于|合|相当于|也就是)@[?.。]?")


def read_conversion(story: Story) -> Expression | None:
    """The expression, where the text is nothing but amounts, signs and the unit to give them in."""
    asks, problem = find_asks(story), story.problem
    asked = asks[-1].unit if len(asks) == 1 or asks_in_two_units(asks) else None
    units = [story.unit(quantity.working_unit) for quantity in problem.quantities]
    if asked is None or problem.unsettled_units or not all(unit and unit.equals(asked) for unit in units):
        return None
    skeleton, position = "", 0
    for index, span in enumerate(story.spans):
        skeleton += story.plain[position : span.start] + "#"
        position = span.start + len(story.quote_quantity(index))
    skeleton += story.plain[position : asks[0].slot.start] + "@" + story.plain[asks[-1].slot.end :]
    shape = _SHAPE.fullmatch(skeleton)
    if shape is None or skeleton.count("#") != len(units):
        return None
    first, *others = problem.numbers()
    expression: Expression = first
    for sign, number in zip(shape["signs"][::2], others, strict=True):
        expression = Operation("+" if sign == "+" else "-", expression, number)
    return expression if expression.value >= 0 else None
