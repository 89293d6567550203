"""What the written working and the steps for programs have in common."""

from collections.abc import Iterator
from fractions import Fraction

from solver.core.expression import Expression, Number, Operation
from solver.solving.outcomes.outcome import Amount, Division, Outcome
from solver.solving.working.elapsed import shown_leaves


def distinct_steps(outcome: Outcome) -> list[Operation]:
    """A result that is used twice is worked out once."""
    return list(dict.fromkeys(outcome.steps))


def converted_leaves(outcome: Outcome) -> Iterator[tuple[Number, Fraction, str, str]]:
    """Each leaf that isn't in the unit it was stated in: its stated value and words, and its unit now."""
    story = outcome.story
    stated = {leaf.quantity: leaf for leaf in shown_leaves(outcome) if leaf.quantity is not None}
    for index, leaf in sorted(stated.items()):
        quantity = story.quantity_of(leaf)
        if quantity is None or leaf.value != quantity.working_value:
            continue
        if quantity.kind == "compound" or (quantity.conversion and quantity.working_value != quantity.value):
            yield leaf, quantity.value, story.quote_quantity(index), quantity.working_unit


def unit_shown(outcome: Outcome, node: Expression) -> str:
    if node is outcome.expression:
        return outcome.unit
    dimensions = outcome.dimensions
    # Where the analysis goes wrong anywhere, none of its units is to be trusted.
    is_doubtful = dimensions.contradicts_question(outcome.expression) or dimensions.clashes
    unit = dimensions.unit_of(node)
    return unit.written if unit and not is_doubtful and not _counts_gaps(outcome, node) else ""


def _counts_gaps(outcome: Outcome, node: Expression) -> bool:
    """5段 less 1 is 4 cuts, not 4段."""
    if not isinstance(node, Operation) or node.operator not in "+-" or node.back.value != 1:
        return False
    is_constant = isinstance(node.back, Number) and node.back.quantity is None
    return is_constant and outcome.story.has("[锯剪截切隔楼敲]|相邻|之间|间距")


def split_inner_division(outcome: Outcome, step: Operation) -> Division:
    """The quotient and remainder of a `floor`, `ceil` or `mod` that later steps build on."""
    quotient, remainder = divmod(step.front.value, step.back.value)
    groups = unit_shown(outcome, Operation("floor", step.front, step.back))
    left = unit_shown(outcome, step.front)
    return Division(
        Amount(value=Fraction(quotient), unit=groups),
        Amount(value=remainder, unit=left),
        step.operator == "mod",
    )
