"""What an amount is for each of: the 盒 of 每盒6个, or the 支 of 一支笔3元."""

from solver.core.patterns import regex
from solver.solving.story.text import Span, Story, WrittenUnit, per_story

_REACH = 30
_EACH = regex("每(?!两)(?:一|1(?![0-9.]))?")
_ONE = regex("(?<![第十0-9./之同])[一1](?![0-9./%])")
_MAKES_ONE = regex("[^,。0-9]{0,7}?(?<![第十])[一1](?![0-9.])")
_SPEEDS = {"时速": "时", "分速": "分钟", "秒速": "秒"}


@per_story
def find_per(story: Story, amount: Span) -> tuple[WrittenUnit, ...]:
    """The units that the amount at this span, unit included, is a rate for."""
    clause = story.clause_at(amount.start)
    start = max(clause.start, amount.start - _REACH)
    before = story.plain[start : amount.start]
    for word, written in _SPEEDS.items():
        if word in before and (unit := story.unit(written)):
            return (unit,)
    each = [
        unit for match in _EACH.finditer(before) if (unit := _unit_before(story, start + match.end(), amount))
    ]
    if each:
        return tuple(each)
    ones = [
        unit for match in _ONE.finditer(before) if (unit := _unit_before(story, start + match.end(), amount))
    ]
    # 每4个装一盒, 6人一组
    grouping = _MAKES_ONE.match(story.plain, amount.end, max(clause.end, amount.end))
    if grouping and (before.endswith("每") or not ones) and (unit := story.unit_at(grouping.end())):
        return (unit,)
    return tuple(ones[-2:])


def _unit_before(story: Story, position: int, amount: Span) -> WrittenUnit | None:
    return story.unit_at(position) if position < amount.start else None
