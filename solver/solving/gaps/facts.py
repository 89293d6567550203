"""Facts that were lost in copying, left vague, or never given."""

import re

from solver.core.messages import message
from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.lexicon import BLANK, FRACTION_BLANK, HOW_MANY
from solver.language.sentences import ASKS_AMOUNT, NUMERAL, count_numbers
from solver.solving.gaps.gap import CLAUSE_END, Gap, Wording

_LONG_UNIT = either("(?:平方|立方)?[千分厘毫]米 [平立]方米 千克 公[斤里尺分升顷吨] 毫升 小时 分钟")
_COUNTER = "[个只页本棵张支枝辆名人瓶箱盒袋块岁天米元吨升克]"
_NO_AMOUNT_BEFORE = rf"(?<={HAN})(?<!{NUMERAL})(?<![少几每半多余方毫干位为成数整个])(?<!多少.)"
_WHOLE = either("全[长书程班校部] 总[数量长价] 总人数 总面积 原价 (?<!其)它 其中")
_CHANGES = either("增加 减少 增产 减产 增长 节约 降低 提高 便宜")
_BEFORE_NEXT_FACT = r"(?=[,;。]\D)"

_SURELY_LOST = regex(
    either(
        rf"""
        (?:[占是了去]|相当于)(?:{_WHOLE}|[余剩]下)的(?:{_BEFORE_NEXT_FACT}|(?=[.后]\D))
        (?:占|相当于)(?:{HAN}{{1,8}}的)?(?=[,;]\D)
        {_WHOLE}的(?:种了?{HAN}|用来|用于|[多少]\d|还[多少])
        (?:(?<!其)它|全[长书程]|总数)的是
        {HAN}{_NO_AMOUNT_BEFORE}{_LONG_UNIT}{CLAUSE_END}
        (?:(?<!多)[长重宽高]|倒|有|剩下?)[米升吨克]{CLAUSE_END}
        (?:每{HAN}|[单原现售定]价|花了?|付了?|有)元{CLAUSE_END}
        比{HAN}{{1,8}}{_CHANGES}了(?=[,;]\D)
        (?:用去|[吃看修]|运走|卖出)了(?=,{HAN}{{0,3}}剩)
        (?<={HAN})(?<![百少几])%  (?<=[的了去])/\d  \d/(?=[,。])  \ufffd  EMBED
        """
    )
)
# These are sound Chinese too, and point to a loss only where the story is short of numbers.
_PERHAPS_LOST = regex(
    either(
        rf"""
        是{HAN}{{1,8}}的(?=[,;]\D)
        比{HAN}{{1,8}}(?:[多少]|{_CHANGES})了?(?=[,;]\D)(?!.*(?:至少|最[多少]))
        (?<![没所])有{_COUNTER}(?=[,;])  有个{HAN}{{1,3}}(?=,{HAN}{{1,4}}\d)
        (?:用去了?|[吃看修用]了|运走了?|卖出了?)后?(?=,?还?剩|,)
        打折(?=[,出销])
        """
    )
)
_HOLE = regex(
    rf"{HAN}{{0,3}}(?:[的了去占] +(?=[,;。后]\D)|[有了去是长重] +{_COUNTER}{HAN}{{0,2}}(?=[,;。])|打 +折)"
)
_SPACED_WORDS = regex(rf"{HAN} +(?={HAN}|[,;。])")
_FRACTION_BLANK_AS_FACT = regex(rf"(?:{FRACTION_BLANK})(?=.{{0,200}}(?:{ASKS_AMOUNT}))")
_CONDITION_LEFT_BLANK = regex(rf"(?<=[,。]){BLANK}(?=,[^?]{{0,60}}(?:{ASKS_AMOUNT}))")
_SPLIT_NUMBER = regex(
    rf"(?<={HAN})(?:(?<![是为有])\d+ \d+(?={HAN}|[,。])|\d+ \d+(?={_COUNTER}|{_LONG_UNIT}))"
)

