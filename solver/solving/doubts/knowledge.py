"""Problems that need a number which they don't state, where the expression has none."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from solver.core.expression import Operation, leaves
from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN
from solver.solving.doubts.needs import NEEDS, Need
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story, per_story

_LIMBS = (
    "[条只]腿|只脚|个轮子|个车轮|只眼睛|只耳朵|[个根]手指|[只对]翅膀|只手(?![套表机])|[根支]筷子|只[鞋袜]"
)
_PERIOD = regex(
    "(?<![第这那每同上下前后0-9])(?:[一1]个?(?:周|星期|礼拜|月|年|天|昼夜|小时)|半个?(?:年|月|小时|天))(?![级])"
    f"|全年|[上下]半年|季度|(?:[0-9]|[{ONE_TO_TEN}])月份?(?![0-9{ONE_TO_TEN}])|[上中下]旬|[闰平]年"
)
_EACH_PERIOD = regex("每个?(分|小时|时|天|日|周|星期|月|季)|[日月](?:平均|产量)")
_PERIOD_ORDER = ("分", "时", "天日夜", "周期拜", "旬", "月份", "度季", "年")
_CLOCK_OR_DATE = regex(
    "[0-9]{1,2}:[0-9]{2}(?![0-9])|[上下中]午[0-9]{1,2}[点时]|[早晚][上晨][0-9]{1,2}[点时]|[0-9]月[0-9]{1,2}[日号]"
)


def doubt_knowledge(outcome: Outcome) -> Iterator[Message]:
    story = outcome.story
    needs, mentions_limbs, is_periodic = (
        _find_needs(story),
        story.has(_LIMBS),
        story.has(_EACH_PERIOD.pattern),
    )
    supplied = _supplied(outcome) if needs or mentions_limbs or is_periodic else set()
    yield from map(message, dict.fromkeys(need.key for need in needs if supplied.isdisjoint(need.constants)))
    if mentions_limbs and (limbs := _unstated_limbs(story, supplied)):
        yield message("explaining.needs_limbs", words=limbs)
    if is_periodic and (period := _unused_period(outcome, supplied)):
        yield message("explaining.needs_period", words=period)
    moments = _find_moments(story)
    if len(moments) > 1 and not story.has("比例|的比|之比") and not _works_with_clock_times(outcome, moments):
        yield message("explaining.needs_clock", first=story.quote(moments[0]), second=story.quote(moments[1]))


@per_story
def _find_needs(story: Story) -> list[Need]:
    return [need for need in NEEDS if all(map(story.has, need.cues)) and not story.has(need.unless)]


@per_story
def _find_moments(story: Story) -> list[re.Match[str]]:
    return list(_CLOCK_OR_DATE.finditer(story.plain))


def _works_with_clock_times(outcome: Outcome, moments: list[re.Match[str]]) -> bool:
    subtracts = any(step.operator == "-" for step in outcome.steps)
    return subtracts and all(_is_counted(outcome, moment) for moment in moments)


def _is_counted(outcome: Outcome, words: re.Match[str]) -> bool:
    """Whether these words enter the expression, as something more than a 1."""
    used = (leaf for leaf in outcome.leaves if leaf.value != 1)
    spans = (outcome.story.spans[leaf.quantity] for leaf in used if leaf.quantity is not None)
    return any(span.start < words.end() and words.start() < span.end for span in spans)


def _supplied(outcome: Outcome) -> set[Fraction]:
    """The numbers that the expression brings to the problem, beyond one use of each stated amount."""
    story = outcome.story
    supplied: set[Fraction] = set()
    uses: Counter[int] = Counter()
    for leaf in outcome.leaves:
        if leaf.quantity is None:
            supplied.add(leaf.value)
            continue
        uses[leaf.quantity] += 1
        # A stated 2米 is a length, and can't also be the 2 of a formula.
        is_bare = (
            outcome.dimensions.unit_of(leaf) is None
            or story.problem.quantities[leaf.quantity].kind == "incidental"
        )
        if is_bare or leaf.value == 1 or (uses[leaf.quantity] > 1 and leaf.value in (2, 3, 4)):
            supplied.add(leaf.value)
    for step in outcome.steps:
        if _repeats_a_term(step):
            supplied.add(Fraction(2))
        elif all(leaf.quantity is None for leaf in leaves(step)):
            supplied.add(step.value)
    return supplied | {1 / value for value in supplied if value}


def _repeats_a_term(step: Operation) -> bool:
    """a＋a and b－a－a double without a 2."""
    earlier = (
        step.front.back
        if isinstance(step.front, Operation) and step.front.operator == step.operator
        else None
    )
    return step.operator in "+-" and (
        step.back == earlier or (step.operator == "+" and step.back == step.front)
    )


def _unstated_limbs(story: Story, supplied: set[Fraction]) -> str:
    """Legs or wheels are counted, and the story doesn't say how many each animal or vehicle has."""
    mentions = list(re.finditer(_LIMBS, story.plain))
    says_how_many = story.has(f"[每一1][只个辆头双][^,。?]{{0,6}}[0-9两二三四六八](?:{_LIMBS})")
    brings_a_number = any(value > 1 for value in supplied)
    return story.quote(mentions[-1])[1:] if mentions and not says_how_many and not brings_a_number else ""


def _unused_period(outcome: Outcome, supplied: set[Fraction]) -> str:
    """每月600元，一年…: a rate for one period and a total for a longer one, with nothing to link them."""
    story = outcome.story
    rates = [_rank(match[1] or match[0][0]) for match in _EACH_PERIOD.finditer(story.plain)]
    if not rates or any(value > 1 and value.denominator == 1 for value in supplied):
        return ""
    for period in _PERIOD.finditer(story.plain):
        is_longer = _rank(period[0]) > min(rates)
        if is_longer and not _is_counted(outcome, period) and not _counts_periods(outcome, min(rates)):
            return story.quote(period)
    return ""


def _counts_periods(outcome: Outcome, rank: int) -> bool:
    """Whether the number of the shorter periods is stated, or is what is asked for."""
    units = [outcome.ask.unit, *(outcome.dimensions.unit_of(leaf) for leaf in outcome.leaves)]
    names = [
        unit.meaning.name.removesuffix("钟") for unit in units if unit and unit.kind in ("time", "calendar")
    ]
    return any(_rank(name) == rank for name in names)


def _rank(period: str) -> int:
    return next((rank for rank, endings in enumerate(_PERIOD_ORDER) if period[-1] in endings), -1)
