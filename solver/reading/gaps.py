"""Why a question can't be trusted from its text alone."""

import re
from collections.abc import Callable
from typing import NamedTuple

from solver.messages import Message, message
from solver.reading.script import has_chinese
from solver.reading.sheets.cues import (
    BLANK,
    EMPTY_BRACKETS,
    FRACTION_BLANK,
    HOW_MANY,
    LOST_BLANK,
    NUMERAL,
    OPEN_TASK,
    OPERATOR,
    asks,
    asks_value,
    count_numbers,
    is_arithmetic,
)
from solver.reading.sheets.folding import HAN, either, fold, visible
from solver.reading.sums import read_sum
from solver.reading.worksheet import PICTURE


class Gap(NamedTuple):
    message: Message
    fatal: bool
    """No answer should be shown at all."""


class _Text(NamedTuple):
    """A question without its spaces, as written and as folded."""

    written: str
    folded: str

    def quote(self, pattern: re.Pattern[str]) -> str | None:
        match = pattern.search(self.folded)
        return self.written[match.start() : match.end()][:20] if match else None


_SPACES = re.compile(r"(?<![\d\s])\s+|(?<=\d)\s++(?!\d)")
_CLAUSE_START = r"(?:^|(?<=[,.。:;?!()]))"
_CLAUSE_END = r"(?=[,;。?]|\.(?!\d)|$)"

_NOT_A_FIGURE = "(?![书画案钉纸片形章标鉴册])"
_FIGURE = re.compile(
    either(
        rf"如[下上左右]?图(?!书) (?<![一剩余留买放地墙架桌加以早晚马路])[下上左右附]图{_NOT_A_FIGURE} "
        rf"(?:见|看|根据|观察|依|按){HAN}{{0,2}}?(?<!地)图{_NOT_A_FIGURE} (?<![地面计意构拼插])图中 图所?示 图\(?[1-9一二三]\)?[中是所,)] "
        rf"(?:阴影|[涂着]色|斜线|铺色|灰色)(?:部分|区域)的?(?:面积|周长) 看图 !\[[^\]]{{0,99}}\]\( <img \[图片?\] 【图片?】"
    )
)
_TABLE = re.compile(
    either(
        r"(?<![一剩余留放加以戴带])[下上左右附]表(?![面演示扬达现彰盘]) 如表 见表 (?<![手钟电水代发仪外])表[中里] 表所示 "
        rf"(?:根据|观察|看){HAN}{{0,4}}(?:统计[表图]|表格|价目表|时刻表) 表格中"
    )
)
_THING_SHOWN = either("图 表 物品 商品 玩具 文具 东西 算式 信息 条件 数据 说法 选项 各 哪 几 这 线段 竖式")
_ELSEWHERE = re.compile(
    rf"(?:{_CLAUSE_START}|(?<=[买求算据察把用从在]))(?:[上下]面的|[上下]面是|[左右]边的?(?={_THING_SHOWN})|[上下]面(?={_THING_SHOWN})|下列|以下(?={_THING_SHOWN}))"
    r"|[上前]一?题|第\(?\d\)?小?题(?:中|的)(?:结果|条件|答案)"
)
_SURFACE = re.compile("[上下]面的(?:面积|周长|长|宽|边)|[长正]方体|圆柱")

_MEASURE = either("[千分厘毫]米 平方[千分厘]?米 立方[分厘]?米 千克 公[斤里尺分升顷吨] 毫升 小时 分钟")
_SHORT_MEASURE = either("米 升 吨 元 克")
_STATES = either("有 长 重 宽 高 是 了 用 倒 装 行 走 去 剩 剩下 需 需要 为 多 少")
_WHOLE = either("全长 全书 全程 全班 全校 全部 总数 总量 总人数 总长 总价 总面积 原价 它 其中 余下 剩下")
_LOST_NUMBER = re.compile(
    either(
        rf"(?<![多少几\d])(?:[占是了去]|相当于){_WHOLE}的{_CLAUSE_END}(?!\?|.?$|,\d) (?:占|相当于){HAN}{{1,8}}的(?=[,;]\D) "
        rf"(?:它|其中|全长|全书|全程|总数)的(?:种了?|是|用来|用于|做|多\d|少\d|还多|又) "
        rf"(?<!多)(?<![少几]){_STATES}(?<!多少){_MEASURE}{_CLAUSE_END} "
        rf"(?:长|重|宽|高|倒|行|剩下?)[米升吨克]{_CLAUSE_END} 有[升吨克元]{_CLAUSE_END} (?:每{HAN}|[单原现售定]价|花了?|付了?)元{_CLAUSE_END} "
        rf"比{HAN}{{1,8}}(?:增加|减少|增产|节约|降低|提高)了(?=[,;]) {_CLAUSE_START}(?:{HAN}{{1,5}}天)?(?:用去|吃|看|修|运走|卖出)了(?=,{HAN}{{0,3}}剩) "
        r"(?<![\d)}百少几_□])% (?<=[的了去])/\d \d/(?=[,。]) \ufffd EMBED"
    )
)
_FRACTION_BLANK = re.compile(FRACTION_BLANK)
_SPLIT_NUMBER = re.compile(rf"(?<={HAN})(?<![是为有:])\d+ \d+(?={HAN}|[,。])")
_VAGUE = re.compile(
    rf"比[^,.。?\d]{{1,10}}(?:[多少贵高矮重轻长短大小快慢]|便宜)了?(?:一些|一点儿?|得多|很多|许多|不少|些){_CLAUSE_END}"
)
_SOME = re.compile(r"[了来走去掉](?:一些|若干|许多|很多|好几|一部分)")

