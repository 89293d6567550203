"""Stated numbers that the expression leaves out or steers around, and numbers that it makes up."""

from collections.abc import Iterator

from solver.core.expression import Number, Operation
from solver.core.messages import Message, message
from solver.core.numbers import write_exact
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.tidying import find_stated_pi
from solver.solving.story.precision import find_precision
from solver.solving.story.text import Story, per_story
from solver.solving.working.constants import find_implied, is_pi

_MOST_QUOTED = 5
_ENDS_AT = ("得", "得到", "结果是", "得数是", "等于")


def doubt_numbers(outcome: Outcome) -> Iterator[Message]:
    story, expression = outcome.story, outcome.expression
    stated = _find_data(story)
    if stray := next((leaf for leaf in outcome.leaves if _is_stray(outcome, leaf)), None):
        yield message("explaining.stray_constant", number=write_exact(stray.value))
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
    elif any(_cancels(story, step) for step in outcome.steps):
        yield message("explaining.cancels")


def _is_stray(outcome: Outcome, leaf: Number) -> bool:
    """Whether this is a constant that nothing accounts for. 1 has too many uses to be asked for a reason."""
    story = outcome.story
    if leaf.quantity is not None or leaf.value == 1 or leaf.value in outcome.dimensions.conversions:
        return False
    if any(leaf.value in (quantity.value, quantity.working_value) for quantity in story.problem.quantities):
        return False
    if leaf.written == "π":
        return not find_stated_pi(story) and leaf.value not in find_implied(story)
    return leaf.value not in find_implied(story) and not is_pi(story, leaf)


@per_story
def _find_data(story: Story) -> list[int]:
    """The quantities that are there to be computed with, and aren't part of a name or an instruction."""
    precision, pi = find_precision(story), find_stated_pi(story)
    instructions = [range(*precision.span) if precision else (), range(*pi.span()) if pi else ()]
    return [
        index
        for index, (quantity, span) in enumerate(zip(story.problem.quantities, story.spans, strict=True))
        if quantity.kind != "incidental"
        and quantity.working_value != 1
        # 连续减多少次得0
        and not (quantity.value == 0 and story.plain.endswith(_ENDS_AT, 0, span.start))
        and not any(span.start in instruction for instruction in instructions)
    ]


def _is_used(outcome: Outcome, index: int) -> bool:
    """An amount that the story repeats needs using only once, and 一半 is used by ÷2."""
    quantity = outcome.story.problem.quantities[index]
    for leaf in outcome.leaves:
        if leaf.quantity == index or leaf.value == quantity.working_value:
            return True
        if (
            leaf.quantity is None
            and quantity.kind in ("half", "fraction")
            and leaf.value * quantity.value == 1
        ):
            return True
    return False


def _cancels(story: Story, step: Operation) -> bool:
    """A diameter of 2 is halved by 2÷2."""
    front, back = step.front, step.back
    if step.operator not in ("-", "/") or not (isinstance(front, Number) and isinstance(back, Number)):
        return False
    return front.quantity == back.quantity and front == back and back.value not in find_implied(story)
