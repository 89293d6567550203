"""A comparison's answer in the question's own words: 够 or 不够, or the name of the side that wins."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.expression import Expression, leaves
from solver.core.messages import Message, message
from solver.core.numbers import write_exact
from solver.language.words import cut, part_of_speech
from solver.models.formulation import Comparison
from solver.solving.outcomes.finishing import start
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.tidying import tidy
from solver.solving.story.text import Story
from solver.solving.story.wanted import NO_ASK

# The first group that matches is the word that answers yes.
_YES_OR_NO = re.compile(
    "([够能会对行是])不\\1|(有)没有|(可以)不可以|可不(可以)|([能是])否"
    "|(够)[^,。?]{0,8}吗|(能|会|可以)[^,。?]{0,16}吗|([对行])吗|(合格|达标|合适)了?吗|[^,。?]吗"
)
_NAMED = re.compile(
    "方案[一二三ab]|[甲乙丙丁abc](?:[队班组厂车店杯桶]|商[店场]|超市|银行|套餐|旅行社|品牌|种)?|[大中小][瓶盒包袋箱桶]"
)
_NAME_PARTS = ("n", "nr", "ns", "a", "b", "x", "m")
_NO_NAME = re.compile("每|[一两同][个种样]|如果|其中|平均")


class Verdict(NamedTuple):
    sides: tuple[Outcome, ...]
    answer: Answer
    doubt: Message | None = None
    """Where the words for the answer are not sure."""


def decide(story: Story, comparison: Comparison) -> Verdict:
    sides = tuple(start(story, (), NO_ASK, tidy(story, side)) for side in comparison.sides)
    verdict = Comparison(comparison.relation, tuple(side.expression for side in sides)).verdict
    if isinstance(verdict, bool):
        return Verdict(sides, *_yes_or_no(story, verdict))
    if verdict is None:
        return Verdict(sides, Answer(kind="text", value=story.say("explaining.all_equal")))
    names = name_sides(story, comparison.sides)
    if names is None:
        answer = story.say("explaining.side", value=write_exact(sides[verdict].value))
        return Verdict(sides, Answer(kind="text", value=answer), message("explaining.unnamed_side"))
    doubt = None if are_alike(names) else message("explaining.unnamed_side")
    return Verdict(sides, Answer(kind="text", value=names[verdict]), doubt)


def _yes_or_no(story: Story, holds: bool) -> tuple[Answer, Message | None]:
    asked = list(_YES_OR_NO.finditer(story.plain))
    group = asked[-1].lastindex if asked else None
    word = story.text[slice(*asked[-1].span(group))] if group else "是"
    written = word if holds else story.say("explaining.has_not") if word == "有" else f"不{word}"
    return Answer.truth(holds, written), None if len(asked) == 1 else message("explaining.unclear_question")


def name_sides(story: Story, sides: Sequence[Expression]) -> list[str] | None:
    """Each side is named in the words that lead up to the first number that it alone uses."""
    used = [{leaf.quantity for leaf in leaves(side) if leaf.quantity is not None} for side in sides]
    own = [mine.difference(*(other for other in used if other is not mine)) for mine in used]
    if not all(own):
        return None
    names = []
    for mine in own:
        end = story.spans[min(mine)].start
        earlier = [story.spans[index].end for other in own for index in other if index < min(mine)]
        names.append(_name_within(story, max(earlier, default=0), end))
    return names if all(names) and len(set(names)) == len(names) else None


def _name_within(story: Story, earliest: int, end: int) -> str:
    """What opens the number's clause or, failing that, an earlier one."""
    while end >= earliest:
        start = story.clause_at(end).start
        if start < earliest:
            return ""
        if named := _NAMED.search(story.plain, start, end):
            return story.quote(named)
        length = 0
        for word in cut(story.plain[start:end]):
            if part_of_speech(word) not in _NAME_PARTS or _NO_NAME.match(word) or not word.isalpha():
                break
            length += len(word)
        if length > 1:
            return story.text[start : start + length]
        end = start - 1
    return ""


def are_alike(names: Sequence[str]) -> bool:
    """小华 and 小丽, or 客车 and 货车. Others may have taken in a word too many."""
    return len(set(map(len, names))) == 1 and len(names[0]) <= 3
