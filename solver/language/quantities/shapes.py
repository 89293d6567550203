"""Lengths, areas and volumes of one shape, which have to be measured in powers of one length."""

import re

from solver.core.patterns import regex
from solver.language.quantities.plan import Plan, Target
from solver.language.units import Unit, find_unit, meanings

_POWERS = {"length": 1, "area": 2, "volume": 3}
_PREFIXES = {"length": "", "area": "平方", "volume": "立方"}
_SIDES = ("毫米", "厘米", "分米", "米", "千米")
_TAIWANESE = {"厘米": "公分", "分米": "公寸", "米": "公尺", "千米": "公里"}
_SHAPE = regex("[宽深厚底]|高(?![速兴山])|[半直]径|[棱边周]长|[面体容]积|截面|上升|下降")
# Litres of paint or fuel are no part of the shape.
_COVERING = regex("漆|涂料|耗油|每平方[^,。]{0,12}升")


def settle_shapes(plan: Plan) -> list[str]:
    """Convert to one side's unit, its square and its cube, and name the dimensions that this settled."""
    given = [dimension for dimension in _POWERS if plan.amounts(dimension) or _rates(plan, dimension)]
    asked = next((target for dimension in _POWERS if (target := plan.asked_in(dimension))), None)
    involved = {*given, *([asked.unit.dimension] if asked else [])}
    text = plan.passage.text
    if len(involved) < 2 or not _SHAPE.search(text) or "比例尺" in text:
        return []
    if "升" in text and _COVERING.search(text):
        given = [dimension for dimension in given if dimension != "volume"]
        asked = None if asked and asked.unit.dimension == "volume" else asked
    amounts = [amount for dimension in given for amount in plan.amounts(dimension)]
    sides = {_side(amount.unit) for amount in amounts}
    rate_sides = {_side(rate) for dimension in given for rate in _rates(plan, dimension)}
    if len(rate_sides) > 1 or None in rate_sides:
        # 每公顷 with sides in metres: the model converts the area on the way.
        plan.unsettled |= bool(plan.amounts("length")) and not _is_in_hectares(plan)
        return []
    known = [side for side in _SIDES if side in sides]
    asked_side = _side(asked.unit) if asked else None
    if rate_sides:
        side = rate_sides.pop()
    elif asked_side and (len(sides) > 1 or (asked and asked.unit.dimension in given)):
        side = (
            asked_side if asked_side in sides or "升" not in plan.asked.unit else known[0] if known else None
        )
    elif not plan.asked.unit:
        # With no unit asked for, the answer is expected in the one that most of the figures have.
        side = max(known, key=[_side(amount.unit) for amount in amounts].count, default=None)
    else:
        side = known[0] if known else None
    if side is None:
        return []
    for dimension in given:
        plan.convert_all(plan.amounts(dimension), _target(plan, side, dimension))
    return given


def side_of_asked_area(plan: Plan) -> Target | None:
    """米 for a question in 平方米."""
    asked = plan.asked_in("area")
    side = _side(asked.unit) if asked else None
    return _target(plan, side, "length") if side else None


def _is_in_hectares(plan: Plan) -> bool:
    lengths = {amount.unit.name for amount in plan.amounts("length")}
    return lengths == {"米"} and {unit.name for unit in _rates(plan, "area")} == {"公顷"}


def _rates(plan: Plan, dimension: str) -> list[Unit]:
    return [single.unit for single in plan.singles(dimension) if single.role == "rate"]


def _power(side: str, dimension: str) -> Unit:
    """Worked out where the table has no such unit, as for 立方千米."""
    name = _PREFIXES[dimension] + side
    length, metre, base = (meanings(each)[0].size for each in (side, "米", _PREFIXES[dimension] + "米"))
    return find_unit(name) or Unit(name, dimension, base * (length / metre) ** _POWERS[dimension])


def _side(unit: Unit) -> str | None:
    """分米 for 平方分米 and for 升; None for 公顷, which is the square of no school unit."""
    return next((side for side in _SIDES if _power(side, unit.dimension).size == unit.size), None)


def _target(plan: Plan, side: str, dimension: str) -> Target:
    """The side's power, spelt as the problem spells it."""
    unit = _power(side, dimension)
    for candidate in (plan.asked_in(dimension), *plan.amounts(dimension)):
        if candidate and candidate.unit == unit:
            return Target(candidate.written, unit)
    is_taiwanese = re.search("公[分尺寸里升]", plan.passage.text) and plan.passage.is_traditional
    return Target(_PREFIXES[dimension] + (_TAIWANESE.get(side, side) if is_taiwanese else side), unit)
