"""From an expression's value to the answer: converting, rounding, or taking a remainder."""

from dataclasses import replace
from fractions import Fraction

from solver.core.expression import Expression, Operation
from solver.core.messages import SuanshuError
from solver.core.program import Finish
from solver.solving.outcomes.counting import clear_direction, is_bounded, leftover_division
from solver.solving.outcomes.dimensions import Dimensions
from solver.solving.outcomes.outcome import Amount, Division, Outcome, UnitChange
from solver.solving.outcomes.rounding import round_off
from solver.solving.outcomes.tidying import open_last_division, spelt_out_remainder, tidy
from solver.solving.story.stated import Dimension
from solver.solving.story.text import Story, WrittenUnit
from solver.solving.story.wanted import NO_ASK, Ask, asks_in_two_units, asks_quotient_and_remainder, find_asks

__all__ = ["divide", "finish_problem", "is_division", "keep_remainder", "split_division", "start"]


def finish_problem(
    story: Story,
    expression: Expression,
    finish: Finish = "auto",
    *,
    by_teacher: bool = False,
    ask: Ask | None = None,
) -> Outcome:
    """A last `floor`, `ceil` or `mod` yields to `finish`, and to clear wording unless `by_teacher`.

    `ask` is the question that the expression answers, where others answer the rest.
    """
    asks = find_asks(story) if ask is None else [] if ask is NO_ASK else [ask]
    expression, proposed = open_last_division(tidy(story, expression))
    if (
        finish in ("auto", "remainder")
        and asks[1:]
        and (division := _division_for_both(story, expression, proposed))
    ):
        outcome = start(story, tuple(asks), asks[0], division, proposed)
        return divide(outcome, asks[1].unit)
    ask = asks[-1] if asks else NO_ASK
    outcome = start(story, tuple(asks if asks_in_two_units(asks) else asks[-1:]), ask, expression, proposed)
    if finish == "remainder":
        return keep_remainder(outcome) if ask.wants_leftover else divide(outcome)
    if finish == "auto" and proposed and proposed.operator == "mod":
        if by_teacher or not _clearly_wants_groups(outcome):
            return keep_remainder(outcome)
    elif finish == "auto" and asks and not (proposed and by_teacher):
        division = leftover_division(story, asks, expression)
        if division and not (proposed and _counts_what_is_asked(outcome)):
            return keep_remainder(replace(outcome, expression=division))
    return round_off(_convert(outcome), finish, by_teacher=by_teacher)


def _division_for_both(story: Story, expression: Expression, proposed: Operation | None) -> Expression | None:
    """The division whose quotient and remainder are both asked for."""
    asks = find_asks(story)
    if proposed and asks_in_two_units(asks) and asks[0].unit and asks[1].unit:
        # 几个星期零几天
        in_the_larger = asks[0].unit.meaning.size / asks[1].unit.meaning.size
        return expression if proposed.back.value == in_the_larger else None
    # In 至少租几条船，还剩几个座位 what is left is no remainder.
    if not asks_quotient_and_remainder(asks) or (is_bounded(asks[0]) and clear_direction(asks[0]) == "up"):
        return None
    if is_division(expression):
        return expression
    return spelt_out_remainder(expression) or leftover_division(story, asks, expression)


def _counts_what_is_asked(outcome: Outcome) -> bool:
    """Whether the quotient is in the asked unit, and what is divided is not."""
    root, asked = outcome.expression, outcome.ask.unit
    if not isinstance(root, Operation) or asked is None:
        return False
    quotient, dividend = outcome.dimensions.unit_of(root), outcome.dimensions.unit_of(root.front)
    return bool(quotient and dividend and quotient.equals(asked) and not dividend.equals(asked))


def _clearly_wants_groups(outcome: Outcome) -> bool:
    return clear_direction(outcome.ask) is not None and _counts_what_is_asked(outcome)


def start(
    story: Story, asks: tuple[Ask, ...], ask: Ask, expression: Expression, proposed: Operation | None = None
) -> Outcome:
    """The outcome where the expression's value is the answer as it stands."""
    dimensions = Dimensions(story, ask)
    unit = _answer_unit(story, ask, dimensions.of(expression))
    answers = (Amount(value=expression.value, unit=unit),)
    return Outcome(story, asks, ask, expression, dimensions, unit, answers, proposed=proposed)


def _answer_unit(story: Story, ask: Ask, dimension: Dimension | None) -> str:
    if ask.unit:
        return ask.unit.written
    if ask.form != "number":
        return ""
    derived = dimension.unit if dimension else None
    times = dimension.per_times if dimension else []
    if derived and len(times) == 1 and "速度" in ask.before and "每" not in ask.before:
        return f"{derived.written}/{times[0].written}"
    if derived and (derived.kind == ask.kind or not ask.kind):
        return derived.written
    stated = (story.unit(quantity.working_unit) for quantity in story.problem.quantities)
    of_that_kind = {unit.written for unit in stated if unit and unit.kind == ask.kind}
    return of_that_kind.pop() if len(of_that_kind) == 1 else ""


def _convert(outcome: Outcome) -> Outcome:
    """Convert where only the result needs it: 立方厘米 worked out, and 升 asked for."""
    derived, asked = outcome.dimensions.unit_of(outcome.expression), outcome.ask.unit
    if not (derived and asked and derived.meaning.converts_to(asked.meaning)) or derived.equals(asked):
        return outcome
    if outcome.dimensions.may_have_converted(outcome.expression):
        return outcome
    before = Amount(value=outcome.value, unit=derived.written)
    after = Amount(value=outcome.value * derived.meaning.size / asked.meaning.size, unit=asked.written)
    return replace(outcome, unit=before.unit, answers=(after,), unit_change=UnitChange(before, after))


def is_division(expression: Expression) -> bool:
    if not isinstance(expression, Operation) or expression.operator != "/":
        return False
    return expression.front.value >= 0 and expression.back.value > 0


def divide(outcome: Outcome, remainder_unit: WrittenUnit | None = None) -> Outcome:
    division = split_division(outcome, remainder_unit)
    return replace(outcome, answers=(division.quotient, division.remainder), division=division)


def split_division(outcome: Outcome, remainder_unit: WrittenUnit | None = None) -> Division:
    expression = outcome.expression
    if not isinstance(expression, Operation) or not is_division(expression):
        raise SuanshuError("explaining.remainder_needs_division")
    quotient, remainder = divmod(expression.front.value, expression.back.value)
    worked_in = outcome.dimensions.unit_of(expression.front)
    if worked_in and remainder_unit and worked_in.meaning.converts_to(remainder_unit.meaning):
        remainder_unit = remainder_unit if worked_in.equals(remainder_unit) else worked_in
    unit = remainder_unit or worked_in
    return Division(
        Amount(value=Fraction(quotient), unit=outcome.unit),
        Amount(value=remainder, unit=unit.written if unit else ""),
    )


def keep_remainder(outcome: Outcome) -> Outcome:
    group = outcome.dimensions.unit_of(outcome.expression)
    outcome = replace(outcome, unit=group.written if group else "")
    division = split_division(outcome, outcome.ask.unit)._replace(remainder_only=True)
    return replace(outcome, answers=(division.remainder,), division=division)
