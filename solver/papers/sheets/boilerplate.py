"""What a sheet holds besides its questions: titles, name lines, footers and headings."""

import re
from functools import lru_cache

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.lexicon import BLANK, ONE_TO_TEN
from solver.language.sentences import ASKS_AMOUNT, NUMERAL, asks, count_numbers
from solver.papers.sheets.instructions import find_instructions, without_instructions
from solver.papers.sheets.marks import take_heading_marks

_MAX_LINE = 200

_FIELD = either(
    r"""
    姓\s*名 班\s*[级别] 学\s*号 座\s*位?号 考\s*号 学校 日期 得\s*分 成绩 分数 评分 等级 评价 用时
    (?:考试|完成|测验|建议|作答)?时间 时限 积分 满分 总分 (?:家长|老师|教师)签[名字章]
    (?:命题|出题|审题|审核|阅卷|评卷)(?:人|老师|教师)? (?i:name|class|date|score) 范围 题号 序号 题目
    """
)
_FIELD_WORD = regex(_FIELD)
_FILLED_FIELD = regex(rf"{_FIELD}\s*(?::\s*[^\s:_,。?]{{0,12}}(?![^\s,)])|:|(?=\s|{BLANK}|$)|\d+分钟?)")
_FIELD_FILLER = regex(rf"{BLANK}|{NUMERAL}|答案|[\s\d年级班月日号分秒第组座:,/|()]")
_FOOTER = regex(
    either(
        r"""
        (?:[^,。?]{0,30}第\s?\d+\s?页[\s,/(]*(?:共\s?\d+\s?页\)?)?){1,2}
        共\s?\d+\s?页[\s,/]*第\s?\d+\s?页
        [-—]\s?\d+\s?[-—] (?i:page|p\.)\s?\d+(?:\s?(?:of|/)\s?\d+)? \d+\s/\s\d+ [-—=*_~·.…─\s]{3,}
        [^?]{0,30}(?:[装密]\W{0,9}[订封]\W{0,9}线|背面[还尚]?有试?题|请翻[面页]|试?题结束|版权所有|https?://|www\.)[^?]{0,60}
        \(?本?试?卷(?:共|满分)[^?]{1,60}
        \(?(?:考试|完卷|答题)?时间:?\s?\d+\s?分钟[^?。]{0,9}[满总]分[^?。]{1,30}
        \W*全卷完\W*
        """
    )
)
_SEND_OFF = regex(r"[^\d?]{0,30}(?:请[^\d?]{0,6}检查(?!了)|加油[!,哦吧]|祝你)[^\d?]{0,30}")
_FIELD_TO_FILL = regex(rf"(?:姓 *名|班 *[级别]|[学座考] *号|成绩|得分) *: *(?:{BLANK}|$)")
# The binding margin is printed a character a line.
_MARGIN = regex(r"[\s.…·○-]*(?:[弥密装封订线][\s.…·○-]*){1,12}|[弥密装][封订]线[内外]?[^\d]{0,12}")

