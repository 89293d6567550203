"""What titles and headings say about the items under them: their type, method, precision and grade."""

import re
from functools import lru_cache
from typing import NamedTuple

from solver.core.paper import ItemType, Method
from solver.core.patterns import regex
from solver.language.folding import cut_out, either, fold
from solver.language.lexicon import GRADES
from solver.language.sentences import NUMERAL
from solver.papers.sheets.orders import is_order

STAR = "[*★☆※▲△]"

_PLACES = rf"(?:小数点?以?[后下]?第?)?(?:{NUMERAL}|\d)位(?:小数)?|整[数十百千万]数?|[个十百千万]分?位|0\.0*1"
_PRECISION = regex(
    rf"(?:除不尽的?时?,?)?(?:得数|结果|答案|商|百分号前)?(?:请|均|都|一律)?"
    r"(?:[用以]?(?:四舍五入|无条件(?:舍去|进[入位])|进一|去尾)法?,?)?"
    rf"(?:保留|精确到|(?<=四舍五入)[到至]|(?:取概数|[求取算]商?|准确)[到至])(?:{_PLACES})"
)
_PI = regex(
    r"(?:π|圆周率)的?值?(?:均|都|一律)? ?(?:取值?|用|以|按|为|=|≈) ?(?:22/7|\d(?:\.\d+)?)(?:来?计算)?"
)
_FORM = regex(
    r"(?:得数|结果|答案)?[请须]?(?:[用以](?:最简|带|假|百|循环)?[分小]数(?:表示|作答)"
    r"|[化约][成为]最简分数|约至最简|填[上入写]?(?:(?:合适|适当)的)?(?:最简)?分数(?!或))"
)
_CALENDAR = regex(r"[一每]个?[年月][按以] ?\d+ ?天(?:计算|算|计)?")
# Each kind of instruction, and the questions that it bears on: π would only mislead the model elsewhere.
_BEARS_ON = {
    _PRECISION: regex(""),
    _FORM: regex(""),
    _PI: regex("[圆径π轮环球柱锥扇弧]|[时分秒]针"),
    _CALENDAR: regex("[年月]"),
}

_SIGNS = r"填[上入]?[ “\"「『]*[<>=].{0,4}[<>]"
# The first that matches wins: 选择正确答案填在括号里 is no fill-in, and 列式计算 no drill.
_TYPES: dict[ItemType, str] = {
    "truth": "判断(?![下各它商积])|是非|辨一辨|对错|正误|对的.{0,6}[打画]|小法官|正确的.{0,6}[打画].{1,4}错",
    "choice": "选择(?!合适|适当|你)|选一选|选选看|[单多]选|选项|(?:正确|对的)的?答案",
    "comparison": f"比较?大小|{_SIGNS}",
    "drawing": "画一画|画画看|作图|连一连|连连看|连线|操作|看图",
    "number_sentence": "列(?:综合算)?式(?:或方程)?计算|文字题",
    "word_problem": "只列式|应用|解决(?:实际)?问题|问题解决|实际问题|解答题",
    "equation": "(?<![列用])解下?[列面]?的?各?(?:方程|比例)|求未知数|求x",
    "mental": "口算|心算|速算|[写算]出?(?:下[面列]各题的)?得数",
    "calculation": "[计笔估巧简运妙]算|[竖直脱]式|递等式|简便|算一算|算算看",
    "fill": "填",
}
_METHODS: dict[Method, str] = {
    "columns": "[竖直]式|笔算",
    "stepwise": "脱式|递等式|逐步|计算过程",
    "shortcut": "简便|[简巧]算|简化计算",
    "estimate": "估算|估一估",
    "verify": "验算|检验",
    "remainder": "有余数的除法|商和余数|[写求]出?余数",
    "equation": "[列用]方程|方程解答",
    "proportion": "用比例",
    "diagram": "线段图",
}
_ANY_METHOD = regex("|".join(_METHODS.values()))
_WHAT_TO_FILL = regex(
    rf"{_SIGNS}|填[上入写]?(?:合适|适当|恰当)的|最[大小]能?填|填.{{0,3}}[-+×÷“「]|规律|只列式"
)
_TASK_FOR_EACH = regex(
    either(
        """
        化简 比值 约分 通分 倒数 分解质因数 质因数分解 [因约]数 倍数 表示 [化写]成 化[为作] 改写
        省略 读[出作] 写作 写出下[面列]的?各?数 近似数 概数
        """
    )
)
_CLAUSE = regex(r"(?:[^,。;:()\[\]!.]|(?<=\d)\.(?=\d)|\( *\))+")
_STARRED = regex(rf"{STAR}|星号")
SOME_ITEMS = regex(r"第 ?(\d{1,2})(?: ?[-~—至到] ?(\d{1,2})|((?: ?[、和] ?\d{1,2})*)) ?小?题")
_GRADE = regex(
    rf"(?<![\d{GRADES}、至到~-])([{GRADES}1-6]) ?(?:年(?:级|.{{0,8}}班)|[上下](?![午\d]))"
    rf"|(?:小|(?<![A-Za-z])P\.? ?)([{GRADES}1-6])(?![\d位])"
)


