"""The words and signs that show what a piece of text is doing. Patterns here are for folded text."""

from collections.abc import Sequence
from os.path import commonprefix

from solver.core.paper import PICTURE
from solver.core.patterns import regex
from solver.language.folding import HAN, either, fold
from solver.language.lexicon import BLANK, NUMERALS, PLURAL_COUNTS, THOUSANDS_COMMA

NUMERAL = f"[{NUMERALS}]"
OPERATOR = r"[-+×÷*/]"

_A_TABLE = "(?<=[案茶])几[的上拼是可长]"
ASKS_AMOUNT = (
    rf"多少|(?<![十好这那近])(?<!(?<!提)前)(?!{_A_TABLE})几(?![乎何])|多[长大远高重久宽深厚快](?![方于约])"
)
FIND = r"(?<![要需请追供力])求|算出|(?:^|[,.。:请试])计算(?![机器])|[计简巧速]算:|化简|[,.。]问(?!题)"
WHICH = either(r"吗 哪 谁 是否 能否 够不够 能不能 会不会 对不对 是不是 怎[样么] 如何 什么 何时 呢")
OPEN_TASK = either(
    r"""
    提出?[^,.。?]{0,8}问题 提问 编[一两]?[道个]?[^,.。?]{0,4}应用题
    补充?[^,.。?]{0,4}(?:条件|问题)(?:[,.。:并再]|$) 画一画 (?:^|请|[中上])画一[个条](?![^?]{0,99}\?)
    连一连 涂一涂 圈一圈 说一说 量一量 摆一摆 排一排 连线(?:题|[.。:]|$) 作图
    (?:^|[,.。:?]|请你?|并|再|试|[中上里])(?:画出(?!的)|涂出|圈出|标出|涂色(?:表示|[.。]|$))
    为什么(?!》) 说明理由 说说 你发现了? 你有什么 读作
    从[大小]到[大小](?:的顺序)?排[列序]?(?:起来)?[.。:(]
    """
)
EQUALS_NOTHING = r"[=≈] *(?:[.。]|$)"
# Pasting from a web page drops the underline and leaves `这个数是．`.
LOST_BLANK = r"(?<![因认以作成行])(?:是|为|等于) *(?:[.。](?!\d)|$)"

_ASKS_VALUE = regex(f"{ASKS_AMOUNT}|{BLANK}|{FIND}|{EQUALS_NOTHING}")
_ASKS = regex(
    rf"{_ASKS_VALUE.pattern}|\?|{WHICH}(?![^《》]{{0,9}}》)|{OPEN_TASK}|[是为] *[.。]$|[○◯〇] *\d|(?i:how m)"
)
_NUMBER = regex(
    rf"\d+(?:[./]\d+)?|[¼-¾⅐-⅞]|(?<![第期周]){NUMERAL}{{1,24}}+分之{NUMERAL}+|一半"
    rf"|(?<![第期周千])[{PLURAL_COUNTS}]{NUMERAL}*(?![角边年人地车队数者种班样])"
)
_FINISHED = regex(r"(?:[。?!]|(?<!\d)\.|[^\d\s(]{2}\d{1,5}\.)[”」\"]?$|(?<=[^\s(])\)$|[。.?] ?\( *\)$")
_CLAUSE = regex(rf"(?:[^,;。.?!]|(?<=[0-9])\.(?=[0-9])|{THOUSANDS_COMMA})+[,;。.?!]*")
_WHOLE_CLAUSES = regex(rf"(?s).*(?:[。！!：:\n，；;{PICTURE}]|,(?![0-9]))")
_COMMON_WORDS = regex(r"多少|一共|平均|如果|可以|现在|原来|[一的了有是在和每个共还要比几这那]")
_UNIT = regex(rf"(?:[\d每几]|多少) ?({HAN})")
_HAN_PAIR = regex(f"(?=({HAN}{{2}}))")
_SUM_SIGNS = r"[\d\s.,+\-—×÷*/xX·⋅=≈<>:()\[\]{}【】%^²³π?_□☐○◯△…⋯又余¼-¾⅐-⅞\u0307。;]"
_ARITHMETIC = regex(rf"(?:{_SUM_SIGNS}|[a-z](?![a-z]{{2}}))++")
_OPERAND = "\u0307\\d□△_xXa-z¼-¾⅐-⅞"
_OPERATION = regex(
    rf"[{_OPERAND})\]}}%] *(?:{OPERATOR}|[xX·⋅—○◯<>]|□++|\( *\)) *[{_OPERAND}(\[{{]"
    r"|[\d)][²³]|\d[a-z] *=|:[^=]{1,20}="
)


def asks(text: str) -> bool:
    """Whether the text sets a question or a task of any kind."""
    return _ASKS.search(fold(text).strip()) is not None


def asks_value(text: str) -> bool:
    return _ASKS_VALUE.search(fold(text).strip()) is not None


def is_finished(text: str) -> bool:
    """Whether the text stops at the end of a sentence, or is empty."""
    return not text or _FINISHED.search(fold(text.rstrip()[-8:])) is not None


def clause_spans(text: str) -> list[tuple[int, int]]:
    """Each with the stops that end it. A decimal point or a thousands comma ends nothing."""
    return [found.span() for found in _CLAUSE.finditer(fold(text))]


def shared_clauses(texts: Sequence[str]) -> str:
    """The whole clauses with which they all open."""
    found = _WHOLE_CLAUSES.match(commonprefix(texts))  # noqa: RUF071 (text, not paths)
    return found[0] if found else ""


def count_numbers(text: str) -> int:
    """Roughly how many amounts the text states; enough to tell a story from a heading."""
    return len(_NUMBER.findall(fold(text)))


def is_whole_problem(text: str) -> bool:
    """Whether the text asks something, and states enough amounts to need no others."""
    return asks(text) and count_numbers(text) > 1


def is_arithmetic(text: str) -> bool:
    """Whether the text is numbers and signs alone, with at least one operation."""
    folded = fold(text)
    return _ARITHMETIC.fullmatch(folded) is not None and _OPERATION.search(folded) is not None


def share_words(first: str, second: str, *, apart_from: str = "") -> bool:
    """Whether two texts seem to be about the same things."""
    return bool((_word_pairs(first) & _word_pairs(second)) - _word_pairs(apart_from))


def share_units(first: str, second: str) -> bool:
    return not set(_UNIT.findall(fold(first))).isdisjoint(_UNIT.findall(fold(second)))


def _word_pairs(text: str) -> set[str]:
    return set(_HAN_PAIR.findall(_COMMON_WORDS.sub(" ", fold(text))))
