"""Problems that need a number which they don't state, where the expression has none."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from solver.arithmetic.expression import Number, Operation, leaves, operations, post_order
from solver.explaining.outcome import Outcome
from solver.messages import Message, message

PI_STATEMENT = re.compile(r"(?:π|圆周率|∏|兀)[^0-9,。]{0,5}(3(?:\.[0-9]{1,10})?|22/7)(?![0-9])")
_PIS = (
    Fraction("3.14"),
    Fraction(3),
    Fraction("3.1"),
    Fraction("3.142"),
    Fraction("3.1416"),
    Fraction(22, 7),
)


class Need(NamedTuple):
    key: str
    constants: tuple[int | Fraction, ...]
    """Any one of these, or its reciprocal, meets the need."""
    cues: tuple[str, ...]
    """All must be in the story."""
    unless: str = "(?!)"


_AROUND = "周长|四周|周围|一[圈周]|围[成上一]|篱笆|栅栏|花边"
_ROUND = "圆[形柱锥的环桌盘]|个圆|半径|直径"
_AREA_OR_VOLUME = "面积|体积|容积|平方|立方"
_LIMBS = (
    "[条只]腿|只脚|个轮子|个车轮|只眼睛|只耳朵|[个根]手指|[只对]翅膀|只手(?![套表机])|[根支]筷子|只[鞋袜]"
)
# 老师带着28名同学 makes 29, where 2位老师带着28名同学 states both numbers.
_ONE_PERSON = "(?:^|[,。])[^,。0-9两二三四五]{1,6}"
_COMPANY = "[0-9两二三四五六七八九十]{1,3}[个名位]好?(?:同学|朋友|学生|小朋友)"
_WITH_COMPANY = f"{_ONE_PERSON}(?:带着?|带领|和){_COMPANY}"
_NEEDS = (
    Need("explaining.needs_half_area", (2,), ("三角形|梯形", "面积|平方", "[底高]|直角边"), "等底等高"),
    Need("explaining.needs_half_area", (2,), ("菱形|筝形", "对角线", "面积")),
    Need("explaining.needs_cone", (3,), ("圆锥", "体积|容积|立方|高")),
    Need("explaining.needs_perimeter", (2,), ("长方形|长[^,]{1,8},?宽", _AROUND), "墙|圆|正方形"),
    Need("explaining.needs_perimeter", (4,), ("正方形", _AROUND), "墙|圆"),
    Need("explaining.needs_perimeter", (2, 3), ("等[边腰]三角形|正三角形", _AROUND)),
    Need(
        "explaining.needs_faces",
        (2, 4, 5, 6, 12),
        ("[长正]方体", "表面积|棱长[总之的]?和|框架|无盖|铁皮|玻璃|纸板"),
        "浸没|水深|水面",
    ),
    Need(
        "explaining.needs_pi", _PIS, (_ROUND, "半径|直径", f"{_AREA_OR_VOLUME}|{_AROUND}|[滚转]动"), "倍|比是"
    ),
    Need("explaining.needs_radius", (2, 4), ("半径", f"{_AROUND}|[滚转]动|侧面|表面积|[0-9][圈周]")),
    Need(
        "explaining.needs_radius",
        (2, 4),
        (_ROUND, "直径|周长", _AREA_OR_VOLUME),
        "侧面|压路|通风|烟囱|商标|柱子",
    ),
    Need("explaining.needs_radius", (2, 4), ("半圆",)),
    Need("explaining.needs_radius", (2,), ("半径[是为长=]?[0-9].{0,20}直径[是为长=]?[多几(]",)),
    Need("explaining.needs_radius", (2,), ("直径[是为长=]?[0-9].{0,20}半径[是为长=]?[多几(]",)),
    Need("explaining.needs_angles", (360, 4, 6), ("扇形", "圆心角")),
    Need(
        "explaining.needs_pairs",
        (2,),
        ("[0-9二两三四五六七八九十][双对](?!折)", "(?:多少|几)[只根支]"),
        "每[双对]",
    ),
    Need(
        "explaining.needs_pairs", (2,), ("[0-9二两三四五六七八九十][只根支]", "(?:多少|几)[双对]"), "每[双对]"
    ),
    Need("explaining.needs_self", (1,), (_WITH_COMPANY, "每[人位名张]|平均|平分")),
    Need(
        "explaining.needs_angles",
        (90, 180, 360),
        ("三角形|[四五六]边形|[平周直余补]角", "[0-9少几][度°]|角[是=为]"),
    ),
    Need("explaining.needs_double", (2,), ("往返|来回|折返",), "平均速度|去时|不[停断]|联络"),
    Need("explaining.needs_double", (2,), ("[路道街桥河堤廊][上的]?两[侧旁边岸]",)),
    Need("explaining.needs_double", (2, 4, 8), ("对折",)),
    Need("explaining.needs_double", (4, 8), ("对折后?,?再对折|对折了?[两二三23]次",)),
    Need("explaining.needs_double", (2,), ("中点",)),
    Need(
        "explaining.needs_halving",
        (2,),
        ("给|拿|取|倒|调|移|搬", "(?:就|则|后|才|使|那么)[^。?]{0,14}(?:[一同]样[多重]|相等)"),
    ),
    Need(
        "explaining.needs_halving",
        (2,),
        ("(?:共|和)[有是为重=]?[0-9]", "比[^,。]{1,8}[多少大小重轻贵][0-9]|差[是为=][0-9]"),
        "倍|[0-9]/[0-9]|%|平均|每",
    ),
    Need(
        "explaining.needs_intervals",
        (1,),
        (
            "两[端头][都不]|锯成[^,。]{0,3}段|[走爬跑住到][0-9一二三四五六七八九]楼|敲[0-9]|从第[0-9][^,。]{0,3}到第"
            "|[剪锯切]了?[0-9两三四五六七八九][次刀].{0,20}每[一小]?段",
        ),
        "平均锯",
    ),
)
_PERIOD = re.compile(
    "(?<![第这那每同上下前后0-9])(?:[一1]个?(?:周|星期|礼拜|月|年|天|昼夜|小时)|半个?(?:年|月|小时|天))(?![级])"
    "|全年|[上下]半年|季度|(?:[0-9]|[一二三四五六七八九十])月份?(?![0-9一二三四五六七八九十])|[上中下]旬|[闰平]年"
)
_EACH_PERIOD = re.compile("每个?(分|小时|时|天|日|周|星期|月|季)|[日月](?:平均|产量)")
_PERIOD_ORDER = ("分", "时", "天日夜", "周期拜", "旬", "月份", "度季", "年")
_CLOCK_OR_DATE = re.compile(
    "[0-9]{1,2}:[0-9]{2}(?![0-9])|[上下中]午[0-9]{1,2}[点时]|[早晚][上晨][0-9]{1,2}[点时]|[0-9]月[0-9]{1,2}[日号]"
)


def doubt_knowledge(outcome: Outcome) -> Iterator[Message]:
    story = outcome.story
    keys = [need.key for need in _NEEDS if _is_unmet(need, outcome)]
    yield from map(message, dict.fromkeys(keys))
    if limbs := _unstated_limbs(outcome):
        yield message("explaining.needs_limbs", words=limbs)
    if period := _unused_period(outcome):
        yield message("explaining.needs_period", words=period)
    moments = list(_CLOCK_OR_DATE.finditer(story.plain))
    if len(moments) > 1 and not story.has("比例|的比|之比") and not _works_with_clock_times(outcome, moments):
        yield message("explaining.needs_clock", first=story.quote(moments[0]), second=story.quote(moments[1]))
    stated_pi = PI_STATEMENT.search(story.plain)
    uses_default_pi = any(leaf.written == "π" for leaf in leaves(outcome.expression))
    if stated_pi and uses_default_pi and Fraction(stated_pi[1]) != _PIS[0]:
        yield message("explaining.other_pi", value=stated_pi[1])


def _works_with_clock_times(outcome: Outcome, moments: list[re.Match[str]]) -> bool:
    """Dates never count: whether both ends are included is for the teacher to say."""
    subtracts = any(step.operator == "-" for step in operations(outcome.expression))
    return subtracts and all("月" not in moment[0] and _is_counted(outcome, moment) for moment in moments)


def _is_counted(outcome: Outcome, words: re.Match[str]) -> bool:
    """Whether these words enter the expression, as something more than a 1."""
    used = (leaf for leaf in leaves(outcome.expression) if leaf.value != 1)
    spans = (outcome.story.spans[leaf.quantity] for leaf in used if leaf.quantity is not None)
    return any(span.start < words.end() and words.start() < span.end for span in spans)


def _is_unmet(need: Need, outcome: Outcome) -> bool:
    story = outcome.story
    if not all(map(story.has, need.cues)) or story.has(need.unless):
        return False
    return not _supplied(outcome) & {Fraction(constant) for constant in need.constants}


def _supplied(outcome: Outcome) -> set[Fraction]:
    """The numbers that the expression brings to the problem, beyond one use of each stated amount."""
    story = outcome.story
    supplied: set[Fraction] = set()
    uses: Counter[int] = Counter()
    for node in post_order(outcome.expression):
        if isinstance(node, Number) and node.quantity is not None:
            uses[node.quantity] += 1
            quantity = story.problem.quantities[node.quantity]
            # A stated 2米 is a length, and can't also be the 2 of a formula.
            is_bare = outcome.dimensions.unit_of(node) is None or quantity.kind == "incidental"
            if is_bare or node.value == 1 or (uses[node.quantity] > 1 and node.value in (2, 3, 4)):
                supplied.add(node.value)
        elif all(leaf.quantity is None for leaf in leaves(node)):
            supplied.add(node.value)
        elif not isinstance(node, Number) and _repeats_a_term(node):
            supplied.add(Fraction(2))
    return supplied | {1 / value for value in supplied if value}


def _repeats_a_term(step: Operation) -> bool:
    """a＋a and b－a－a double without a 2."""
    earlier = (
        step.front.back
        if isinstance(step.front, Operation) and step.front.operator == step.operator
        else None
    )
    return step.operator in "+-" and (
        step.back == earlier or (step.operator == "+" and step.back == step.front)
    )


def _unstated_limbs(outcome: Outcome) -> str:
    """Legs or wheels are counted, and the story doesn't say how many each animal or vehicle has."""
    story = outcome.story
    mentions = list(re.finditer(_LIMBS, story.plain))
    says_how_many = story.has(f"[每一1][只个辆头双][^,。?]{{0,6}}[0-9两二三四六八](?:{_LIMBS})")
    brings_a_number = any(value > 1 for value in _supplied(outcome))
    return story.quote(mentions[-1])[1:] if mentions and not says_how_many and not brings_a_number else ""


def _unused_period(outcome: Outcome) -> str:
    """每月600元，一年…: a rate for one period and a total for a longer one, with nothing to link them."""
    story = outcome.story
    rates = [_rank(match[1] or match[0][0]) for match in _EACH_PERIOD.finditer(story.plain)]
    if not rates or any(value > 1 and value.denominator == 1 for value in _supplied(outcome)):
        return ""
    for period in _PERIOD.finditer(story.plain):
        is_longer = _rank(period[0]) > min(rates)
        if is_longer and not _is_counted(outcome, period) and not _counts_periods(outcome, min(rates)):
            return story.quote(period)
    return ""


def _counts_periods(outcome: Outcome, rank: int) -> bool:
    """Whether the number of the shorter periods is stated, or is what is asked for."""
    units = [outcome.ask.unit, *(outcome.dimensions.unit_of(leaf) for leaf in leaves(outcome.expression))]
    names = [
        unit.meaning.name.removesuffix("钟") for unit in units if unit and unit.kind in ("time", "calendar")
    ]
    return any(_rank(name) == rank for name in names)


def _rank(period: str) -> int:
    return next((rank for rank, endings in enumerate(_PERIOD_ORDER) if period[-1] in endings), -1)