_TASK = either(
    """
    口算 心算 笔算 估算 速算 巧算 简算 计算 运算 算一算 算算看 得数 填空 填充 填一填 填填看 选择 选一选
    选选看 单选 判断 是非 辨一辨 应用 解决问题 问题解决 实际问题 解答 回答问题 文字题 操作 作图 画一画
    连一连 连连看 比一比 比较?大小 解方程 解比例 列式 做一做 做做看 练一练 试一试 想一想 思考 拓展 提高
    提升 挑战 附加 巩固 基础 综合 各题 填上 练习 例题 填数 的数
    """
)
_TITLE_WORD = either(
    r"""
    练习[单卷题]? 评估 工作纸 习题 试[卷题] 测[试验评][卷题]? 检测[卷题]? [考答]卷 作业单? 学习单
    复习[单卷题]? 训练题? [周日天]练 评量[卷单]? 月考 段考 小考 应用题 数学 \d+[道题]
    """
)
_HEADING = regex(rf"{_TASK}(?:题|部分|篇)?(?:$|[\s,.。:;!()】\]“「\"<>]|下[面列])")
_TITLE = regex(
    rf"{_TITLE_WORD}\s?(?:\([^()]{{1,12}}\)|[\d{ONE_TO_TEN}]{{1,3}}|[A-D]卷?|[】》])?$|学年度?|[上下]册|"
    rf"第.{{1,3}}(?:单元|课时|[章节课周])(?:\s|:|$)|年级.{{0,6}}数学(?!{HAN}{{0,2}}(?:小组|竞赛|成绩|考))"
)
_STORY = regex(rf"{ASKS_AMOUNT}|\?|[,、]$|照这样|^[答解]:|[,.。][^,.。]*(?:有(?!余)|了)")
_WHERE_TO_WRITE = regex(rf"在? ?(?:{BLANK}|○) ?[里中内上]|填在? ?{BLANK}")
_BLANK = regex(BLANK)


@lru_cache(maxsize=256)
def is_boilerplate(line: str) -> bool:
    """A name line, a score box, a page footer or a rule."""
    folded = fold(line)
    if len(folded) > _MAX_LINE or find_instructions(line):
        return False
    if (_FOOTER.fullmatch(folded) or _SEND_OFF.fullmatch(folded)) and not re.search(ASKS_AMOUNT, folded):
        return True
    if _MARGIN.fullmatch(folded):
        return True
    if not _FIELD_WORD.search(folded) or _STORY.search(folded):
        return False
    if _FIELD_TO_FILL.search(folded) and not re.search("[,。\n]", folded):
        return True
    rest, fields = _FILLED_FIELD.subn("", folded)
    rest = _FIELD_FILLER.sub("", rest)
    # A title may share the line with the fields.
    is_after_title = fields > 1 and "姓" in folded and "\n" not in folded and not re.search("[,。]", rest)
    is_score_row = "\n" in folded and re.search(r"\d", folded.partition("\n")[2]) is not None
    return (fields > 0 and not rest and not is_score_row) or is_after_title


def is_encouragement(text: str) -> bool:
    """A paragraph that cheers the pupils on: `让我们一起闯关吧！`"""
    folded = fold(text)
    return (
        folded.endswith("吧!")
        and bool(re.search("我们|亲爱", folded))
        and not re.search(f"\\?|{BLANK}", folded)
    )


@lru_cache(maxsize=256)
def is_heading(line: str) -> bool:
    """Whether the line names a kind of task, or says how to answer, and is no question itself."""
    if len(line) > _MAX_LINE or "?" in fold(line):
        return False
    folded = fold(take_heading_marks(line)[0])
    rest = without_instructions(_WHERE_TO_WRITE.sub("", folded))
    if len(rest) > 50 or _STORY.search(rest.rstrip(",")) or _BLANK.search(rest) or re.search(r"\d", rest):
        return False
    if folded.endswith((",", "、")) or count_numbers(re.sub(f"{NUMERAL}(?:位数|步|则)", "", rest)):
        return False
    return _HEADING.search(rest) is not None or bool(find_instructions(line))


def could_be_heading(line: str) -> bool:
    """Whether the line states no amounts and asks for none, whatever its words."""
    rest = without_instructions(_WHERE_TO_WRITE.sub("", fold(line)))
    rest = re.sub(f"{NUMERAL}(?:位数|步|则|种方法)|最[大小]能?填几", "", rest)
    is_asking = re.search(rf"{ASKS_AMOUNT}|{BLANK}|[,、]$", rest) is not None
    return len(rest) <= 60 and not is_asking and not count_numbers(rest) and PICTURE not in rest


def is_title(line: str) -> bool:
    folded = fold(line)
    is_sentence = re.search(r"[,。?]|[有了]\d", folded) is not None or asks(folded.replace("计算", ""))
    return len(folded) <= 60 and not is_sentence and _TITLE.search(folded) is not None
