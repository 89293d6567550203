"""Numerals that are only part of a word, and numbers that name something: dates, classes, ordinals."""

import re

from solver.core.numbers import PI
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_NINE, COUNTS_TO_TEN, ONE_TO_NINE, ONE_TO_TEN
from solver.language.quantities.asked import Asked
from solver.language.quantities.dates import counted_dates
from solver.language.quantities.passage import Mention, Passage
from solver.language.script import fold

_SMALL = f"[{ONE_TO_NINE}]"
_FIGURE = f"(?:[0-9]{{1,4}}|[{ONE_TO_TEN}]{{1,3}})"
# Many texts end a sentence with a dot, so only a dot after a digit is a decimal point.
_NO_DIGITS_BEFORE = r"(?<![0-9])(?<![0-9]\.)"
_NOT_COUNTED = f"(?<![0-9每{COUNTS_TO_TEN}几])"

# A numeral with no unit after it is dropped anyway, so only words that look like amounts are listed.
_WORDS = regex(
    "|".join(
        [
            f"{_NOT_COUNTED}(?:张三|李四|王五|赵六)(?![十百千万元角])",
            f"{_NOT_COUNTED}(?<!个)(?:星期|礼拜|周)[一二三四五六](?![十百千])",
            "每(?:个?星期|周)[一二三四五六](?![十百千天次节个小元本])",
            f"(?:{_SMALL}[、,和至到]?){{1,6}}(?:年级|年段|等奖|等品)",
            f"{_NOT_COUNTED}(?<![元块])四角(?=[各都均上处]|分别|[剪截切裁挖栽种摆插放站]|不[栽种摆插放站]|[也要][栽种摆插放站有])",
            f"[三五六八]角[形板尺旗巾架铁洲星亭函]|[三四]轮[车摩]|[{COUNTS_TO_NINE}]位数|[一两三]面[涂有靠红]",
            f"(?<![0-9点时了用要需得差多少扣加{ONE_TO_NINE}])十分(?![钟之]|[,。.?]|$)|十字|十足|十全|十佳|十运",
            '[“"「『‘](?:十一|[五六七八三十][·•.]?[一八四])[”"」』’]|双十[一二]|十一(?=国庆|黄金|长假|期间|假期|节日)',
            f"[五六十][·•]一|{_NOT_COUNTED}(?<![了有])四[周季面](?![后前共能可内]|的时间|时间)",
            "两两|[一两三四八]方(?![土水木石沙砂])|一部分|一点[儿点]|一下子|一会|一阵|一段时间|一口气|一家人|一次性|一对一|一个个|一级品|两点之间",
            "[统唯同万逐专单]一(?![十百千万])|[初高][一二三](?![十百千万米层倍分厘尺点])|老[二三四](?![十百千万])",
            "一千零一夜|十万个为什么|三十六计|二十四节气|十二生肖|三字经|七巧板|三国|一年四季|一日游",
        ]
    )
)
_TITLE = regex("《[^《》]{1,30}》")
_NAMES = regex(
    "|".join(
        [
            f"{_FIGURE}年级?\\(?(?:{_FIGURE}|[甲乙丙丁忠孝仁爱])\\)?班",
            rf"\((?:[0-9]{{1,2}}|[{ONE_TO_NINE}])\)(?=班|中队|[、和与]?[一二三四五六(两]|$)",
            r"[1-9]\([0-9]{1,2}\)(?=班)|(?<=[一二三四五六级])\([0-9]{1,2}\)|(?:^|(?<=[,。.?:;]))\([1-9]\)",
            f"(?<![成了有开共每分]){_FIGURE}(?:[、和]{_FIGURE})?班(?![车次倒船]|[火汽公列电]车|[轮渡][船轮]|飞机|客运|捷运|高铁|巴士|航班)",
            f"(?:[0-9][、,和至到~-]?){{1,6}}年级|{_FIGURE}(?:路(?:公|汽|车|电)|年段)",
            f"(?<![了这那前后])(?:[一二三四1-4])季度|[0-9]{{1,2}}世纪|{_SMALL}(?:车间|小队|中队|小学)",
            "(?<![了有成排])[一二](?:组|队|期)(?=[有的比和与是为修植人工])|二(?:组|队|期|级)",
            r"(?<![0-9.+*/-])(?:19|20)[0-9]{2}(?P<mark>[-/.])[01]?[0-9](?P=mark)[0-3]?[0-9](?![0-9.+*/=-])",
            "[五六七八三56][·•.][一1](?=[”儿劳节])",
            "(?<=保留)[0-9一二两三四]位|(?<=精确到)[0-9.]+|(?<=小数点后)第?[0-9一二两三四]位|[一二两三四1-4]位小数",
            "(?<=另)一半?",
        ]
    )
)
_YEAR = regex(_NO_DIGITS_BEFORE + "(?:1[89]|20)[0-9]{2}(?=年|学年|[-~—至、和](?:19|20)[0-9]{2}(?:年|学年))")
_REPUBLIC_YEAR = regex("(?<=民国)[0-9]+|(?<![0-9.])1[0-3][0-9](?=学?年)")
_MODEL_NAME = regex(r"(?<![a-z\\0-9])[a-z]{1,3}$")
_NUMBERED = regex(f"{_FIGURE}号")
# The last seat's number says how many a row has.
_LAST_SEAT = regex("最后[^,。]{0,12}排的?[0-9]+号")
_RUN_OF_NUMBERS = regex(
    "[0-9](?:号[^,。]{0,4})?[到至]第?[0-9]+号|(?m:^)(?>.*?[0-9]号){2}.*[之中]间[^,]{0,60}[几少][人个位名号]"
)
_FIRST_FEW = regex("(?<![0-9])1[-~—到至]([2-9]|1[0-2])(?=年级|月)")
_ORDINAL_MONTH = f"(?:1[0-2]|0?[1-9]|[{ONE_TO_TEN}]{{1,3}})"
# In 读数是9，10月是15 the comma makes no list of months.
_MONTH = regex(
    f"{_NO_DIGITS_BEFORE}(?:{_ORDINAL_MONTH}[、和至到~-]|(?<![是为]){_ORDINAL_MONTH},){{0,5}}{_ORDINAL_MONTH}"
    "(?:月|[两三]个?月)(?<!个月)"
)
_DAY = regex(f"(?<=[月到至~—-]){_FIGURE}[日号]")
_FLOOR = regex(f"{_FIGURE}楼")
_PLACED = regex("(?:[从到至在是排数了为起]|排名|名列)第$")
_NAMED_BY_TURN = (
    "天",
    "次",
    "周",
    "车间",
    "季度",
    "组",
    "小组",
    "批",
    "年",
    "小时",
    "个月",
    "段",
    "单元",
    "题",
    "届",
)


