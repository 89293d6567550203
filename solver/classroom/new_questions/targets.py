"""The values in a story that are worth a question: combinations whose units make sense."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from solver.classroom.new_questions.stories import Told, quantities_in
from solver.core.expression import Expression, Number, Operation, Operator, post_order
from solver.core.numbers import decimal_places
from solver.solving.story.stated import PURE, Dimension

_ONE = Number(Fraction(1))
_TAKES_FROM = re.compile("其中|已经?|剩|用去|卖[出了掉]|[借运拿飞]走")
_MORE_OR_LESS = re.compile(r"\)?[还又]?要?[多少][0-9]")
_AN_EARLIER_TURN = re.compile("(?:第一|先|上午)[^,。.]*[0-9]")
_MOST_PLACES = 3
_LARGEST_DENOMINATOR = 100
_MOST_TIMES = 100


def is_askable(target: Expression) -> bool:
    """Whether it is a tidy amount that comes from the story's numbers."""
    value = target.value
    is_tidy = decimal_places(value) in range(_MOST_PLACES + 1) or value.denominator <= _LARGEST_DENOMINATOR
    return value > 0 and is_tidy and bool(quantities_in(target))


def leaves_a_true_rest(told: Told, target: Expression) -> bool:
    """1－20% isn't what is left, if something went before the 20% or goes with it."""
    used, story = quantities_in(target), told.story
    if told.dimensions.of(target) != PURE or not used:
        return True
    if any(_MORE_OR_LESS.match(story.plain, story.spans[index].end) for index in used):
        return False
    return not _AN_EARLIER_TURN.search(story.plain, 0, story.clause_at(story.spans[min(used)].start).start)


def combinations(told: Told, known: Sequence[Expression]) -> list[Operation]:
    """One more step on two of the `known` amounts, the likeliest to be natural first."""
    ranked = [found for front, back in permutations(known, 2) for found in _combine(told, front, back)]
    ranked += [(2, Operation("-", _ONE, each)) for each in known if _is_share(told, each)]
    ranked.sort(key=lambda found: found[0])
    return [target for _, target in ranked if is_askable(target)]


def _combine(told: Told, front: Expression, back: Expression) -> Iterator[tuple[int, Operation]]:
    """Each with its rank."""
    first, second = told.dimensions.of(front), told.dimensions.of(back)
    if first is None or second is None or not back.value or not front.value:
        return

    def step(operator: Operator) -> Operation:
        return Operation(operator, front, back)

    is_in_order = sorted(quantities_in(front)) < sorted(quantities_in(back))
    if second == PURE:
        if _is_share(told, front) and _is_share(told, back):
            yield from [(2, step("+"))] if is_in_order and front.value + back.value < 1 else []
        elif first.unit and isinstance(back, Number) and not quantities_in(back) & quantities_in(front):
            yield from _scaled(told, front, back)
    elif _are_alike(first, second):
        if _undoes(front, back) or _undoes(back, front):
            return
        if is_in_order and not _holds_a_part(told, front, back):
            yield 1 + bool(first.per), step("+")
        yield 1, step("-")
        times = front.value / back.value
        yield from [(3, step("/"))] if times.denominator == 1 and 1 < times <= _MOST_TIMES else []
    elif first.unit and second.unit and not quantities_in(back) & quantities_in(front):
        if any(per.equals(second.unit) for per in first.per):
            yield 0, step("*")
        elif first.unit.equals(second.unit):
            is_even = step("/").value.denominator == 1
            ways: list[Operator] = ["/"] if is_even else ["ceil", "floor"] if front.value > back.value else []
            yield from ((0, step(operator)) for operator in ways if second.per)
        elif _share_a_per(first, second) and (second.unit.counts or "time" in second.unit.kind):
            yield from [(2, step("/"))] if _fits_its_unit(told, step("/")) else []


def _scaled(told: Told, amount: Expression, factor: Number) -> Iterator[tuple[int, Operation]]:
    """Only the story says whether the amount is the base, so both ways are tried and the solver tells."""
    factors: list[Expression] = [factor]
    if factor.value < 1:
        factors += [Operation("-", _ONE, factor)]
        factors += [Operation("+", _ONE, factor)] if told.story.has("比|增|提|涨|超") else []
    for rank, operator in enumerate(("*", "/")):
        steps = (Operation("*" if operator == "*" else "/", amount, each) for each in factors)
        yield from ((1 + rank, step) for step in steps if _fits_its_unit(told, step))


def _is_share(told: Told, amount: Expression) -> bool:
    """A part of a whole that leaves a rest, which a rate of interest or 3/5还多96千米 doesn't."""
    if told.dimensions.of(amount) != PURE or not 0 < amount.value < 1:
        return False
    story = told.story
    spans = (story.spans[index] for index in quantities_in(amount))
    return not any(
        _MORE_OR_LESS.match(story.plain, end) or "利率" in story.plain[story.clause_at(start).start : start]
        for start, end in spans
    )


def _are_alike(first: Dimension, second: Dimension) -> bool:
    if first.unit is None or second.unit is None or not first.unit.equals(second.unit):
        return False
    return _share_a_per(first, second)


def _share_a_per(first: Dimension, second: Dimension) -> bool:
    """Both are for each of the same things, as all amounts about 一辆汽车 are, or neither is a rate."""
    return len(first.per) == len(second.per) and all(
        a.equals(b) for a, b in zip(first.per, second.per, strict=True)
    )


def _holds_a_part(told: Told, whole: Expression, part: Expression) -> bool:
    """In 有果树120棵，其中梨树45棵, the two have no sum."""
    if not isinstance(whole, Number) or whole.quantity is None or not quantities_in(part):
        return False
    spans = told.story.spans
    between = told.story.plain[spans[whole.quantity].end : spans[max(quantities_in(part))].start]
    return bool(_TAKES_FROM.search(between))


def _undoes(whole: Expression, part: Expression) -> bool:
    """(a＋b)－a is only b, and (a＋b)＋a is nothing."""
    return (
        isinstance(whole, Operation)
        and whole.operator == "+"
        and part in list(post_order(whole))
        and (isinstance(part, Operation))
    )


def _fits_its_unit(told: Told, step: Operation) -> bool:
    unit = told.dimensions.unit_of(step)
    return unit is not None and decimal_places(step.value) in range(1 if unit.counts else _MOST_PLACES)
