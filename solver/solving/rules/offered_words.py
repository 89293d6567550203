"""A blank that names its own choices: 3/4比2/3_(填“大”或“小”)."""

import re
from collections.abc import Mapping
from dataclasses import replace
from os.path import commonprefix

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.script import fold
from solver.solving.explain import unsolved
from solver.solving.rules.blanks import context_of
from solver.solving.rules.phrases.claims import in_script, listing
from solver.solving.rules.phrases.values import Value
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.truth import judge

_HINT = regex(r"[,。]?\(选?填[写入上]?:?((?:[^()或、]{1,6}[或、])+[^()或、]{1,6})\)")
_STATED = "(?P<who{0}>[^0-9,。比]+)(?P<amount{0}>[0-9][0-9./]*[^0-9,。]{{0,8}})[,。;]"
_COMPARED = "(?:那么)?(?P<first>[^0-9,。比]+)比(?P<second>[^0-9,。]+)_(?:一些|[0-9./]+[^0-9,]{0,4})?"
_TWO_AMOUNTS = regex(f"(?:[^0-9]*[,。])?{_STATED.format(1)}{_STATED.format(2)}{_COMPARED}")
_AFTER_STORY = regex(f"(?P<story>[^_]+[,。;]){_COMPARED}")
_CHANGED = regex("[剩余还倍每给又再]|速度|效率|单价|原来|现在")
_WORDS_FOR = {1: tuple("多大长高重远贵"), -1: (*"少小短矮低轻近", "便宜")}
_COMPARATIVES = {*_WORDS_FOR[1], "快"}


def solve(query: Query) -> Finding | None:
    if not (hint := _HINT.search(query.text)) or (claim := _HINT.sub("", query.text)).count("_") != 1:
        return None
    words = re.findall("[^或、“”「」\"']+", hint[1])
    outcomes = [judge(claim.replace("_", word), context_of(query)) for word in words]
    fitting = [(word, each) for word, each in zip(words, outcomes, strict=True) if each and each.is_true]
    if not fitting and query.is_whole and _COMPARATIVES.intersection(words):
        # Left to itself, the generator would fill it with a number.
        reason = message("gaps.open_task", words=query.quote(hint.span()).strip("，。（）(),"))
        finding = _between_two(query, claim, words) or _by_asking(query, claim, words)
        return finding or Finding.of(unsolved(query.item, [reason]))
    if len(fitting) != 1:
        return None
    word, outcome = fitting[0]
    return Finding(
        (Answer(kind="text", value=query.own(word)),), Working(steps=outcome.steps), outcome.doubts
    )


def _between_two(query: Query, claim: str, words: list[str]) -> Finding | None:
    """甲用0.75小时，乙用4/5小时，甲用的时间比乙_: each has one amount, and nothing happens to it."""
    said = _TWO_AMOUNTS.fullmatch(claim)
    if not said or _CHANGED.search(claim[: said.start("first")] + said["first"] + said["second"]):
        return None
    at, amounts = context_of(query), {}
    for place in (1, 2):
        text = said[f"amount{place}"]
        readings = (at.sole("n", text[:end]) for end in range(len(text), 0, -1))
        amounts[said[f"who{place}"]] = next(filter(None, readings), None)
    first, second = (_amount_of(said[side], amounts) for side in ("first", "second"))
    if not first or not second or first is second:
        return None
    # Without units they may be shares of different things.
    counters = {said[amount].lstrip("0123456789")[:1] for amount in ("amount1", "amount2")}
    if not (first.unit and second.unit) and not (first.is_whole and second.is_whole and len(counters) == 1):
        return None
    return _word_for(query, first, second, words)


def _by_asking(query: Query, claim: str, words: list[str]) -> Finding | None:
    """Each side is a question for the generator."""
    said = _AFTER_STORY.fullmatch(claim)
    if not said:
        return None
    what = re.search("(?:[剩余]下)?的[^的]*$", said["first"])
    sides = (said["first"], said["second"] + (what[0] if what and "的" not in said["second"] else ""))
    asked = [query.solvers.by_model(query.about(f"{said['story']}{side}是多少？").item) for side in sides]
    amounts = [context_of(query).sole("n", fold(each.answers[0].printed)) for each in asked if each.answers]
    if (
        len(amounts) < 2
        or not all(amounts)
        or not (finding := _word_for(query, amounts[0], amounts[1], words))
    ):
        return None
    doubt = message("rules.each_side", comparison=finding.working.steps[0])
    return replace(finding, doubts=(doubt,), confidence=min(each.confidence for each in asked))


def _word_for(query: Query, first: Value, second: Value, words: list[str]) -> Finding | None:
    try:
        sign = first.compared(second)
    except ValueError:
        return None
    fitting = [word for word in words if sign and word in _WORDS_FOR[sign]]
    step = in_script(context_of(query), listing([first]) + "＝＞＜"[sign] + listing([second]))
    return found([Answer(kind="text", value=query.own(fitting[0]))], step) if len(fitting) == 1 else None


def _amount_of(name: str, amounts: Mapping[str, Value | None]) -> Value | None:
    """From the clause that starts most like the name."""
    ranked = sorted((len(commonprefix([name, who])), who) for who in amounts)  # noqa: RUF071 (text, not paths)
    return amounts[ranked[-1][1]] if ranked[-1][0] > ranked[0][0] else None
