"""A blank that names its own choices: 3/4比2/3_(填“大”或“小”)."""

import re

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.solving.rules.blanks import context_of
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.truth import judge

_HINT = regex(r"[,。]?\(选?填[写入上]?:?((?:[^()或、]{1,6}[或、])+[^()或、]{1,6})\)")


def solve(query: Query) -> Finding | None:
    if not (hint := _HINT.search(query.text)) or (claim := _HINT.sub("", query.text)).count("_") != 1:
        return None
    words = re.findall("[^或、“”「」\"']+", hint[1])
    outcomes = [judge(claim.replace("_", word), context_of(query)) for word in words]
    fitting = [(word, each) for word, each in zip(words, outcomes, strict=True) if each and each.is_true]
    if len(fitting) != 1:
        return None
    word, outcome = fitting[0]
    return Finding(
        (Answer(kind="text", value=query.own(word)),), Working(steps=outcome.steps), outcome.doubts
    )
