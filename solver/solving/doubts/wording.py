"""Words that change the arithmetic, and that the model is apt to read past."""

import re
from collections.abc import Iterator

from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.solving.outcomes.outcome import Outcome
from solver.solving.story.text import Story, per_story

_COUNT = f"[0-9{COUNTS_TO_TEN}]{{1,4}}"
_ENGLISH = "(?<![a-z])(?:off|free|each|half|twice|dozen|more|less)(?![a-z])"
_UNFAMILIAR = regex(f"{_ENGLISH}|几多(?!少)|[咗嘅喺冇哋啲畀]|仲有|翻了?{_COUNT}番")
_INEXACT = regex(
    r"[0-9]{0,9}0[多余几](?=[个只本人名元米张棵页岁]|千[克米])|十[几多](?=[个只本人名元米张棵页岁])"
    r"|(?<![a-z0-9])[abnxy](?=[个只本人名元米张棵页岁天]|厘米|小时|千[克米])"
)
_UNPRICED = regex(
    r"买了?(一[^,。0-9和]{2,5})和[^,。]{0,6}[0-9]元的|[0-9]元的[^,。0-9]{1,5}和(一[^,。0-9]{2,5}),"
)


def doubt_wording(outcome: Outcome) -> Iterator[Message]:
    story = outcome.story
    yield from _doubt_story(story)
    if story.has(_UNPRICED.pattern) and (thing := _unpriced(outcome)):
        yield message("explaining.unpriced", words=thing)


@per_story
def _doubt_story(story: Story) -> list[Message]:
    return list(_find_hard_words(story))


def _find_hard_words(story: Story) -> Iterator[Message]:
    if unfamiliar := _UNFAMILIAR.search(story.plain):
        yield message("explaining.unfamiliar", words=story.quote(unfamiliar))
    if (inexact := _INEXACT.search(story.plain)) and not story.has("设"):
        yield message("gaps.vague", words=story.quote(inexact))


def _unpriced(outcome: Outcome) -> str:
    """有20元，买了一本书和一支5元的笔，还剩多少元？"""
    story, ask = outcome.story, outcome.ask
    match = _UNPRICED.search(story.plain)
    if match is None or len(re.findall("[0-9]元", story.plain)) > 2:
        return ""
    wants_change = ask.wants_leftover or "找" in ask.before
    return story.text[slice(*match.span(match.lastindex or 0))] if wants_change else ""
