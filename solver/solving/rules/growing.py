"""Counts that grow by a rule: the nth figure of a pattern, and the pairs among n things."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.solving.rules.phrases.discourse import spelt
from solver.solving.rules.rule import Finding, Query

_CASE = regex(
    r"[^0-9_]*?(?P<place>[0-9]+|n)(?P<counter>[个张幅层排])[^0-9_]*(?P<count>[0-9]+|_)(?P<unit>[^0-9_])(?P<thing>[^0-9_]{0,3})"
)
_PATTERN = regex("…|规律|照这样|像这样|依此|以此")
_PAIRS = regex(
    r"[^0-9]*(?:(?:直线|线段|笔直)[^0-9]*上[^0-9]*?(?P<points>[0-9]{1,3})个[^0-9,]*点,[^0-9,]*共有_条(?:不同的)?线段"
    r"|(?P<people>[0-9]{1,3})[个名位支][^0-9]*每[两2][个名位支]?[^0-9,]{0,4}(?:握一次手|通一次电话|比?赛一场),"
    r"一?共[^0-9,]{0,4}_(?P<unit>[次场])(?:手|电话|比赛)?)"
)


def solve(query: Query) -> Finding | None:
    """Two cases fit any pattern, so it takes a third to be sure that it grows evenly."""
    if not _PATTERN.search(query.text) or not re.search("[摆拼搭围]|图", query.text):
        return None
    clauses = [
        each.strip("…") for each in re.split("[,。;?…]", spelt(query.text)) if re.search("[0-9_]", each)
    ]
    cases = [case for each in clauses if (case := _CASE.fullmatch(each))]
    if len(cases) < len(clauses) or len({(case["counter"], case["unit"]) for case in cases}) != 1:
        return None
    if len({case["unit"] + case["thing"] for case in cases if case["thing"]}) > 1:
        return None
    known = [(int(c["place"]), int(c["count"])) for c in cases if (c["place"] + c["count"]).isdigit()]
    asks = cases[len(known) :]
    if len(known) < 2 or [place for place, _ in known] != list(range(1, len(known) + 1)):
        return None
    first, step = known[0][1], known[1][1] - known[0][1]
    if not asks or step <= 0 or any(count != first + (place - 1) * step for place, count in known):
        return None
    if any(ask["count"] != "_" or re.search("[比多少共前]", ask[0]) for ask in asks):
        return None
    answers, lines = [], []
    for ask in asks:
        if ask["place"] == "n":
            formula = f"{step if step > 1 else ''}n{first - step:+}".removesuffix("+0")
            answers.append(Answer(kind="expression", value=formula))
        else:
            count = Fraction(first + (int(ask["place"]) - 1) * step)
            answers.append(Answer(value=count, unit=query.own(ask["unit"])))
        lines.append(f"{first}＋({ask['place']}－1)×{step}＝{answers[-1].plain}")
    doubts = () if len(known) > 2 else (message("phrases.pattern"),)
    return Finding(tuple(answers), Working(steps=tuple(lines)), doubts)


def pairs(query: Query) -> Finding | None:
    if not re.search("线段|每[两2]", query.text):
        return None
    text = re.sub(r"[。?]?\(图中[^()]*\)|￼", "", spelt(query.text)).rstrip("。?")
    if not (asked := _PAIRS.fullmatch(text)) or re.search("[和与组双]|不(?!同)|主客|淘汰", text):
        return None
    count = int(asked["points"] or asked["people"])
    total = count * (count - 1) // 2
    # A segment's own ends may or may not be among the points.
    doubts = (message("rules.ends_counted"),) if asked["points"] and "直线上" not in text else ()
    answer = Answer(value=Fraction(total), unit=query.own(asked["unit"] or "条"))
    return Finding((answer,), Working(steps=(f"{count}×({count}－1)÷2＝{total}",)), doubts)
