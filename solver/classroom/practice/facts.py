"""The numbers that must stay: constants, facts of the world, and counts of what the text itself lists."""

import re
from collections import Counter
from fractions import Fraction

from solver.core.numbers import PI
from solver.core.patterns import regex
from solver.core.problem import SHARE_KINDS, Quantity
from solver.language.lexicon import ONE_TO_TEN, PLURAL_COUNTS
from solver.language.script import fold
from solver.solving.outcomes.tidying import find_stated_pi
from solver.solving.story.text import Story, per_story

_CALENDAR = (7, 10, 12, 24, 28, 29, 30, 31, 52, 60, 100, 360, 365, 366, 1000, 3600)
_DEFINES_A_UNIT = regex(
    "[一1每全]个?(?:周|星期|礼拜|年|月|季度|天|昼夜|小?时|分钟?|打|世纪)(?:[有是按以为=共即算(]|等于){0,3}$|月份?[有按(]$"
)
_CALENDAR_UNITS = ("天", "日", "小时", "时", "个月", "月", "分", "分钟", "秒", "周", "个星期", "年")
_EQUATES = regex("[一1][^0-9每]{1,4}(?:=|≈|等于|约?合|相当于)$")
_ANATOMY = regex(
    "[条只个对根张](?:腿|脚|足|爪|车?轮|边|棱|面(?![包积粉])|角(?!色)|眼|耳|翅|手指|顶点|数|内角|季度)"
)
_WORLD = regex(
    "地球|月球|太阳(?![能花镜伞帽])|[水金火木土]星|赤道|光(?:的|在|每|速)|声[音速]|长江|黄河|尼罗河|亚马[逊孙]|珠穆|玉山|泰山|长城|天安门"
    "|[太大印北][平西度冰]洋|[亚欧非]洲|我国|世界上?最|马拉松|人体|扑克|骰子|内角和|海拔|国旗|比重|密度"
    "|含有?(?:[钙铁锌]|蛋白|脂肪|维生素)|鸟巢|跑道|[一每]节课|上场|按规定"
)
_HAS_NO_SUBJECT = regex("它|大?约|全?长|高|[面体]积|[半直]径")
_BANKNOTES = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)
# The share is set by law or by nature.
_GIVEN_SHARE = regex("税|冰.*体积|结成?冰|化成水")
_PAYS = regex("(?:付|给|递|交)[^,0-9]{0,5}$|[张枚]$|面[值额][是为]?$|拿[出了着]?$")
_NAMES_A_NOTE = regex("[元角块分]钱?的?(?:一[张枚]|纸[币钞]|钞票|人民币|硬币|面[值额]|邮票)")
_PEOPLE_NAMED = regex("[甲乙丙丁戊]")
_TEAMS = {"足球": 11, "[棒垒]球": 9, "排球": 6, "篮球": 5, "接力|麻将|桥牌": 4}
_SHORT_LIST = 12
# A bare sum has these for the short cut that they allow.
_HANDY = (98, 99, 101, 102, 125, 998, 999, 1001, 9999)


