"""Questions that one expression over the stated numbers doesn't answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.core.expression import WHOLE_DIVISIONS
from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.precision import find_precision
from solver.solving.story.text import Story, per_story
from solver.solving.story.wanted import asks_in_two_units, wants_several_values

_WHETHER = "够不够|能不能|能否|是否|可不可以|会不会|对不对|有没有|是不是"
_YES_OR_NO = "够[^,。?]{0,8}吗|[能会可][^,。?]{0,14}[完下到上过得]了?吗|[对行]吗|合适吗"
_WHICH_ONE = "哪(?!一?个数(?:[的是,?。]|$))(?:一?[个种家辆位只条根块班组天队些边]|里|儿)"
_WHICH = rf"谁|{_WHICH_ONE}|还是[^,。]{{0,12}}\?|划算|(?<!综)合算"
_COMPARISON = regex(f"{_WHETHER}|{_YES_OR_NO}|{_WHICH}")

_GREATEST_DIVISOR = "最大的?公[因约]数"
_COMMON_IN_A_STORY = (
    "[没无]有?剩余(?=.*最[长大多])|最[长大多](?=.*[没无]有?剩余)|(?:再次?|下一?次|又)同[时一]"
)
_COMMON = regex(f"{_GREATEST_DIVISOR}|最小的?公倍数|{_COMMON_IN_A_STORY}|[0-9]个[0-9]个地?数")
_MAKING_IT_EVEN = f"(?:至少|最少)[再还要]{{0,2}}(?:拿[走掉出来]|去掉|[添加补]上?|增加){HOW_MANY}"
_LEFT_BY_DIVIDING = regex(f"{_MAKING_IT_EVEN}(?=.*(?:正好|刚好|恰好|整除|平均))")
_LAST_GROUP = regex(f"最后一[^,。?]{{0,5}}{HOW_MANY}")
_FACTORS = "[质素合]数|[因约]数有|的倍数|整除|互质"
_COUNTING_CASES = "保证|[几少]种(?:不同|的?[^,。?]{0,3}(?:法|方案|搭配|可能|组合))"
_PATTERNS = "规律|第[二三23]次(?:相遇|追上)|最大能填|[0-9]到[0-9]+的[^,。?]{0,6}和"
_PLACE_VALUE = "最[大小]的?[一两二三四五]位数|[个十百]位上?的?数字?|[0-9]个[十百千万][和、]"
_REASONING = regex(f"{_FACTORS}|{_COUNTING_CASES}|{_PATTERNS}|{_PLACE_VALUE}")
_WHICH_DAY = "星期几|(?<![几少0-9])周几|几月(?:几|份|[?。])"
_WHICH_HOUR = "[几少]点[几钟半开到出结起回放]|什么时[候间刻]|[午晚早]上?几时"
_NO_NUMBER = regex(f"{_WHICH_DAY}|(?P<hour>{_WHICH_HOUR})|什么(?:颜色|图形|形状)|有哪些|哪几")
_DIGITS = f"{HOW_MANY}个?位(?:小数|数)|(?:积|商|结果|得数)[的得]?(?:末尾|中间|最高位|个位)|是多少小数"
_THE_SUM_ITSELF = "算式[^,。?]{0,2}表示|的算式是|读作|写作|[+*×](?:…|\\.{3})"
_ABOUT_WRITING = regex(f"{_DIGITS}|{_THE_SUM_ITSELF}")
_EXTREME = regex("最[大小长短](?:可能|可以)?[是为有=]?$|(?:至少|最少|最多)有$")
_ROUGHLY = regex("大约|大概|估[计算一]")


class _Cues(NamedTuple):
    comparison: re.Match[str] | None
    no_number: re.Match[str] | None
    about_writing: re.Match[str] | None
    common: re.Match[str] | None
    remainder: re.Match[str] | None
    reasoning: re.Match[str] | None


@per_story
def _find_cues(story: Story) -> _Cues:
    plain = story.plain
    comparisons = (found for found in _COMPARISON.finditer(plain) if _is_asked(story, found))
    no_numbers = (found for found in _NO_NUMBER.finditer(plain) if _is_asked(story, found))
    last_group = _LAST_GROUP.search(plain) if "每" in plain else None
    return _Cues(
        next(comparisons, None),
        next(no_numbers, None),
        _ABOUT_WRITING.search(plain),
        _COMMON.search(plain),
        _LEFT_BY_DIVIDING.search(plain) or last_group,
        _REASONING.search(plain),
    )


def _is_asked(story: Story, words: re.Match[str]) -> bool:
    """The 谁 of 比赛看谁跑得快 is part of the story, which goes on to give its numbers."""
    end = story.clause_at(words.end() - 1).end
    return story.plain.startswith("?", end) or not any(span.start > end for span in story.spans)


def doubt_question(outcome: Outcome) -> Iterator[Message]:
    story, ask, cues = outcome.story, outcome.ask, _find_cues(outcome.story)
    if cues.comparison:
        yield message("explaining.comparison", words=story.quote(cues.comparison))
    elif cues.no_number and not (cues.no_number["hour"] and _tells_the_time(outcome)):
        yield message("explaining.not_a_number", words=story.quote(cues.no_number))
    elif cues.about_writing:
        yield message("explaining.about_writing", words=story.quote(cues.about_writing))
    elif not outcome.asks:
        yield message("explaining.unclear_question")
    if wants_several_values(story) and len(outcome.answers) == 1:
        yield message("explaining.several_values")
    operators = {step.operator for step in outcome.steps}
    has_common = not operators.isdisjoint(("gcd", "lcm"))
    divides_wholly = outcome.division is not None or not operators.isdisjoint(WHOLE_DIVISIONS)
    if cues.common and not has_common:
        yield message("explaining.needs_common", words=story.quote(cues.common))
    elif cues.remainder and not (divides_wholly or has_common):
        yield message("explaining.needs_remainder", words=story.quote(cues.remainder))
    elif not (has_common or divides_wholly or outcome.rounding):
        extreme = _EXTREME.search(story.plain, ask.clause.start, ask.slot.start)
        if kind := cues.reasoning or extreme:
            yield message("explaining.beyond_arithmetic", words=story.quote(kind))
    if _wants_estimate(outcome):
        yield message("explaining.estimate")


def _tells_the_time(outcome: Outcome) -> bool:
    """9时15分 and 11时 are times of day as they are written, where 9.25时 and 下午15时 are not."""
    is_whole = outcome.value.denominator == 1
    return is_whole and (
        asks_in_two_units(outcome.asks) or (outcome.ask.unit is not None and outcome.value <= 12)
    )


def _wants_estimate(outcome: Outcome) -> bool:
    """大约 in the question asks for an estimate, unless the data or π are what is approximate."""
    story, ask = outcome.story, outcome.ask
    if not _ROUGHLY.search(ask.words) or outcome.rounding or find_precision(story):
        return False
    in_whole_numbers = all(leaf.value.denominator == 1 for leaf in outcome.leaves)
    return in_whole_numbers and "约" not in story.plain[: ask.clause.start] and outcome.value % 10 != 0