_TRUE_OR_FALSE = re.compile(
    rf"^判断|^是非|判断(?:对错|正误)|对的?[打画]|对不对|(?:对|正确)吗|[(]判断[)]|=[\d.]+{EMPTY_BRACKETS}$"
)
_VERDICT_BRACKETS = re.compile(rf"[.。…]{EMPTY_BRACKETS}[.。]?$")
_OPEN_TASK = re.compile(OPEN_TASK)
_ASKS_IF_ENOUGH = re.compile(r"(?:够|能|谁|哪)[^?]{0,20}\?(?:为什么|请?说明理由)")
_COMPARE = re.compile(r"比较?大小|比一比[:。]|填[上入]?[“\"「]?[<>]|[\d)][○◯〇][\d(]")
_SOLVE_FOR = re.compile(r"^解下?列?(?:方程|比例)|求未知数")
_UNKNOWN_IN_EQUATION = re.compile(
    rf"(?:[xyχ]|{BLANK})(?:{OPERATOR}|:)[^=,。]{{1,30}}=[\d(]|(?:{OPERATOR}|[\d:])(?:[xyχ]|{BLANK})\)?=[\d(]"
)
_LETTER_UNKNOWN = re.compile("[xyχ]")
_BLANK = re.compile(BLANK)
_HOW_MANY = re.compile(HOW_MANY)
_LOST_BLANK = re.compile(LOST_BLANK)
_REMAINDER_BLANK = re.compile(rf"(?:剩下?|余|…|余数是){BLANK}")
_AND_THIS = re.compile(r"呢\??$")
_FOREIGN = re.compile(r"[A-Za-z]{3,}|[\u3040-\u30ff\uac00-\ud7af\u0400-\u04ff]")
_LATEX_COMMAND = re.compile(r"\\[a-z]+")

# What may be asked for, and any sign that the story measures that kind of thing.
_DIMENSIONS = [
    (re.compile(rf"(?:多少|几|{BLANK})(?:{asked})(?=[?.。]|$)"), re.compile(stated))
    for asked, stated in {
        "岁": "[岁年龄]",
        "元|块钱|钱": "[元角分块币$¥价费钱]",
        "千克|公斤|公?吨|公?克": "[克斤吨磅两重gt]",
        "[千分厘毫]?米|公[里尺分]": "[米里尺寸丈分顷亩升m]",
        "小时|分钟": "[时分秒天日点钟周年月:h]",
    }.items()
]
_COUNTED = re.compile(rf"(?:\d|{NUMERAL})[个只头匹条本支枝张人名位辆棵朵颗箱盒岁元]")


def find_gaps(body: str) -> list[Gap]:
    """What is missing from the question or can't be answered with a number, the fatal gaps first."""
    written = _SPACES.sub("", visible(body).strip())
    if not written or read_sum(body) is not None:
        return []
    text = _Text(written, fold(written))
    if _is_foreign(text):
        return [Gap(message("gaps.not_chinese"), fatal=True)]
    checks: tuple[Callable[[_Text], Gap | None], ...] = (
        _missing_figure,
        _lost_number,
        _vague_fact,
        _other_task,
        _unrelated_question,
    )
    gaps = [gap for check in checks if (gap := check(text))]
    if not any(gap.fatal for gap in gaps) and (gap := _unclear_question(text)):
        gaps.append(gap)
    return sorted(gaps, key=lambda gap: not gap.fatal)