class Demands(NamedTuple):
    instructions: tuple[str, ...]
    methods: tuple[Method, ...]


def find_instructions(text: str) -> list[str]:
    """What the text says about rounding, π and the form of answers, in its own words."""
    folded = fold(text)
    return [found for pattern in _BEARS_ON if pattern.search(folded) for found in cut_out(pattern, text)[1]]


def without_instructions(folded: str) -> str:
    for pattern in (*_BEARS_ON, SOME_ITEMS):
        folded = pattern.sub("~", folded)
    return folded


def asks_more(clause: str, *, over_a_sum: bool = True, obeyed: str = "") -> bool:
    """Than a plain answer. Rounding, π and the calendar are left out, as the item's body has them."""
    folded = fold(clause)
    for pattern in (_PRECISION, _PI, _CALENDAR, SOME_ITEMS):
        folded = pattern.sub("~", folded)
    return is_order(folded, over_a_sum=over_a_sum, apart_from=obeyed)


def follow_instructions(body: str, instructions: tuple[str, ...]) -> str:
    """`body` with the innermost instruction of each kind that bears on it, unless it has its own."""
    folded = fold(body)
    for pattern, bears_on in _BEARS_ON.items():
        given = [instruction for instruction in instructions if pattern.search(fold(instruction))]
        if given and bears_on.search(folded) and not pattern.search(folded):
            body += f"（{given[-1]}）"
    # 求商到 names a place just as 求到 does.
    return re.sub("(?<=[求取算])商(?=[到至])", "", body)


def type_named(heading: str) -> ItemType | None:
    folded = fold(heading)
    return next((name for name, words in _TYPES.items() if re.search(words, folded)), None)


def methods_named(text: str) -> list[Method]:
    if not _ANY_METHOD.search(fold(text)):
        return []
    folded = re.sub("(?:不[用要必需]|无需)[^,。;]{1,6}", "", fold(text))
    return [name for name, words in _METHODS.items() if re.search(words, folded)]


def sets_task_for_each(heading: str) -> bool:
    """`化简下面各比`, without which `12:18` asks nothing."""
    folded = without_instructions(fold(heading))
    if type_named(heading) in ("mental", "calculation", "equation") and "比" not in folded:
        return False
    return _TASK_FOR_EACH.search(folded) is not None and not re.search(
        "排[列序]|数中|哪|应用|解决|[商积]的近似", folded
    )


def clauses_of(heading: str) -> list[str]:
    spans = (match.span() for match in _CLAUSE.finditer(fold(heading)))
    return [clause for start, end in spans if (clause := heading[start:end].strip())]


@lru_cache(maxsize=64)
def demands(headings: tuple[str, ...], number: int, is_starred: bool, is_sum: bool) -> Demands:
    """What these headings, the outermost first, ask of the item that has this number."""
    texts = [_addressed_to(heading, number, is_starred) for heading in headings]
    # Under 笔算, a list headed 脱式计算 or 口算 is not for columns.
    ways = [text for text in texts if type_named(text) in ("mental", "calculation")]
    is_overruled = len(ways) > 1 and (methods_named(ways[-1]) or type_named(ways[-1]) == "mental")
    outer = ways[:-1] if is_overruled else []
    given = [found for text in texts for found in find_instructions(text)]
    last = {pattern: each for each in given for pattern in _BEARS_ON if pattern.search(fold(each))}
    texts = [text for text in texts if text not in outer]
    clauses = [
        clause
        for text in texts
        for clause in clauses_of(text)
        if (methods_named(clause) or _WHAT_TO_FILL.search(fold(clause))) and not find_instructions(clause)
    ]
    methods = dict.fromkeys(method for text in texts for method in methods_named(text))
    others = [
        clause
        for text in texts
        for clause in clauses_of(text)
        if asks_more(clause, over_a_sum=is_sum) and clause not in given
    ]
    return Demands((*dict.fromkeys([*others, *clauses]), *last.values()), tuple(methods))


def _addressed_to(heading: str, number: int, is_starred: bool) -> str:
    """Without what it says to other items: `带※的要验算`, `第1～4题列方程解答`."""
    for clause in clauses_of(heading):
        folded = fold(clause)
        if some := SOME_ITEMS.search(folded):
            named = {
                *range(int(some[1]), int(some[2] or some[1]) + 1),
                *map(int, re.findall(r"\d+", some[0])),
            }
            applies = (number in named) != folded.startswith("除")
        else:
            applies = is_starred or not _STARRED.search(folded)
        heading = heading if applies else heading.replace(clause, "")
    return heading


def grade_named(lines: list[str]) -> int | None:
    """`三年级`, `四年＿班`, `5下`, `小六`, `P.4`: where these lines agree on one."""
    named = {first or second for line in lines for first, second in _GRADE.findall(fold(line))}
    grades = {int(name) if name.isdecimal() else GRADES.index(name) + 1 for name in named}
    return grades.pop() if len(grades) == 1 else None
