"""Another question about the same story, for a value that the story settles."""

import re
from collections.abc import Iterator
from fractions import Fraction
from random import Random

from solver.core.expression import Expression, Number, Operation, leaves, operations
from solver.core.problem import Problem
from solver.research.data.augmenting.clauses import (
    CONDITION,
    Clause,
    Clauses,
    Variant,
    is_plainly_stated,
    is_share,
    is_tidy,
    read_story,
    tell,
    unbound,
)
from solver.research.data.augmenting.comparisons import Asked, compared_amounts, parallel_amounts

_USES_UP = re.compile("用去|用掉|运走|卖出|售出|卖掉|吃掉|剪去|截去|借出|烧去|[用吃看读修卖烧行]了")
_OF_THE_WHOLE = re.compile("了?(?:(?:它|其中|全[书长程部]|总[数长]|总页数|这[^的]{2,4})的)?")
_REST = re.compile("(?:如果|把)?(?:剩下|余下|其余|剩余)的?")
_CHANGES = re.compile("[又再给剩后]|现在|这时")
_ONE = Number(Fraction(1))


def ask_another_question(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    story = read_story(problem)
    if story is None or not is_plainly_stated(problem):
        return None
    stated = {quantity.value for quantity in problem.quantities}
    options = [
        asked
        for asked in (
            *compared_amounts(story, equation),
            *parallel_amounts(story),
            *_used_and_left(story, equation, problem.asked_unit),
            *_rest_before_sharing(story, equation),
            *_rate_steps(story, equation),
        )
        if asked.equation.value > 0 and asked.equation.value not in (equation.value, *stated)
    ]
    if not options:
        return None
    asked = rng.choice(options)
    facts, spare = story.facts[: asked.last_fact + 1], story.facts[asked.last_fact + 1 :]
    # Facts that the new question doesn't need are natural distractors, unless they move the story on.
    is_inert = all(
        fact.quantities
        and fact.has_subject
        and not (_CHANGES.search(fact.text) or CONDITION.search(fact.text))
        for fact in spare
    )
    if is_inert and asked.is_specific and rng.random() < 0.6:
        facts = story.facts
    facts = [*facts[:-1], facts[-1]._replace(text=re.sub("[以之]?后$", "", facts[-1].text))]
    return Variant(tell(facts, asked.question), unbound(asked.equation))


def _used_and_left(story: Clauses, equation: Expression, unit: str) -> Iterator[Asked]:
    """Where one share of a whole is used up: the part used, and the part left."""
    counted = [(place, fact, q) for place, fact in enumerate(story.facts) for _, q in fact.quantities]
    shares = [entry for entry in counted if is_share(entry[2]) and entry[2].value < 1]
    amounts = [q for _, _, q in counted if q.unit and q.unit == unit]
    if len(counted) != 2 or len(shares) != 1 or len(amounts) != 1 or story.question.quantities:
        return
    _, fact, quantity = shares[0]
    before, after = fact.around(quantity)
    verb = _USES_UP.search(before)
    if (
        not verb
        or after
        or CONDITION.search(before)
        or "比" in before
        or not _OF_THE_WHOLE.fullmatch(before[verb.end() :])
    ):
        return
    share, amount = Number(quantity.value, quantity.written), Number(amounts[0].value, amounts[0].written)
    rest = Operation("-", _ONE, share)
    wholes = (Operation("/", amount, share), Operation("/", amount, rest))
    whole: Expression
    if (
        equation.value in (amount.value * share.value, amount.value * rest.value)
        and counted[0][2] is amounts[0]
    ):
        whole = amount
    elif any(option.value == equation.value for option in wholes) and not re.search(
        f"剩|没|{verb[0][0]}", story.question.text
    ):
        whole = equation
    else:
        return
    last = len(story.facts) - 1
    if is_tidy(whole.value * share.value) and story.facts[last].quantities:
        yield Asked(
            f"{before[: verb.end()].removesuffix('了')}了多少{unit}", Operation("*", whole, share), last
        )
        yield Asked(f"还剩多少{unit}", Operation("*", whole, rest), last, is_specific=False)


def _rest_before_sharing(story: Clauses, equation: Expression) -> Iterator[Asked]:
    """In (a－b)÷c with `剩下的…`, the rest itself."""
    clauses = [*story.facts, story.question]
    place = next((place for place, clause in enumerate(clauses) if _REST.match(clause.text)), 0)
    if not place or not isinstance(equation, Operation) or equation.operator != "/":
        return
    rest = equation.front
    told = {index: quantity for fact in clauses[:place] for index, quantity in fact.quantities}
    if (
        isinstance(rest, Operation)
        and rest.operator == "-"
        and {leaf.quantity for leaf in leaves(rest)} == set(told)
    ):
        whole = leaves(rest)[0]
        is_stated = rest.front is whole and whole.quantity is not None
        if is_stated and whole.quantity is not None and (unit := told[whole.quantity].unit):
            yield Asked(f"还剩多少{unit}", rest, place - 1, is_specific=False)


def _rate_steps(story: Clauses, equation: Expression) -> Iterator[Asked]:
    """A first step that finds a rate, or uses one."""
    told = {index: (place, fact, q) for place, fact in enumerate(story.facts) for index, q in fact.quantities}
    for step in operations(equation):
        front, back = step.front, step.back
        if not (isinstance(front, Number) and isinstance(back, Number) and is_tidy(step.value)):
            continue
        if front.quantity not in told or back.quantity not in told:
            continue
        first, second = told[front.quantity], told[back.quantity]
        last = max(first[0], second[0])
        if (
            not first[2].unit
            or not second[2].unit
            or first[2].unit == second[2].unit
            or "倍" in first[1].text + second[1].text
        ):
            continue
        if step.operator == "/" and first[1] is second[1] and len(first[1].quantities) == 2:
            (opening, following), (leading, noun) = first[1].around(second[2]), first[1].around(first[2])
            verb = leading[len(first[1].text) - len(following) :]
            verb = re.sub("一共|总共|共|了|就", "", verb)
            is_in_order = second[2].start < first[2].start and not re.search("[用花买了前]$", opening)
            if is_in_order and verb and _is_plain(opening + verb + noun):
                subject = re.sub("^一(?=[辆台个列架艘])", "这", opening.removeprefix("已知"))
                question = f"{subject}平均每{second[2].unit}{verb}多少{first[2].unit}{noun}"
                yield Asked(question, step, last, is_specific=False)
        if step.operator == "*":
            for (_, fact, rate), (_, other, count) in ((first, second), (second, first)):
                before, noun = fact.around(rate)
                per = re.search(f"每{re.escape(count.unit)}(\\D{{0,4}})$", before)
                is_only_rate = sum(clause.text.count("每") for clause in story.facts[: last + 1]) == 1
                # With two movers, 这5小时一共行 could be about either.
                is_only_rate &= not any(
                    re.search("同时|共同|一起|[两二][人队车]|相[向遇对]|合[作做修]", c.text)
                    for c in story.facts
                )
                if (
                    per
                    and is_only_rate
                    and other is not fact
                    and count.kind == "digits"
                    and _is_plain(per[1] + noun)
                ):
                    yield from _total_at_rate(per[1], f"{rate.unit}{noun}", other, count.unit, step, last)


def _total_at_rate(
    verb: str, asked: str, counted: Clause, unit: str, step: Operation, last: int
) -> Iterator[Asked]:
    if re.search("提前|比|[多少剩还]", counted.text) or len(counted.quantities) > 1:
        return
    number = counted.quantities[0][1]
    if number.value.denominator == 1 and re.fullmatch("[可以能要]*[^\\d]?|生产|行驶|加工|售价", verb):
        yield Asked(
            f"这{number.value}{unit}一共{re.sub('是|售价', '', verb)}多少{asked}",
            step,
            last,
            is_specific=False,
        )


def _is_plain(words: str) -> bool:
    return len(words) <= 14 and not re.search("[每比多少的和、又再第后剩把给分成]|如果|若|\\d", words)
