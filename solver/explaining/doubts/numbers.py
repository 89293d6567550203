"""Stated numbers that the expression leaves out or steers around."""

from collections.abc import Iterator

from solver.arithmetic.expression import Number, leaves, operations
from solver.explaining.doubts.knowledge import PI_STATEMENT
from solver.explaining.outcome import Outcome
from solver.explaining.precision import find_precision
from solver.messages import Message, message

_MOST_QUOTED = 5


def doubt_numbers(outcome: Outcome) -> Iterator[Message]:
    story, expression = outcome.story, outcome.expression
    stated = [index for index in range(len(story.spans)) if _is_data(outcome, index)]
    if zeros := [index for index in stated if story.problem.quantities[index].value == 0]:
        yield message("explaining.zero", number=story.quote_quantity(zeros[0]))
    if unused := [index for index in stated if index not in zeros and not _is_used(outcome, index)]:
        numbers = "、".join(story.quote_quantity(index) for index in unused[:_MOST_QUOTED])
        yield message("explaining.unused", numbers=numbers + "…" * (len(unused) > _MOST_QUOTED))
    if isinstance(expression, Number):
        quantity = story.quantity_of(expression)
        converts = quantity is not None and (quantity.conversion is not None or quantity.kind == "compound")
        if not (converts or outcome.unit_change or outcome.rounding):
            yield message("explaining.copied")
    elif any(
        step.operator in "-/" and _is_same_leaf(step.front, step.back) for step in operations(expression)
    ):
        yield message("explaining.cancels")


def _is_data(outcome: Outcome, index: int) -> bool:
    """Whether the quantity is there to be computed with, and isn't part of a name or an instruction."""
    story = outcome.story
    quantity, span = story.problem.quantities[index], story.spans[index]
    if quantity.kind == "incidental" or quantity.working_value == 1:
        return False
    # 连续减多少次得0
    if quantity.value == 0 and story.plain.endswith(
        ("得", "得到", "结果是", "得数是", "等于"), 0, span.start
    ):
        return False
    precision = find_precision(story.plain)
    if precision and precision.span.start <= span.start < precision.span.end:
        return False
    pi = PI_STATEMENT.search(story.plain)
    return not (pi and pi.start() <= span.start < pi.end())


def _is_used(outcome: Outcome, index: int) -> bool:
    """An amount that the story repeats needs using only once."""
    quantity = outcome.story.problem.quantities[index]
    for leaf in leaves(outcome.expression):
        used = outcome.story.quantity_of(leaf)
        if leaf.quantity == index or (used and leaf.value == quantity.working_value):
            return True
    return False


def _is_same_leaf(front: object, back: object) -> bool:
    if not (isinstance(front, Number) and isinstance(back, Number)):
        return False
    return front.quantity == back.quantity and front.value == back.value