def _covered(pattern: re.Pattern[str], text: str) -> set[int]:
    return {position for match in pattern.finditer(text) for position in range(*match.span())}


def drop_words(mentions: list[Mention], passage: Passage) -> list[Mention]:
    if all(mention.kind != "numeral" for mention in mentions):
        return mentions
    in_words = _covered(_WORDS, passage.text) | _covered(_TITLE, passage.text)
    return [
        mention
        for mention in mentions
        if mention.kind != "numeral" or not in_words.issuperset(range(mention.start, mention.end))
    ]


def mark_names(mentions: list[Mention], passage: Passage, asked: Asked) -> None:
    text = passage.text
    naming = _covered(_NAMES, text) | _covered(_TITLE, text)
    asks_years = fold(asked.unit) in ("年", "岁", "周岁", "周年") or re.search("哪一?年|年份", text)
    years = _YEAR.findall(text)
    if not (years and (asks_years or (len(set(years)) > 1 and re.search("平均每年|利[率息]", text)))):
        naming |= _covered(_YEAR, text)
    if re.search("民国|学年", text) and not asks_years:
        naming |= _covered(_REPUBLIC_YEAR, text)
    if "号" in text and not _RUN_OF_NUMBERS.search(text) and not _LAST_SEAT.search(text):
        naming |= _covered(_NUMBERED, text)
    if "月" in text:
        naming |= _covered(_MONTH, text) | _covered(_DAY, text)
        # Between two times of day, the dates have gone into the hours.
        if not any(mention.in_pool and mention.unit in ("时", "時") for mention in mentions):
            naming -= {date.start for date in counted_dates(text)}
    if "平均每" in text:
        # 1～6月 is also how many months there are to share among.
        naming -= {position for match in _FIRST_FEW.finditer(text) for position in range(*match.span(1))}
    if len(_FLOOR.findall(text)) < 2 and not re.search("台阶|楼梯|每层|每上|几楼|多少楼", text):
        naming |= _covered(_FLOOR, text)
    for mention in mentions:
        before = passage.before(mention.start)
        is_pi = mention.value == PI and re.search("π|圆周率", before)
        is_model = _MODEL_NAME.search(before) and mention.unit in ("", "次", "班", "列") and "=" not in text
        if mention.kind in ("digits", "numeral", "half") and (
            mention.start in naming or is_pi or is_model or _is_mere_ordinal(mention, before, passage)
        ):
            mention.kind = "incidental"


def _is_mere_ordinal(mention: Mention, before: str, passage: Passage) -> bool:
    """第3天 names a day; but 从第3页看到第9页 and 排在第5 are places in a row, which are computed with."""
    if not before.endswith(("第", "第一、", "第1、")):
        return False
    after = passage.after(mention.end)
    is_a_turn = after.startswith(_NAMED_BY_TURN) and not after.startswith("次相遇")
    if mention.kind == "digits":
        return mention.value <= 4 and is_a_turn
    # 第八天 with no 第七天 before it is not one of a list of turns, so it stands for a count.
    if (
        mention.value > 2
        and passage.text.count("第") - passage.text.count("第几") - passage.text.count("第多") == 1
    ):
        is_counted = f"每{fold(mention.unit)}" in passage.text or after.startswith(("个数", "个图", "项"))
        if (
            mention.unit
            and is_counted
            and not re.search(f"[0-9两三四五六七八九]{fold(mention.unit)}", passage.text[: mention.start])
        ):
            return False
    is_placed = _PLACED.search(before) and (not after or after.startswith(tuple("棵页层根盏名位个")))
    return mention.value == 1 or is_a_turn or not is_placed or "的" in after
