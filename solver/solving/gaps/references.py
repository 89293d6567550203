"""Questions that point to a figure, a table or a picture."""

from solver.core.messages import message
from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.folding import HAN, either
from solver.solving.gaps.gap import CLAUSE_START, Gap, Wording

_FIGURE_WORD = "图(?![书画案钉纸片形章标鉴册]|作文)"
_FIGURE = regex(
    either(
        rf"""
        如[下上左右]?图(?!书)
        (?<![一剩余留买放地墙架桌加以早晚马路])[下上左右附]{_FIGURE_WORD}
        (?:见|看|根据|观察|依|按){HAN}{{0,6}}?(?<![地画绘拼]){_FIGURE_WORD}
        (?<![地面计意构拼插])图中
        图所?示
        数[线轴]上的?[甲乙丙A-Da-d]点(?![^,]*\d)  钟面上?(?:显示|所示)的时[间刻](?![是为]?\d)
        图\(?[1-9一二三]\)?[中是所,)]
        (?:阴影|[涂着]色|斜线|铺色|灰色)(?:部分|区域)的?(?:面积|周长)
        !\[[^\]]{{0,99}}\]\(  <img  [\[【(]图片?略?[\]】)]
        """
    )
)
_TABLE = regex(
    either(
        rf"""
        (?<![一剩余留放加以戴带])[下上左右附]表(?![面演示扬达现彰盘带])
        [如见]表(?![面示])  表所示  表格中
        (?<![手钟电水代发仪外])表[中里]
        (?:根据|观察|看|[按依]照){HAN}{{0,4}}(?:统计表|表格|价目表|时刻表)(?!.*\d元)
        """
    )
)
_THING_SHOWN = either(
    "图 表 物品 商品 玩具 文具 东西 算式 信息 条件 数据 说法 选项 各 哪 几 这 线段 竖式 [两三四][样种件]"
)
_SOMEWHERE_ELSE = either(
    rf"[上下]面[的是](?![一那]?[层排格]) (?:[上下]面|[左右]边的?|以下)(?={_THING_SHOWN}) 下列"
)
_ELSEWHERE = regex(
    rf"(?:{CLAUSE_START}|(?<=[买求算据察把用从在了])){_SOMEWHERE_ELSE}"
    r"|(?<![以加])[上前]一?题(?=[中的,])|第\(?\d\)?小?题(?:中|的)(?:结果|条件|答案)"
)
_FACE_OF_A_SOLID = regex("[上下]面的(?:面积|周长|长|宽|边)|[长正]方体|圆柱|[上下]面是[^,。]{0,10}[圆形]")
_GIVEN_AFTERWARDS = regex(r"下[面列]的?(?:算式|一列数|数列):?\(?\d")
_HOLDS_THE_FACTS = regex(
    either(
        rf"""
        (?:如下|:){PICTURE} 如下(?:统计)?[图表]?[,。.:][^\d]*{PICTURE} (?:如|根据|观察|看)下?表(?![面示])
        (?:根据|观察|看|结合){HAN}{{0,6}}?{_FIGURE_WORD} 统计图 图中
        (?:阴影|[涂着]色|斜线)(?:部分|区域)的?(?:面积|周长)
        """
    )
)
# An equation object stands in mid-sentence, where a number was.
_PICTURE_FOR_WORDS = regex(
    rf"[的了去是占有为比长宽高重\d+\-×÷=(]{PICTURE}|{PICTURE}[的是米吨千克升倍+\-×÷=,。)]"
)
_ROW_NUMBER = regex(r"第\d")


def missing_figure(wording: Wording) -> Gap | None:
    # Many figures only illustrate a story that states all its numbers: that answer is worth a look.
    fatal = wording.states_little or wording.has(_HOLDS_THE_FACTS)
    heading = wording.item.section if wording.item and wording.declared_type == "drawing" else None
    if PICTURE in wording.written:
        return Gap(message("gaps.picture"), fatal or bool(heading) or wording.has(_PICTURE_FOR_WORDS))
    if words := wording.quote(_TABLE):
        is_given = wording.item is not None and "\t" in wording.item.text
        is_fatal = wording.states_little or wording.has(_ROW_NUMBER) or (fatal and not is_given)
        return Gap(message("gaps.table", words=words), is_fatal)
    if words := wording.quote(_FIGURE) or heading:
        return Gap(message("gaps.figure", words=words), fatal)
    fatal = wording.states_little
    is_all_here = wording.has(_FACE_OF_A_SOLID) or wording.has(_GIVEN_AFTERWARDS)
    if not is_all_here and (words := wording.quote(_ELSEWHERE)):
        has_options = wording.item is not None and bool(wording.item.choices)
        return Gap(
            message("gaps.in_options") if has_options else message("gaps.elsewhere", words=words), fatal
        )
    return None
