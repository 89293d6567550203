"""A speed in another unit: 時速90公里，分速是_公尺."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Expression, Number, Operation
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.language.units import meanings
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.rule import Finding, Query, found

_SECONDS = {"时": 3600, "分": 60, "秒": 1}
_LENGTH = "千米|公里|公尺|厘米|公分|米"
_TIME = "小?时|分钟?|秒钟?"
_IS = "(?:大?约)?(?:是|为|=)?"


def _speed(amount: str) -> str:
    return (
        rf"(?:([时分秒])速{_IS}|每({_TIME})(?:[可能]以?)?(?:行驶?|飞行?|[跑走游])?)?"
        rf"({amount})({_LENGTH})(?:[/每]({_TIME}))?"
    )


_SAME = "(?:,?(?:[它他她]的|那么|则|也?就是|相当于|等于|合|即|换算?成|也可以说是|=))*,?"
_RESTATED = regex(rf"[^0-9,_比]{{0,14}}?{_speed(r'[0-9]+(?:[.][0-9]+)?')}{_SAME}{_speed(f'_|{HOW_MANY}')}")


def solve(query: Query) -> Finding | None:
    if not (said := _RESTATED.fullmatch(query.text)):
        return None
    given, asked = said.groups()[:5], said.groups()[5:]
    times = [re.findall("[时分秒]", "".join(filter(None, (*each[:2], each[4])))) for each in (given, asked)]
    if any(len(set(each)) != 1 for each in times):
        return None
    term: Expression = Number(Fraction(given[2]))
    lengths = meanings(given[3])[0].size / meanings(asked[3])[0].size
    ratios = (lengths, Fraction(_SECONDS[times[1][0]], _SECONDS[times[0][0]]))
    for ratio in sorted(ratios, reverse=True):
        if ratio != 1:
            term = (
                Operation("*", term, Number(ratio)) if ratio > 1 else Operation("/", term, Number(1 / ratio))
            )
    unit = query.quote((said.start(9), said.end()))
    return (
        found([Answer(value=term.value, unit=unit)], in_one_line(term))
        if isinstance(term, Operation)
        else None
    )