def _is_foreign(text: _Text) -> bool:
    foreign = sum(map(len, _FOREIGN.findall(_LATEX_COMMAND.sub("", text.folded))))
    chinese = len(re.findall(HAN, text.folded))
    is_latin = not re.search("[\u3040-\u30ff]", text.folded)
    return foreign > (4 * chinese if is_latin else chinese // 2)


def _missing_figure(text: _Text) -> Gap | None:
    # Many figures only illustrate a story that states all its numbers: that answer is worth a look.
    fatal = count_numbers(text.folded) < 2
    if PICTURE in text.written:
        return Gap(message("gaps.picture"), fatal)
    if words := text.quote(_TABLE):
        return Gap(message("gaps.table", words=words), fatal or bool(re.search(r"第\d", text.folded)))
    if words := text.quote(_FIGURE):
        return Gap(message("gaps.figure", words=words), fatal)
    if (words := text.quote(_ELSEWHERE)) and not _SURFACE.search(text.folded):
        return Gap(message("gaps.elsewhere", words=words), fatal)
    return None


def _lost_number(text: _Text) -> Gap | None:
    if words := text.quote(_LOST_NUMBER):
        return Gap(message("gaps.lost_number", words=words), fatal=True)
    # An empty fraction is the blank to fill, unless something else is asked after it.
    blank = _FRACTION_BLANK.search(text.folded)
    if blank and _HOW_MANY.search(text.folded, blank.end()):
        return Gap(message("gaps.lost_number", words=blank[0]), fatal=True)
    if words := text.quote(_SPLIT_NUMBER):
        return Gap(message("gaps.split_number", words=words), fatal=False)
    return None


def _vague_fact(text: _Text) -> Gap | None:
    numbers = count_numbers(text.folded)
    if words := text.quote(_VAGUE):
        return Gap(message("gaps.vague", words=words), fatal=numbers < 2)
    # `吃了一些，还剩5个` is a fine problem, as long as two amounts are stated.
    if numbers == 1 and (words := text.quote(_SOME)):
        return Gap(message("gaps.vague", words=words), fatal=False)
    return None


def _other_task(text: _Text) -> Gap | None:
    is_statement = _VERDICT_BRACKETS.search(text.folded) and not asks(_VERDICT_BRACKETS.sub("", text.folded))
    if is_statement or _TRUE_OR_FALSE.search(text.folded):
        return Gap(message("gaps.true_or_false"), fatal=not _HOW_MANY.search(text.folded))
    if words := text.quote(_OPEN_TASK):
        fatal = not _HOW_MANY.search(text.folded) and not _ASKS_IF_ENOUGH.search(text.folded)
        return Gap(message("gaps.open_task", words=words.lstrip("，。：？,.:?")), fatal)
    if _COMPARE.search(text.folded) and not _HOW_MANY.search(text.folded):
        return Gap(message("gaps.comparison"), fatal=True)
    is_bare = is_arithmetic(text.folded)
    has_letter = _LETTER_UNKNOWN.search(text.folded.lower()) is not None
    if _SOLVE_FOR.search(text.folded) or (is_bare and has_letter and "=" in text.folded):
        return Gap(message("gaps.equation"), fatal=True)
    if _UNKNOWN_IN_EQUATION.search(text.folded.lower()):
        return Gap(message("gaps.equation"), fatal=False)
    return None


def _unrelated_question(text: _Text) -> Gap | None:
    for asked, stated in _DIMENSIONS:
        if match := asked.search(text.folded):
            # The question's own clause says what is wanted (`年龄`, `重`), not what is known.
            story = text.folded[: max(text.folded.rfind(stop, 0, match.start()) for stop in ",。.;") + 1]
            has_own_numbers = re.search(r"\d", text.folded[len(story) :])
            if _COUNTED.search(story) and not has_own_numbers and not stated.search(story.lower()):
                words = text.written[match.start() : match.end()]
                return Gap(message("gaps.unrelated", words=words), fatal=False)
    return None


def _unclear_question(text: _Text) -> Gap | None:
    if not asks(text.folded) and not _LOST_BLANK.search(text.folded):
        return Gap(message("gaps.no_question"), fatal=True)
    if not has_chinese(text.written) and not _UNKNOWN_IN_EQUATION.search(text.folded):
        return Gap(message("gaps.unreadable_sum"), fatal=False)
    if _AND_THIS.search(text.folded) and not asks_value(text.folded):
        return Gap(message("gaps.follows_on"), fatal=False)
    blanks = len(_BLANK.findall(text.folded)) - len(_REMAINDER_BLANK.findall(text.folded))
    if blanks > 1:
        return Gap(message("gaps.several_blanks"), fatal=False)
    return None
