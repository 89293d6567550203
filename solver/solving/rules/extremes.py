"""Which of several stated amounts is the most or the least, where the options name them."""

import re
from dataclasses import replace
from fractions import Fraction

from solver.core.messages import message
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.units import COUNT, find_unit, unit_at
from solver.solving.rules.options import choose, stem_of
from solver.solving.rules.phrases.discourse import Outcome, spelt
from solver.solving.rules.rule import Finding, Query

_NUMBER = regex(r"[0-9]+(?:\.[0-9]+|/[1-9][0-9]*)?%?")
_ASKED = regex(
    "(?P<facts>.+)[,。;](?P<words>[^,。;0-9]*[_谁][^,。;0-9]*?)[最更较](?P<end>[多大高长重远少小矮短轻近快慢])\\??_?"
)
_DIMENSIONS = dict.fromkeys("高矮长短远近", "length") | dict.fromkeys("重轻", "mass")
_DIMENSIONS |= dict.fromkeys("快慢", "time")
_RELATIVE = regex(
    "(?<![对相])比(?!赛)|剩|余|倍|[不没]|另|各|自己|再|又|还|每|折|第|[多少]|-|零下|[0-9][年月日号]"
)
_IDLE = regex("[_谁的得]|那么|其中|[三四]人中|他们|同学|面积|人数|数量|跑|游")


def solve(query: Query) -> Finding | None:
    if not query.is_whole or not query.item.choices or not (asked := _ASKED.fullmatch(spelt(stem_of(query)))):
        return None
    if _RELATIVE.search(asked["facts"] + asked["words"]):
        return None
    names = [query.about(option.text).text for option in query.item.choices]
    stated: dict[str, tuple[Fraction, str]] = {}
    kinds, wordings = set(), set()
    for clause in re.split("[,。;:]", asked["facts"]):
        named, numbers = [name for name in names if name in clause], list(_NUMBER.finditer(clause))
        if not named or not numbers:
            continue
        if len(named) > 1 or len(numbers) > 1 or named[0] in stated:
            return None
        written, after = numbers[0][0], unit_at(clause, numbers[0].end())
        unit = find_unit(after, clause) if after and named[0] not in after else None
        size = Fraction(written.rstrip("%")) / (100 if "%" in written else 1) * (unit.size if unit else 1)
        stated[named[0]] = size, written + query.own(after) * bool(unit)
        kinds.add(unit.dimension if unit and unit.dimension != COUNT else "share" if size < 1 else after)
        wordings.add(clause.replace(written + after * bool(unit), "").replace(named[0], ""))
    unstated = [name for name in names if name not in stated and not re.search("一样|同样|无法|不能", name)]
    if unstated or len(stated) < 2 or len(kinds) > 1 or kinds != {_DIMENSIONS.get(asked["end"], *kinds)}:
        return None
    ranked = sorted(stated.values(), reverse=asked["end"] in "多大高长重远慢")
    if len({size for size, _ in ranked}) < len(ranked):
        return None
    finding = choose(query, [Outcome(is_true=stated.get(name) == ranked[0]) for name in names])
    # The amounts must be told alike, and the question must ask for just what they measure.
    shortest = set(min(wordings, key=len))
    told, wanted = (set(_IDLE.sub("", each)) for each in (min(wordings, key=len), asked["words"]))
    is_plain = all(shortest <= set(each) for each in wordings) and wanted <= told
    if kinds == {"time"}:
        is_plain &= bool(re.search("赛|跑|同", asked["facts"])) and told <= set("用时了")
    else:
        is_plain &= told - set("有是占了长高重") <= wanted
    if kinds == {"share"}:
        # 一班有1/2 and 甲的1/2 are shares of different wholes.
        if any(re.search(f"{re.escape(name)}[有的中][0-9]", asked["facts"]) for name in stated):
            return None
        is_plain &= sum(size for size, _ in ranked) <= 1 and len(re.findall("的[0-9]", asked["facts"])) < 2
    line = ("＞" if ranked[0] > ranked[1] else "＜").join(written for _, written in ranked)
    doubts = () if is_plain else (message("rules.as_stated"),)
    return finding and replace(finding, working=Working(steps=(line,)), doubts=doubts)
