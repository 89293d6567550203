"""The fewest weighings that find an odd piece (找次品), and the fewest minutes of a phone tree (打电话)."""

import re
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.language.reader import read_problem
from solver.solving.rules.rule import Finding, Query, found

_MOST = 100_000
_ASKED = f"(?:_|{HOW_MANY})"
_WEIGHINGS = regex(rf"(?:至少|最少)[^,。_0-9]{{0,8}}{_ASKED}次[^_]*$")
_ODD_ONE = regex("[较稍略偏]微?[轻重]|[轻重]了?一?[些点]|[轻重]的|少了|少装|吃了|质量不足")
_UNKNOWN_WAY = regex("不知|或|还是|可能|(?<!没有)(?<!不用)(?<!无)砝码")
_MINUTES = regex(rf"(?:{_ASKED}分钟?|多[长少]时间|多久)[^_]*$")
_SOONEST = regex("至少|最少|最快|尽快|最短")
_ONE_A_MINUTE = regex(
    "每[1一]?分钟(?:只?能|可以?)?通知[1一][个名位]?(?:人|同学|队员|学生)?"
    "|(?:每?通知[1一]|每)[个名位]?(?:人|同学|队员|学生)(?:通话|需要?|要|用)[1一]分钟"
)
_NO_TREE = regex("逐[个一]|一个一个|依次|分.{0,3}组|包括|其中|[队班组]长")


def weighings(query: Query) -> Finding | None:
    text = query.text
    if "天平" not in text or not _WEIGHINGS.search(text) or text.count("_") > 1:
        return None
    # How much the odd one lacks doesn't matter.
    amounts = _amounts(re.sub("(少了|少装了?|吃了|[轻重]了?)[0-9]+", r"\1", text))
    if not amounts or not _ODD_ONE.search(text) or _UNKNOWN_WAY.search(text):
        return None
    count = max(amounts)
    # In 有14盒，另有1盒…, the odd one may or may not be among the 14.
    if not amounts <= {count, count - 1, 1} or ("另" in text and count - 1 not in amounts) or count < 2:
        return None
    steps = []
    while count > 1:
        pan = (count + 1) // 3
        steps.append(f"{count}→（{pan}，{pan}{f'，{count - 2 * pan}' * (count > 2)}）")
        count = max(pan, count - 2 * pan)
    return found([Answer(value=Fraction(len(steps)), unit="次")], query.say("rules.in_thirds"), *steps)


def phone_tree(query: Query) -> Finding | None:
    text = query.text
    if "通知" not in text or not (_MINUTES.search(text) and _SOONEST.search(text)) or text.count("_") > 1:
        return None
    rest, rates = _ONE_A_MINUTE.subn("", text)
    amounts = _amounts(rest) - {1}
    if rates != 1 or len(amounts) != 1 or _NO_TREE.search(text):
        return None
    minutes = range(1, amounts.pop().bit_length() + 1)
    steps = [query.say("rules.reached_by", minute=minute, count=2**minute - 1) for minute in minutes]
    answer = Answer(value=Fraction(len(minutes)), unit=query.say("rules.minutes"))
    return found([answer], query.say("rules.passing_on"), *steps)


def _amounts(text: str) -> set[int]:
    """Nothing, unless all are counts."""
    values = [each.value for each in read_problem(text).quantities if each.kind != "incidental"]
    return set() if any(value % 1 or not 0 < value <= _MOST for value in values) else set(map(int, values))
