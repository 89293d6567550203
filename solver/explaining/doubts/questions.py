"""Questions that one expression over the stated numbers doesn't answer."""

import re
from collections.abc import Iterator

from solver.arithmetic.expression import leaves
from solver.explaining.asking import wants_several_values
from solver.explaining.outcome import Outcome
from solver.explaining.precision import find_precision
from solver.messages import Message, message

_WHETHER = "够不够|能不能|能否|是否|可不可以|会不会|对不对|有没有|是不是"
_YES_OR_NO = "够[^,。?]{0,8}吗|[能会可][^,。?]{0,14}[完下到上过得]了?吗|[对行]吗|合适吗"
_WHICH = r"谁|哪(?:一?[个种家辆位只条根块班组天队些边]|里|儿)|还是[^,。]{0,12}\?|划算|(?<!综)合算"
_COMPARISON = re.compile(f"{_WHETHER}|{_YES_OR_NO}|{_WHICH}")

_FACTORS = "公[因约倍]数|[质素合]数|[因约]数有|的倍数|整除|互质"
_FACTORS_IN_A_STORY = "[没无]有?剩余|(?:再次|下一?次|又)同[时一]|[0-9]个[0-9]个地?数"
_MAKING_IT_EVEN = "(?:至少|最少)[再还要]{0,2}(?:拿[走掉出来]|去掉|[添加补]上?|增加)(?:多少|几)"
_LAST_GROUP = "最后一[^,。?]{0,5}(?:多少|几)"
_COUNTING_CASES = "保证|[几少]种(?:不同|的?[^,。?]{0,3}(?:法|方案|搭配|可能|组合))"
_EVERY_PAIR = "握[一1]?次?手|每两[个人队支][^,。?]{0,8}[赛通]"
_PATTERNS = "规律|最大能填|[0-9]到[0-9]+的[^,。?]{0,6}和"
_PLACE_VALUE = "最[大小]的?[一两二三四五]位数|[个十百]位上?的?数字?|[0-9]个[十百千万][和、]"
_TELLING_TIME = "星期几|周几|几月|[几少]点[几钟半开到出结起回放]|什么时[候间刻]|[午晚早是]上?几时"
_BEYOND_ARITHMETIC = re.compile(
    f"{_FACTORS}|{_FACTORS_IN_A_STORY}|{_MAKING_IT_EVEN}|{_LAST_GROUP}|{_COUNTING_CASES}|{_EVERY_PAIR}"
    f"|{_PATTERNS}|{_PLACE_VALUE}|{_TELLING_TIME}"
)
_EXTREME = re.compile("最[大小长短](?:可能|可以)?[是为有=]?$|(?:至少|最少|最多)有$")
_ROUGHLY = re.compile("大约|大概|估[计算一]")


def doubt_question(outcome: Outcome) -> Iterator[Message]:
    story, ask = outcome.story, outcome.ask
    if comparison := _COMPARISON.search(story.plain):
        yield message("explaining.comparison", words=story.quote(comparison))
    elif not outcome.asks:
        yield message("explaining.unclear_question")
    if wants_several_values(story) and len(outcome.answers) == 1:
        yield message("explaining.several_values")
    extreme = _EXTREME.search(story.plain, ask.clause.start, ask.slot.start)
    if kind := _BEYOND_ARITHMETIC.search(story.plain) or extreme:
        yield message("explaining.beyond_arithmetic", words=story.quote(kind))
    if _wants_estimate(outcome):
        yield message("explaining.estimate")


def _wants_estimate(outcome: Outcome) -> bool:
    """大约 in the question asks for an estimate, unless the data or π are what is approximate."""
    story, ask = outcome.story, outcome.ask
    if not _ROUGHLY.search(ask.words) or outcome.rounding or find_precision(story.plain):
        return False
    in_whole_numbers = all(leaf.value.denominator == 1 for leaf in leaves(outcome.expression))
    return in_whole_numbers and "约" not in story.plain[: ask.clause.start] and outcome.value % 10 != 0
