"""Reading the expression that a teacher types, and tying it to the problem's numbers."""

import re

from solver.arithmetic.canonical import bind
from solver.arithmetic.expression import Expression, Number, Operation
from solver.arithmetic.numbers import write_exact
from solver.arithmetic.parser import MAX_LENGTH, parse
from solver.explaining.asking import find_asks
from solver.explaining.story import Story
from solver.messages import SuanshuError
from solver.reading.script import fold
from solver.reading.units import find_unit

_LABEL = re.compile(r"\s*(?:(?:答案?|算式|列式|解)\s*:|x?\s*=)?")
_TRAILING_UNIT = re.compile(r"(?<=[0-9%)\]π¼-¾⅐-⅞])\s*\(?([^0-9\s()\[\]+\-*×÷%π][^\s()]{0,7})\)?[\s。]*$")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_ONE_FRACTION = re.compile(r"\s*[0-9]+/[0-9]+\s*")


def read_typed(story: Story, typed: str) -> Expression:
    if len(typed) > MAX_LENGTH:
        raise SuanshuError("arithmetic.too_long")
    text = _expression_part(typed)
    if not text.strip():
        raise SuanshuError("explaining.nothing_typed")
    school_signs = re.search("[×÷]", text) is not None
    expression = parse(text, fractions=school_signs)
    try:
        _ = expression.value
    except ZeroDivisionError:
        raise SuanshuError("arithmetic.division_by_zero") from None
    expression = _with_percent_sign(story, expression)
    if isinstance(expression, Number):
        return _bare(story, expression)
    bound = bind(expression, _numbers(story))
    if _ONE_FRACTION.fullmatch(text) and isinstance(bound, Operation) and not _divides_stated_numbers(bound):
        return parse(text, fractions=True)
    return bound


def _expression_part(typed: str) -> str:
    """Without `答：`, `＝14` or `（元）`."""
    plain = fold(typed)
    label = _LABEL.match(plain)
    text = re.split("[=≈]", plain[label.end() if label else 0 :])[0]
    if (unit := _TRAILING_UNIT.search(text)) and find_unit(unit[1].rstrip("。")):
        text = text[: unit.start()]
    return _THOUSANDS.sub("", text)


def _numbers(story: Story) -> list[Number]:
    """The quantities in their working units, then as stated: 6公升 may be typed as 6000, or as 6 with a ×1000."""
    quantities = story.problem.quantities
    as_stated = [
        Number(quantity.value, quantity.written or write_exact(quantity.value), index)
        for index, quantity in enumerate(quantities)
        if quantity.working_value != quantity.value
    ]
    numbers = story.problem.numbers() + as_stated
    return [n for n in numbers if n.quantity is not None and quantities[n.quantity].kind != "incidental"]


def _bare(story: Story, number: Number) -> Number:
    """A bare number is the answer itself, unless it is a stated amount in another unit: 1小时25分 as 85."""
    converted = (n for n in story.problem.numbers() if (q := story.quantity_of(n)) and q.conversion)
    return next((n for n in converted if n.value == number.value), number)


def _divides_stated_numbers(division: Operation) -> bool:
    return all(
        isinstance(part, Number) and part.quantity is not None for part in (division.front, division.back)
    )


def _with_percent_sign(story: Story, expression: Expression) -> Expression:
    """Where a percentage is asked for, `92` and `23÷25×100` both mean 92%."""
    asks = find_asks(story)
    if not asks or asks[-1].form != "percent":
        return expression
    last = expression.back if isinstance(expression, Operation) and expression.operator == "*" else expression
    if not isinstance(last, Number) or "%" in last.written:
        return expression
    percent = Number(last.value / 100, f"{write_exact(last.value)}%")
    if isinstance(expression, Number):
        return percent if last.value > 2 else expression
    is_stated = any(number.value == 100 for number in story.problem.numbers())
    return Operation("*", expression.front, percent) if last.value == 100 and not is_stated else expression
