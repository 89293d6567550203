"""A comparison's answer in the question's own words: 够 or 不够, or the name of the side that wins."""

import re
from collections.abc import Sequence
from itertools import accumulate, islice, product, takewhile
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.expression import Expression, leaves
from solver.core.messages import Message, message
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.script import fold
from solver.language.words import cut, part_of_speech
from solver.models.formulation import Comparison
from solver.solving.outcomes.finishing import start
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.tidying import tidy
from solver.solving.story.text import Story
from solver.solving.story.wanted import NO_ASK

# The group that matches is the word that answers yes.
_YES_OR_NO = regex(
    "([够能会对行是])不\\1|(有)没有|(可以)不可以|可不(可以)|([能是])否|([^,。?]得[及下起完了到])吗"
    "|(够|能|会|可以|需要|符合)[^,。?]{0,18}吗|([对行]|合格|达标|合适|[划合]算)了?吗|[^,。?]吗"
)
_ARTICLE = regex("一[个块根条支本辆种台张副件双]|买|而")
_COUNT = regex(f"[0-9{COUNTS_TO_TEN}]")
_LONGEST_NAME = 6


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
    if (names := name_sides(story, comparison.sides)) is None:
        answer = story.say("explaining.side", value=write_exact(sides[verdict].value))
        return Verdict(sides, Answer(kind="text", value=answer), message("explaining.unnamed_side"))
    return Verdict(sides, Answer(kind="text", value=names[verdict]))


def _yes_or_no(story: Story, holds: bool) -> tuple[Answer, Message | None]:
    asked = list(_YES_OR_NO.finditer(story.plain))
    group = asked[-1].lastindex if asked else None
    yes = story.text[slice(*asked[-1].span(group))] if group else "是"
    no = {"是": "否", "有": story.say("explaining.has_not")}.get(yes) or (
        yes.replace("得", "不") if "得" in yes else f"不{yes}"
    )
    return Answer.truth(holds, yes if holds else no), None if len(asked) == 1 else message(
        "explaining.unclear_question"
    )


def name_sides(story: Story, sides: Sequence[Expression]) -> list[str] | None:
    """A story tells of its sides in parallel, and their names are what differs at the start of each telling.

    None where there are no such names, or two sets of them, or the question names other things.
    """
    used = [{leaf.quantity for leaf in leaves(side) if leaf.quantity is not None} for side in sides]
    own = [mine.difference(*(other for other in used if other is not mine)) for mine in used]
    if not all(own):
        return None
    found = set()
    for pick in (min, max):
        tellings = product(*(_openings(story, pick(mine), set().union(*own) - mine) for mine in own))
        found |= set(islice(filter(None, (_names_at(story, starts) for starts in tellings)), 1))
    question = story.plain[story.spans[-1].end :]
    if re.search("[和与还][^,。]*,?[^,。]*[谁哪]|还是", question):
        found = {names for names in found if all(fold(name) in question for name in names)}
    return list(found.pop()) if len(found) == 1 else None


def _openings(story: Story, index: int, others: set[int]) -> list[int]:
    """Where a quantity's clause starts, and the two before it, unless they tell of another side."""
    earliest = max((story.spans[other].end for other in others if other < index), default=0)
    starts: list[int] = []
    position = story.spans[index].start
    while position >= 0 and len(starts) < 3 and (start := story.clause_at(position).start) >= earliest:
        article = _ARTICLE.match(story.plain, start)
        starts.append(article.end() if article else start)
        position = start - 1
    return starts


def _names_at(story: Story, starts: Sequence[int]) -> tuple[str, ...] | None:
    """The shortest openings that differ, and after which the clauses go on alike."""
    texts = [story.plain[start : story.clause_at(start).end] for start in starts]
    ends = (range(1, min(len(text), _LONGEST_NAME + 1)) for text in texts)
    for lengths in sorted(product(*ends), key=sum) if len(texts) < 5 else ():
        names = [text[:length] for text, length in zip(texts, lengths, strict=True)]
        rests = [text[length:] for text, length in zip(texts, lengths, strict=True)]
        if len({_COUNT.sub("0", rest[0]) for rest in rests}) > 1 or len(set(names)) < len(names):
            continue
        # Only people's names come in two lengths.
        is_even = len(set(lengths)) == 1 or (set(lengths) == {2, 3} and "谁" in story.plain)
        if not is_even or any(re.search("[0-9]", name) for name in names):
            return None
        # 客车 and 货车 go on alike after one character, in the middle of a word.
        more = _rest_of_noun(texts, lengths)
        whole = [
            story.text[start : start + length + more] for start, length in zip(starts, lengths, strict=True)
        ]
        return tuple(whole) if all(map(_can_be_a_name, whole)) else None
    return None


def _rest_of_noun(texts: Sequence[str], lengths: Sequence[int]) -> int:
    columns = zip(*(text[length:] for text, length in zip(texts, lengths, strict=True)), strict=False)
    shared = "".join(column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns))
    ends = accumulate(map(len, cut(texts[0])))
    inside = next(end for end in ends if end >= lengths[0]) - lengths[0]
    following = next(iter(cut(shared)), "")
    is_noun = lengths[0] == 1 and part_of_speech(following) in ("n", "nr", "q")
    return min(len(shared), max(inside, len(following) * is_noun)) if lengths[0] <= 2 else 0


def _can_be_a_name(words: str) -> bool:
    return not re.search("^[每又再还共其]|[了的是有在每比用和]", fold(words))
