"""The words that call for a formula's or a story's unstated number."""

from fractions import Fraction
from typing import NamedTuple

from solver.language.lexicon import HOW_MANY, ONE_TO_NINE, PLURAL_COUNTS, ROUND_TRIP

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
# 老师带着28名同学 makes 29, where 2位老师带着28名同学 states both numbers.
_ONE_PERSON = "(?:^|[,。])[^,。0-9两二三四五]{1,6}"
_COMPANY = f"[0-9{PLURAL_COUNTS}]{{1,3}}[个名位]好?(?:同学|朋友|学生|小朋友)"
_WITH_COMPANY = f"{_ONE_PERSON}(?:带着?|带领|和){_COMPANY}"
NEEDS = (
    Need("explaining.needs_half_area", (2,), ("三角形|梯形", "面积|平方", "[底高]|直角边"), "等底等高"),
    Need("explaining.needs_half_area", (2,), ("菱形|筝形", "对角线", "面积")),
    Need("explaining.needs_cone", (3,), ("圆锥", "体积|容积|立方|高"), "倍|包装"),
    Need("explaining.needs_perimeter", (2,), ("长方形|长[^,]{1,8},?宽", _AROUND), "墙|圆|正方形|长方体"),
    Need("explaining.needs_perimeter", (4,), ("正方形", _AROUND), "墙|圆|长方形"),
    Need("explaining.needs_perimeter", (2, 3), ("等[边腰]三角形|正三角形", _AROUND)),
    Need(
        "explaining.needs_faces",
        (2, 4, 5, 6, 12),
        ("[长正]方体", "表面积|棱长[总之的]?和|框架|无盖|铁皮|玻璃|纸板"),
        "浸没|水深|水面|[切锯截]成",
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
        (f"[0-9{PLURAL_COUNTS}][双对](?!折)", f"{HOW_MANY}[只根支]"),
        "每[双对]",
    ),
    Need("explaining.needs_pairs", (2,), (f"[0-9{PLURAL_COUNTS}][只根支]", f"{HOW_MANY}[双对]"), "每[双对]"),
    Need("explaining.needs_self", (1,), (_WITH_COMPANY, "每[人位名张]|平均|平分")),
    Need(
        "explaining.needs_angles",
        (90, 180, 360),
        ("三角形|[四五六]边形|[平周直余补]角", "[0-9少几][度°]|角[是=为]"),
    ),
    Need(
        "explaining.needs_double",
        (2,),
        (f"{ROUND_TRIP}|折返",),
        "平均速度|去时|不[停断]|联络|[上下]山|[顺逆][水风流]",
    ),
    Need("explaining.needs_double", (2,), ("[路道街桥河堤廊][上的]?两[侧旁边岸]",)),
    Need("explaining.needs_double", (2, 4, 8), ("对折",)),
    Need("explaining.needs_double", (4, 8), ("对折后?,?再对折|对折了?[两二三23]次",)),
    Need("explaining.needs_double", (2,), ("中点",)),
    Need(
        "explaining.needs_halving",
        (2,),
        ("给|拿|取|倒|调|移|搬", "(?:就|则|后|才|使|那么)[^。?]{0,14}(?:[一同]样[多重]|相等)"),
        f"再[^,。]{{0,3}}{HOW_MANY}",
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
            f"两[端头][都不]|锯成[^,。]{{0,3}}段|[走爬跑住到][0-9{ONE_TO_NINE}]楼|敲[0-9]|从第[0-9][^,。]{{0,3}}到第"
            "|[剪锯切]了?[0-9两三四五六七八九][次刀].{0,20}每[一小]?段",
        ),
        "平均锯",
    ),
)