def must_stay(story: Story, index: int) -> bool:
    quantity, (start, end) = story.problem.quantities[index], story.spans[index]
    value, unit = quantity.value, fold(quantity.unit)
    clause = story.clause_at(start)
    before, after = story.plain[clause.start : start], story.plain[end : max(clause.end, end)]
    with_previous = story.plain[story.clause_at(max(clause.start - 1, 0)).start : clause.end]
    stated_pi = find_stated_pi(story)
    return bool(
        quantity.kind in ("incidental", "half")
        or value <= 0
        or value in (1, PI)
        or (stated_pi and stated_pi.start(1) == start)
        or (value in _CALENDAR and unit in _CALENDAR_UNITS and _DEFINES_A_UNIT.search(before))
        or (value == 12 and re.search("打[有是=(]?$", before))
        or _EQUATES.search(before)
        or (value <= _SHORT_LIST and _ANATOMY.match(after))
        or _WORLD.search(with_previous if _HAS_NO_SUBJECT.match(before) else before + after)
        or (before.endswith("每") and value in (100, 1000, 10_000))
        or (unit in ("度", "°") and value in (90, 180, 360) and story.has("角|转|圆"))
        or (unit == "年" and (value > 1000 or "民国" in before))
        or (unit in ("度", "℃", "摄氏度") and story.has("体温"))
        or (quantity.kind in SHARE_KINDS and _GIVEN_SHARE.search(with_previous))
        or (unit in ("元", "块") and _is_paid_in_notes(story, value, before))
        or (value in _HANDY and not any(each.unit for each in story.problem.quantities))
        or (unit.startswith("平方") and re.search("方砖|正方形", before + after))
        or any(value == size and unit in "人名位个" and story.has(sport) for sport, size in _TEAMS.items())
        or _NAMES_A_NOTE.match(after)
        or _is_tied_to_the_calendar(story, quantity)
        or _counts_a_list(story, index, before)
    )


def _is_paid_in_notes(story: Story, value: Fraction, before: str) -> bool:
    if story.has("找") and value % 5 == 0:
        return bool(_PAYS.search(before) or re.search("[带用][了着]?$", before))
    return value in _BANKNOTES and bool(_PAYS.search(before))


def _is_tied_to_the_calendar(story: Story, quantity: Quantity) -> bool:
    """4月份 read as 30天, or a date whose weekday or month enters the sum."""
    if fold(quantity.unit) in ("日", "号") and "月" in story.plain:
        return quantity.conversion is not None or story.has("星期|周[一二三四五六日]|节|元旦")
    return quantity.kind == "compound" and quantity.unit == "天"


def _counts_a_list(story: Story, index: int, before: str) -> bool:
    quantity = story.problem.quantities[index]
    value, unit = quantity.value, story.unit(quantity.unit)
    if value.denominator > 1 or value > _SHORT_LIST or quantity.kind not in ("digits", "numeral"):
        return False
    if unit and not unit.counts and unit.kind not in ("time", "calendar"):
        return False
    if quantity.kind == "numeral" and value == 2:  # 两天一共, 两人平分
        return True
    if not unit:
        return False
    # 前4次…第5次, and 5个人…其余4个人: one count follows from the other.
    name = re.escape(fold(quantity.unit))
    neighbours = {other.value - value for other in story.problem.quantities if other.unit == quantity.unit}
    return bool(
        value in _list_lengths(story)
        or (before.endswith("这") and sum(other.value == value for other in story.problem.quantities) == 1)
        or (story.has(f"第[0-9{ONE_TO_TEN}]+{name}") and not before.endswith("第"))
        or (before.endswith("第") and story.has(f"[前这][0-9{PLURAL_COUNTS}]+{name}|平均"))
        or (
            neighbours & {1, -1}
            and story.has("平均(?!分[给成])")
            and story.has("去掉|其余|其中|剩|另|加[入上]|又")
        )
    )


@per_story
def _list_lengths(story: Story) -> set[int]:
    """Of the runs joined by 、, the amounts that share a unit, and the people called 甲, 乙 and 丙."""
    clauses = re.split("[,。.?;:](?![0-9])", story.plain)
    lengths = {
        clause.count("、") + extra
        for clause in clauses
        if "、" in clause
        for extra in ((1, 2) if re.search("、.*[和与及]", clause) else (1,))
    }
    units = Counter(q.working_unit for q in story.problem.quantities if q.kind != "incidental")
    lengths |= {count for count in units.values() if count > 2 or story.has("平均|种|各")}
    if story.has("[我他她]们|一家|爸爸.*妈妈|[和与跟][^,。]{1,8}[2-4两三四]个?人"):
        lengths |= {2, 3}
    return lengths | {len(set(_PEOPLE_NAMED.findall(story.plain)))}
