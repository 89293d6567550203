"""Units that don't fit together, or don't fit the question."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal

from solver.core.expression import FOUR_OPERATORS, Operation
from solver.core.messages import Message, message
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.rates import find_per
from solver.solving.story.text import WrittenUnit

_SHAPES = {"length", "area", "volume"}
_MOST_LEAVES_ANALYSED = 3


def unit_verdict(outcome: Outcome) -> Literal["agrees", "unknown", "clashes"]:
    """`agrees` where the result's unit can be derived and is the one asked for."""
    if next(_find_clashes(outcome), None):
        return "clashes"
    ask, result = outcome.ask, outcome.dimensions.of(outcome.expression)
    if outcome.division and outcome.division.remainder_only and isinstance(outcome.expression, Operation):
        result = outcome.dimensions.of(outcome.expression.front)
    if result is None:
        return "unknown"
    if result.unit is None:
        return "agrees" if ask.form != "number" and ask.unit is None else "unknown"
    is_asked = result.unit.equals(ask.unit) if ask.unit else result.unit.kind == ask.kind
    return "agrees" if is_asked or outcome.unit_change else "unknown"


def doubt_units(outcome: Outcome) -> Iterator[Message]:
    clashes = list(_find_clashes(outcome))
    yield from clashes
    has_converted = outcome.unit_change or any(
        leaf.quantity is None and leaf.value > 1 for leaf in outcome.leaves
    )
    if outcome.story.problem.unsettled_units and not (clashes or has_converted):
        yield message("explaining.unsettled_units")


def _find_clashes(outcome: Outcome) -> Iterator[Message]:
    dimensions = outcome.dimensions
    for clash in dimensions.clashes[:1]:
        first, second = clash.first.written, clash.second.written
        is_convertible = clash.needs_conversion or {clash.first.kind, clash.second.kind} <= _SHAPES
        # 每分钟75米×2时×60 converts a step later than the analysis looks for it.
        if is_convertible and dimensions.may_have_converted(outcome.expression):
            continue
        if not (clash.needs_conversion or _is_fully_analysed(outcome)):
            yield message("explaining.doubtful_units", first=first, second=second)
        elif is_convertible:
            yield message("explaining.mixed_units", first=first, second=second)
        else:
            yield message("explaining.unlike_units", first=first, second=second)
    if outcome.division and outcome.division.remainder_only:
        asked, left = outcome.ask.unit, outcome.story.unit(outcome.answers[0].unit)
        if asked and left and not asked.counts and not asked.equals(left):
            yield message("explaining.mixed_units", first=left.written, second=asked.written)
    elif (result := dimensions.of(outcome.expression)) and result.unit:
        yield from _doubt_result_unit(outcome, result.unit, result.per)


def _doubt_result_unit(outcome: Outcome, unit: WrittenUnit, per: Sequence[WrittenUnit]) -> Iterator[Message]:
    story, ask = outcome.story, outcome.ask
    wants_share = ask.form in ("percent", "fraction") and ask.unit is None
    if outcome.dimensions.contradicts_question(outcome.expression) or (wants_share and not unit.counts):
        asked_for = story.text[slice(*ask.slot)] or story.text[slice(*ask.clause)]
        key = "explaining.wrong_dimension" if _is_fully_analysed(outcome) else "explaining.doubtful_dimension"
        yield message(key, derived=unit.written, asked=asked_for)
    if outcome.dimensions.may_have_converted(outcome.expression):
        return
    for asked, worked in product(find_per(story, ask.slot), per):
        if asked.kind == worked.kind == "time" and not any(map(asked.equals, per)):
            yield message("explaining.mixed_units", first=worked.written, second=asked.written)
            return


def _is_fully_analysed(outcome: Outcome) -> bool:
    """Whether the analysis can be relied on: a short expression, each of whose numbers means one thing.

    A constant has no known unit, and a stated 2米 may have been picked for the 2 of a formula.
    """
    story = outcome.story
    values = [quantity.working_value for quantity in story.problem.quantities]
    is_plain = all(step.operator in FOUR_OPERATORS for step in outcome.steps) and not outcome.proposed
    return (
        is_plain
        and len(outcome.leaves) <= _MOST_LEAVES_ANALYSED
        and all(leaf.quantity is not None or leaf.written == "π" for leaf in outcome.leaves)
        and all(values.count(leaf.value) <= 1 and leaf.value not in (1, 2) for leaf in outcome.leaves)
    )
