"""Tying a typed expression to the problem's numbers, so that its steps get their units."""

from collections import Counter

from solver.core.canonical import bind
from solver.core.expression import (
    DIVISIONS,
    Expression,
    Number,
    Operation,
    amounts,
    is_defined,
    leaves,
    map_operands,
    post_order,
    size,
)
from solver.core.messages import SuanshuError
from solver.core.numbers import bits, write_exact
from solver.core.parser import MAX_LEAVES
from solver.solving.story.text import Story
from solver.solving.story.wanted import Ask

_MOST_BITS = 1000
_CONVERSION_FACTORS = (10, 24, 60, 100, 1000, 10000)
LARGEST_BARE_RATE = 2


def require_workable(expression: Expression) -> None:
    """Raise SuanshuError where the expression divides by zero, or grows too large to write out."""
    try:
        if size(expression) > MAX_LEAVES:
            raise SuanshuError("arithmetic.too_long")
        for node in post_order(expression):
            if isinstance(node, Operation) and not is_defined(
                node.operator, node.front.value, node.back.value
            ):
                is_by_zero = node.operator in DIVISIONS and node.back.value == 0
                raise SuanshuError("arithmetic.division_by_zero" if is_by_zero else "arithmetic.undefined")
            if bits(node.value) > _MOST_BITS:
                raise SuanshuError("arithmetic.too_large")
    except ZeroDivisionError:
        raise SuanshuError("arithmetic.division_by_zero") from None


def bind_typed(story: Story, ask: Ask, expression: Expression) -> Expression:
    if ask.form == "percent":
        expression = _with_percent_sign(story, expression)
    if isinstance(expression, Number) and ask.form in ("discount", "tenths") and expression.value > 1:
        return Number(expression.value / (10 if expression.value < 10 else 100))
    if isinstance(expression, Number):
        # A bare number is the answer itself, or a stated amount in another unit: 1小时25分 as 85.
        converted = (n for n in story.problem.numbers() if (q := story.quantity_of(n)) and q.conversion)
        return next((number for number in converted if number == expression), expression)
    return bind_to_story(story, expression)


def bind_to_story(story: Story, expression: Expression) -> Expression:
    numbers = _numbers(story)
    return _spread(story, bind(expression, numbers), numbers)


def _numbers(story: Story) -> list[Number]:
    """The quantities in their working units, then as stated: 6公升 may be typed as 6000, or as 6×1000."""
    quantities = story.problem.quantities
    as_stated = [
        Number(quantity.value, quantity.written or write_exact(quantity.value), index)
        for index, quantity in enumerate(quantities)
        if quantity.working_value != quantity.value
    ]
    numbers = story.problem.numbers() + as_stated
    return [n for n in numbers if n.quantity is not None and quantities[n.quantity].kind != "incidental"]


def _spread(story: Story, expression: Expression, numbers: list[Number]) -> Expression:
    """Give equal leaves a quantity each, and free a conversion factor that one happens to equal."""
    unused = list(numbers)
    spare = Counter(leaf.value for leaf in amounts(expression)) - Counter(number.value for number in numbers)

    def visit(node: Expression) -> Expression:
        if isinstance(node, Operation):
            if node.operator in ("gcd", "lcm"):
                return node  # whose numbers are often used a second time, and convert nothing
            if spare[node.back.value] and isinstance(node.back, Number) and _converts(story, node):
                return Operation(node.operator, visit(node.front), Number(node.back.value))
            return map_operands(node, visit)
        if node.quantity is not None and node in unused:
            return unused.pop(unused.index(node))
        return Number(node.value) if node.value in _CONVERSION_FACTORS else node

    return visit(expression)


def _converts(story: Story, step: Operation) -> bool:
    quantity = story.quantity_of(step.front) if isinstance(step.front, Number) else None
    return (
        quantity is not None
        and step.operator in ("*", "/")
        and step.value == quantity.working_value != quantity.value
    )


def _with_percent_sign(story: Story, expression: Expression) -> Expression:
    """Where a percentage is asked for, `92` and `23÷25×100` both mean 92%."""
    last = expression.back if isinstance(expression, Operation) and expression.operator == "*" else expression
    if not isinstance(last, Number) or "%" in last.written:
        return expression
    percent = Number(last.value / 100, f"{write_exact(last.value)}%")
    if isinstance(expression, Number):
        return percent if last.value > LARGEST_BARE_RATE else expression
    typed = sum(leaf.value == 100 for leaf in leaves(expression))
    is_extra = last.value == 100 and typed > sum(number.value == 100 for number in story.problem.numbers())
    return Operation("*", expression.front, percent) if is_extra else expression
