"""Questions that one expression over the stated numbers doesn't answer."""

import re
from collections.abc import Iterator
from typing import NamedTuple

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

_WHICH_DAY = "星期几|(?<![几少0-9])周几|几月(?:几|份|[?。])"
_WHICH_HOUR = "[几少]点[几钟半开到出结起回放]|什么时[候间刻]|[午晚早]上?几时"
_NO_NUMBER = regex(f"{_WHICH_DAY}|(?P<hour>{_WHICH_HOUR})|什么(?:颜色|图形|形状)|有哪些|哪几")
_DIGITS = f"{HOW_MANY}个?位(?:小数|数)|(?:积|商|结果|得数)[的得]?(?:末尾|中间|最高位|个位)|是多少小数"
_THE_SUM_ITSELF = "算式[^,。?]{0,2}表示|的算式是|读作|写作|[+*×](?:…|\\.{3})"
_ABOUT_WRITING = regex(f"{_DIGITS}|{_THE_SUM_ITSELF}")
_ROUGHLY = regex("大约|大概|估[计算一]")


class _Cues(NamedTuple):
    comparison: re.Match[str] | None
    no_number: re.Match[str] | None
    about_writing: re.Match[str] | None


@per_story
def _find_cues(story: Story) -> _Cues:
    plain = story.plain
    comparisons = (found for found in _COMPARISON.finditer(plain) if _is_asked(story, found))
    no_numbers = (found for found in _NO_NUMBER.finditer(plain) if _is_asked(story, found))
    return _Cues(next(comparisons, None), next(no_numbers, None), _ABOUT_WRITING.search(plain))


def _is_asked(story: Story, words: re.Match[str]) -> bool:
    """The 谁 of 比赛看谁跑得快 is part of the story, which goes on to give its numbers."""
    end = story.clause_at(words.end() - 1).end
    return story.plain.startswith("?", end) or not any(span.start > end for span in story.spans)


def doubt_question(outcome: Outcome) -> Iterator[Message]:
    story, cues = outcome.story, _find_cues(outcome.story)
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
