"""Whether a heading's clause orders more than a plain answer.

What a paper may order is endless, so the words listed here are those that order nothing new.
"""

import re
from functools import lru_cache

from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold

_KINDS_OF_ITEM = either(
    """
    不[用要必需]?(?:[计验笔简]算|[写列用]?出?(?:[竖直]式|过程)) 只[写填]出?(?:得数|答案|结果|序号)
    [计笔估巧简运妙口心速验]算 [竖直脱横]式 递等式 简便 简化 逐步 检验 过程 [做作算]法 步骤 顺序 运?算?定?律
    (?<!只)列出?算?式 算式 方程式? 比例 未知数 画?出?线段图 有余数的除法 商和余数 (?<!只)[写求]出?余数
    判断 是非 正误 对错 不?正确 错误 [打画][上个]?(?=\\W|[a-zA-Z]|$) 选择 选项 序号 字母 [代编]号 说法 叙述
    [应运活]用 解决 实际 问题 [解回作]答 文字 得数 结果 答案 括[号弧] 横线 空格 方[框格] 圆圈 答题[卡纸卷]
    [运]?算?符号 单位 名称 换算 规律 最[大小]能?填几? 合适 [适恰]当 合理 灵活 喜欢 怎[样么] 尽量 可以
    (?<!填)(?<!填[上入写])(?<![适当]的)(?<!最简)[百假带真]?[分小]数 整数 [必主]要
    (?<![两二三种同])方法 直接 根据 按?要求 完成 补充 完整 下[面列] 以下 比一比
    信息 条件 情境 材料 观察 统计表 表格 数据 题意 记录 方式 只有 给出 符合 [三四]个 项 涂(?=[在A-Z])
    [“「][^”」]{1,4}[”」]
    """
)
_MANNERS = either(
    """
    ^.*[给计扣]分$ 动+脑筋? 把握 再接再厉
    [用细耐小粗专]心 认真 仔细 慎重 谨慎 工整 整洁 清楚 书写 注意 看清 [审读]题 阅读 题[目意] 思考
    相信 一定 看谁 又.又. 不要 别忘了? 记得 小?法官 小?能手 知识 所学 生活 数学
    """
)
_SMALL_WORDS = (
    "[请你我们会能要须应就把将用以依按先再后并且和与或及在里内中上前的地得了各每个组道小题式数卷"
    "列写填入出算解求选找想试做练记来看对错是带空值答比差积商一下吧哦呀啊]"
)
_PLAIN = regex(f"{_MANNERS}|{_KINDS_OF_ITEM}|{_SMALL_WORDS}")
# The grammar of a command, and the things that a pupil does with a pencil.
_COMMANDS = regex(
    "[把将按先再只并须哪几]|填.*[分小]数|(?<![应运活致作实会妙巧])用|(?<![完达养])成[^功长]|[^突杰]出|下[面列]|各[题数组式]"
    "|[画圈涂]|连[一线连]|说[明一说]|改[正错写]|订正|排[列序一]|表示|理由|多少|[加添]上"
)
_CHEERS_OR_NAMES_A_TOPIC = regex(
    "[我你谁!]|[加减乘除算题关组级篇部园地场台站营宫堡屋国]|练习|训练|测|基础|提[高升]|拓展|挑战|巩固|综合|单元|数|填空|^.{4}$"
)
_HAN = regex(HAN)


@lru_cache(maxsize=256)
def is_order(clause: str, *, over_a_sum: bool = True, apart_from: str = "") -> bool:
    """`apart_from` is a pattern for the words that have been obeyed.

    A sum doesn't say what it wants, so over one a lone 通分 is an order. Over a question it is a topic.
    """
    folded = fold(clause)
    rest = re.sub(apart_from, "", folded) if apart_from else folded
    if not _HAN.search(_PLAIN.sub("", rest)):
        return False
    if _COMMANDS.search(re.sub(_MANNERS, "", folded)):
        return True
    return over_a_sum and not _CHEERS_OR_NAMES_A_TOPIC.search(folded)
