"""Stories that read well but say too little: one amount only, or nothing about what is asked."""

import re

from solver.core.messages import SuanshuError, message
from solver.core.patterns import regex
from solver.language.constants import implied_constants
from solver.language.folding import HAN, either
from solver.language.lexicon import GRADES
from solver.language.reader import read_problem
from solver.language.sentences import ASKS_AMOUNT, count_numbers
from solver.solving.gaps.gap import Gap, Wording

_ABOUT_A_NUMBER = regex(
    "[倒因约倍质合奇偶整分小余位]数|这个数|[除乘]|分[子母]|[=…]|[几少]种|最[多少大小]|至少"
)
_COUNTS_TWICE = regex("[一同]样多|[各都率]|全部|和是|[正边]三角|作单位|每天[^,]*[和、]|月.*年")
_NEEDS_TWO_SIDES = regex(
    "(?m:^)(?>.*?(?:长方[形体]|三角形|平行四边形|梯形|圆[柱锥])).*(?:[面体容]积|周长)[^,]*+$"
)
_TIES_THE_SIDES = regex(
    "[正立]方|等[底边腰高]|相等|展开|[倍半]|[拼切截削剪分锯]|增加|减少|圆形|底面的?[面积周]"
)
_THREE_SIDES = {
    regex("梯形.*面积[^,]*$"): ("上底", "下底", "高"),
    regex("长方体.*(?:[体容]|表面)积[^,]*$"): ("长", "宽", "高"),
}
_IMPLIES_A_SIDE = regex("正方|等|直角|[拼切截削剪锯]")
_SHARES = ("fraction", "percent", "discount", "tenths")

_QUESTION = regex(rf"[,。.;]([^,。.;\d]*(?:{ASKS_AMOUNT})[^,。.;\d]*)[?。.]?$")
_STATEMENT = regex(rf"\d({HAN})")
# Any of these can tie a thing that is named only in the question to the things in the story.
_RELATES = regex(
    "[比倍每共总合全剩余还又再原现均各差多少半套两双这那它其占成给了后来去走到完够能可需要应该用长宽高%/:]"
    "|[率积径距排第折种之腿脚轮速]|领先|落后|实际|计划|的$|他们|她们|一[天年周家起]"
)
_PLAIN_VERB = regex("(?<=[买跑做摘写跳拍捐养])了")
_SAYS_NOTHING = regex(rf"(?:{ASKS_AMOUNT}){HAN}?|一{HAN}|请?问|[的有是他她里中上呢?]")
_COLLECTIVE = regex(
    either("水果 蔬菜 动物 家[禽畜] 文具 玩具 学生 同学 小朋友 [人球书花树车鱼钱班队校家园组] [师员量]")
)
_LABEL = regex(f"[丙丁](?=[仓班队车数组筐桶袋])|[{GRADES}]年级")
_LABELS = regex(f"[甲乙](?=[仓班队车数组筐桶袋])|[{GRADES}]年级")
_COMPARED = regex(
    rf"(?<=[,。])(?P<subject>{HAN}{{2,4}})比(?P<reference>{HAN}{{2,4}})[多少]\d+{HAN}{{1,2}}(?=[,。])"
)
_TIES_TWO_AMOUNTS = regex("[倍%/:他她它这那原共男]|一半|一样|比.*比|比(?:计划|去年|实际|现在|以前)")
_THE_REST = regex("其[余他它]|剩|余下|[分给共三]|[一二三四五六][、和至到]")


def single_amount(wording: Wording) -> Gap | None:
    """One number is enough for a square, a conversion or a share of the whole, and for little else."""
    if not wording.states_little or wording.has(_ABOUT_A_NUMBER) or wording.has(_COUNTS_TWICE):
        return None
    try:
        problem = read_problem(wording.written)
    except SuanshuError:
        return None
    amounts = [quantity for quantity in problem.quantities if quantity.kind != "incidental"]
    if len(amounts) != 1 or (amount := amounts[0]).conversion:
        return None
    is_share_of_nothing = amount.kind in _SHARES and not amount.unit and problem.asked_unit in ("元", "人")
    lacks_a_side = wording.has(_NEEDS_TWO_SIDES) and not wording.has(_TIES_THE_SIDES)
    if not (is_share_of_nothing or lacks_a_side) and implied_constants(problem):
        return None
    words = wording.written[amount.start : amount.end] + amount.unit
    return Gap(message("gaps.single_amount", words=words), fatal=False)


def missing_side(wording: Wording) -> Gap | None:
    """A trapezium's area and a cuboid's volume take three lengths."""
    for shape, sides in _THREE_SIDES.items():
        given = [side for side in sides if re.search(rf"{side}[是为长约]?\d", wording.folded)]
        is_short = len(given) == count_numbers(wording.written) == 2 and not wording.has(_IMPLIES_A_SIDE)
        if is_short and wording.has(shape):
            side = next(side for side in sides if side not in given)
            return (
                None
                if side in wording.folded.replace("长方", "")
                else Gap(message("gaps.missing_side"), False)
            )
    return None


def unmeasured_reference(wording: Wording) -> Gap | None:
    """黑兔比灰兔多8只 says nothing of either's number, unless the story has more on the 灰兔."""
    found = _COMPARED.search(wording.folded)
    if found is None or wording.has(_TIES_TWO_AMOUNTS):
        return None
    rest = wording.folded[: found.start()] + "," + wording.folded[found.end() :]
    subject, reference = found["subject"], found["reference"]
    if any(each not in subject and each in rest for each in reference) or rest.count(subject) != 1:
        return None
    if not re.search(f"{subject}[^,。]{{0,3}}(?:{ASKS_AMOUNT})", rest):
        return None
    name = wording.written[slice(*found.span("reference"))]
    return Gap(message("gaps.unmeasured", name=name), fatal=False)


def never_mentioned(wording: Wording) -> Gap | None:
    """After 42只鸡和17只鸭, a question about 牛."""
    question = _QUESTION.search(wording.folded, max(len(wording.folded) - 40, 0))
    if question is None:
        return None
    story, asked = wording.folded[: question.start()], question[1]
    name = _other_label(story, asked) or _other_thing(story, asked)
    if not name:
        return None
    start = question.start(1) + asked.index(name)
    return Gap(message("gaps.stranger", name=wording.written[start : start + len(name)]), fatal=False)


def _other_label(story: str, asked: str) -> str:
    label = _LABEL.search(asked)
    if label is None or label[0] in story or len(set(_LABELS.findall(story))) < 2:
        return ""
    return "" if _THE_REST.search(_LABELS.sub("", story)) else label[0]


def _other_thing(story: str, asked: str) -> str:
    units = _STATEMENT.findall(story)
    if len(units) < 2 or len(set(units)) > 1:
        return ""
    if _RELATES.search(_PLAIN_VERB.sub("", story + re.sub(ASKS_AMOUNT, "", asked).rstrip("?"))):
        return ""
    words = _SAYS_NOTHING.sub(" ", asked)
    unknown = "".join(" " if character in story else character for character in words).split()
    # One new character may be half of a known word (雨伞 after 伞), unless it is all that is counted.
    named = [
        word
        for word in unknown
        if len(word) > 1 or re.search(f"(?:{ASKS_AMOUNT}).{re.escape(word)}\\?$", asked)
    ]
    return next((word for word in named if not _COLLECTIVE.search(word)), "")
