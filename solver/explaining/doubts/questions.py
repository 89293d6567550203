"""Questions that one expression over the stated numbers doesn't answer."""

import re
from collections.abc import Iterator

from solver.arithmetic.expression import leaves
from solver.explaining.asking import wants_several_values
from solver.explaining.outcome import Outcome
from solver.explaining.precision import find_precision
from solver.messages import Message, message

_COMPARISON = re.compile(
    "够不够|够[^,。?]{0,8}吗|能不能|能否|是否|可不可以|会不会|对不对|有没有|是不是"
    "|[能会可][^,。?]{0,14}[完下到上过得]了?吗|[对行]吗|合适吗|划算|(?<!综)合算|还是[^,。]{0,12}\\?"
    "|谁|哪(?:一?[个种家辆位只条根块班组天队些边]|里|儿)"
)
_BEYOND_ARITHMETIC = re.compile(
    "公[因约倍]数|[质素合]数|[因约]数有|的倍数|整除|互质"
    "|(?:正好|刚好|恰好|都)[^,。?]{0,6}(?:没有剩余|无剩余)|没有剩余|(?:再次|下一?次|又)同[时一]"
    "|[0-9]个[0-9]个地?数|保证|[几少]种(?:不同)?的?[^,。?]{0,3}(?:法|方案|搭配|可能|组合)|[几少]种不同"
    "|规律|[最]大能填|最[大小]的?[一两二三四五]位数|[个十百]位上?的?数字?|握[一1]?次?手|每两[个人队支][^,。?]{0,8}[赛通]"
    "|星期几|周几|几月|[几少]点(?:[几钟半]|[开到出结起回放])|什么时[候间刻]|(?:[上下中]午|[早晚]上|是)几时"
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
    if (kind := _BEYOND_ARITHMETIC.search(story.plain)) or (
        not outcome.rounding and (kind := _EXTREME.search(story.plain, ask.clause.start, ask.slot.start))
    ):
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