_A_LITTLE = either("一些 一点儿? 得多 很多 许多 些")
_VAGUE_COMPARISON = regex(
    rf"比[^,.。?\d]{{1,10}}(?:[多少贵高矮重轻长短大小快慢]|便宜)了?{_A_LITTLE}{CLAUSE_END}"
)
_SOME = regex(r"[了来走去掉进入](?:一些|若干|许多|很多|好几|一部分|几(?=[^,。?]{1,4},))")

# What may be asked for, and any sign that the story measures that kind of thing.
_DIMENSIONS = {
    regex(rf"(?:{HOW_MANY}|{BLANK})(?:{asked})(?=[?.。]?$)"): regex(stated)
    for asked, stated in {
        "岁": "[岁年龄]",
        "元|块钱|钱": "[元角分块币$¥价费钱]",
        "千克|公斤|公?吨|公?克": "[克斤吨磅两重gt]",
        "[千分厘毫]?米|公[里尺分]": "[米里尺寸丈分顷亩升m]",
        "[平立]方(?:[千分厘毫]?米|公[里尺分])|公顷": "[米里尺寸丈分顷亩升方坪m㎡]",
        "小时|分钟": "[时分秒天日点钟周年月:h]",
    }.items()
}
_COUNTED = regex(rf"(?:\d|{NUMERAL})[个只头匹条本支枝张人名位辆棵朵颗箱盒岁元米]")
_AMOUNT_WITH_UNIT = regex(rf"(?:\d|{NUMERAL})\D{{1,4}}")
_CHILD = regex("小[明红华刚丽军强芳英亮东林美玲兰伟杰]")
_LAST_CLAUSE = regex(r"[^,。;.]{1,80}[?。.]?$")


def lost_number(wording: Wording) -> Gap | None:
    words = wording.quote(_SURELY_LOST) or wording.quote(_CONDITION_LEFT_BLANK)
    words = words or (wording.quote(_PERHAPS_LOST) if wording.states_little else None)
    if words:
        return Gap(message("gaps.lost_number", words=words), fatal=True)
    if words := _hole(wording.spaced) or wording.quote(_FRACTION_BLANK_AS_FACT):
        return Gap(message("gaps.lost_number", words=words), wording.states_little)
    if words := wording.quote(_SPLIT_NUMBER):
        return Gap(message("gaps.split_number", words=words), fatal=False)
    return None


def vague_fact(wording: Wording) -> Gap | None:
    if words := wording.quote(_VAGUE_COMPARISON):
        return Gap(message("gaps.vague", words=words), wording.states_little)
    # `吃了一些，还剩5个` is a fine problem, as long as two amounts are stated.
    if wording.states_little and (words := wording.quote(_SOME)):
        return Gap(message("gaps.vague", words=words), fatal=False)
    return None


def unrelated_question(wording: Wording) -> Gap | None:
    last = _LAST_CLAUSE.search(wording.folded, max(len(wording.folded) - 81, 0))
    if last is None or not _COUNTED.search(story := wording.folded[: last.start()]):
        return None
    # The question's other words (`年龄`, `重`) say what is wanted, not what is known.
    known = (story + "".join(_AMOUNT_WITH_UNIT.findall(re.split(f"[重长高]|{HOW_MANY}", last[0])[0]))).lower()
    # A rent is for some time, whether or not the story says so.
    known += "时" * ("租" in story)
    for asked, stated in _DIMENSIONS.items():
        if (words := wording.quote(asked)) and not stated.search(known):
            return Gap(message("gaps.unrelated", words=words), fatal=False)
    stranger = next((name for name in _CHILD.finditer(last[0]) if name[0] not in story), None)
    if stranger and len(set(_CHILD.findall(story))) > 1 and not count_numbers(last[0]):
        name = wording.written[last.start() + stranger.start() :][:2]
        return Gap(message("gaps.stranger", name=name), fatal=False)
    return None


def _hole(spaced: str) -> str | None:
    """A space where a number stood, in a text that has few other spaces."""
    folded = fold(spaced)
    hole = _HOLE.search(folded)
    return (
        spaced[hole.start() : hole.end()].strip() if hole and len(_SPACED_WORDS.findall(folded)) < 4 else None
    )
