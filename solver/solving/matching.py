"""Comparing our answer with a choice, or with the answer that the sheet itself gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor

from solver.core.expression import Operation
from solver.core.messages import SuanshuError
from solver.core.numbers import decimal_places, round_half_up
from solver.core.paper import Option
from solver.core.problem import Quantity
from solver.core.solution import Answer
from solver.language.reader import read_problem
from solver.language.script import fold
from solver.language.sums import read_sum
from solver.language.units import convertible_pair
from solver.solving.outcomes.binding import require_workable
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.wanted import wants_several_values
from solver.solving.typed import REMAINDER_SIGN

_LETTER = re.compile(r"[\s(选]*([a-h①-⑧])(?![a-z])")
_RATIO = re.compile(r"([0-9]{1,12})\s*[:比]\s*([1-9][0-9]{0,12})")
_NOT_ONE_VALUE = re.compile(
    r"[大小多少高低]于|比.+[大小多少]|不[到足是]|超过|以[上下内]|之间|[~<>]|[0-9][至到][0-9]"
)
_FORM_SCALES = {"percent": (100,), "discount": (10, 100), "tenths": (10,)}


def find_choices(outcome: Outcome, choices: Sequence[Option]) -> list[Option]:
    return [choice for choice in choices if _is_right(outcome, choice)]


def _is_right(outcome: Outcome, choice: Option) -> bool:
    """大于24 and 30－24 both end in 24, and neither is 24."""
    if _NOT_ONE_VALUE.search(fold(choice.text)):
        return False
    if (expression := read_sum(choice.text)) is None:
        return bool(agrees(outcome, choice.text))
    try:
        require_workable(expression)
    except SuanshuError:
        return False
    return expression.value in (outcome.value, outcome.expression.value)


def included_agrees(outcomes: Sequence[Outcome], included: str, choices: Sequence[Option]) -> bool | None:
    """None where the sheet's answer holds nothing that can be compared, such as 够."""
    if letter := _LETTER.match(fold(included)):
        for choice in choices:
            if fold(choice.letter) == letter[1]:
                return _is_right(outcomes[0], choice)
    if wants_several_values(outcomes[0].story) and not outcomes[0].division:
        parts = re.split("[,;、和]", fold(included))
        verdicts = [[agrees(outcome, part) for part in parts] for outcome in outcomes]
        return None if all(verdict is None for verdict in verdicts[0]) else all(map(any, verdicts))
    return agrees(outcomes[0], included)


def is_own_value(outcome: Outcome, written: str) -> bool:
    """Whether `written` is what the expression itself comes to, before any rounding or converting."""
    own = Answer(value=outcome.expression.value, unit=outcome.unit)
    unfinished = replace(outcome, answers=(own,), division=None, rounding=None)
    return bool(agrees(unfinished, written))


def agrees(outcome: Outcome, written: str) -> bool | None:
    """Whether `written` is our answer, in any form or unit. None where it holds no number."""
    plain = fold(written).rpartition("=")[2]
    if ratio := _RATIO.search(plain):
        return outcome.value == Fraction(int(ratio[1]), int(ratio[2]))
    text = REMAINDER_SIGN.sub("，", plain)
    try:
        found = read_problem(text).quantities
    except SuanshuError:  # a number too long to be anyone's answer
        return False
    stated = [quantity for quantity in found if quantity.kind != "incidental"] or list(found)
    if not stated:
        return None
    division = outcome.division
    if len(stated) == 2 and (REMAINDER_SIGN.search(plain) or "剩" in plain):
        if division:
            return all(_same(outcome, ours, q, text) for ours, q in zip(division[:2], stated, strict=True))
        rounded_down = outcome.rounding is not None and outcome.rounding.direction == "down"
        if rounded_down or stated[1].value == 0:
            return _same(outcome, outcome.answers[0], stated[0], text)
        return _agrees_as_remainder(outcome, stated[0].value, stated[1].value)
    if len(outcome.answers) == 2:
        return all(_same(outcome, ours, q, text) for ours, q in zip(outcome.answers, stated, strict=False))
    # In a whole sentence, such as 3个篮球要135元, the answer is the last number.
    return _same(outcome, outcome.answers[0], stated[-1], text)


def _agrees_as_remainder(outcome: Outcome, quotient: Fraction, remainder: Fraction) -> bool:
    """6……2 is as right for 26÷4 as 6.5 is."""
    root = outcome.expression
    if not isinstance(root, Operation) or root.operator != "/" or outcome.rounding:
        return False
    return quotient == floor(root.value) and remainder == root.front.value % root.back.value


def _same(outcome: Outcome, ours: Answer, theirs: Quantity, text: str) -> bool:
    value = -theirs.value if text[: theirs.start].rstrip().endswith("-") else theirs.value
    if theirs.unit and ours.unit:
        if pair := convertible_pair(theirs.unit, ours.unit, outcome.story.text):
            value *= pair[0].size / pair[1].size
        elif _are_unlike_measures(outcome, theirs.unit, ours.unit):
            return False
    # A blank before % or 折 is filled with the bare number.
    scales = _FORM_SCALES.get(outcome.ask.form, ()) if theirs.kind in ("digits", "numeral") else ()
    return any(_equal_as_written(ours.value, value / scale) for scale in (1, *scales))


def _are_unlike_measures(outcome: Outcome, first: str, second: str) -> bool:
    units = [outcome.story.unit(first), outcome.story.unit(second)]
    return all(unit and not unit.counts for unit in units) and fold(first) != fold(second)


def _equal_as_written(ours: Fraction, theirs: Fraction) -> bool:
    """Exactly equal, except that a decimal which never ends may be given correctly rounded."""
    places = decimal_places(theirs)
    if decimal_places(ours) is None and places is not None and places >= 2:
        return round_half_up(ours, places) == theirs
    return ours == theirs
