"""Everything in a line that could be a label. Whether it is one depends on its neighbours."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from solver.core.patterns import regex
from solver.language.folding import either, fold
from solver.language.lexicon import FORMAL_ONE_TO_TEN, ONE_TO_NINE, ONE_TO_TEN, PLAIN_FOR_FORMAL
from solver.language.units import COUNT, Unit, meanings


class Rank(IntEnum):
    """How deep a style of label usually sits."""

    SECTION = 0
    SUBSECTION = 1
    ITEM = 2
    PART = 3
    CHOICE = 4


class Label(NamedTuple):
    style: str
    rank: Rank
    number: int
    """Its place in its list; 0 for a bullet."""
    name: str
    """Without punctuation: `3`, `例1`, `二`, `b`."""
    written: str
    start: int
    end: int
    is_doubtful: bool
    """It also reads as part of a sentence: `2.75`, `3、4`, `12 `."""


class Piece(NamedTuple):
    """A line, or the part of one from a label to the next."""

    label: Label | None
    text: str
    written: str
    """With its label."""
    box: str = ""
    """The brackets for the answer that Taiwanese sheets put before the label."""
    is_starred: bool = False

    @classmethod
    def of(cls, line: str, label: Label | None, box: str) -> "Piece":
        if label is None:
            text = line if "\n" in line else line.strip()
            return cls(None, text, text)
        return cls(label, line[label.end :].strip(), line[label.start :].strip(), box)


_CHINESE = f"[{ONE_TO_TEN}{FORMAL_ONE_TO_TEN}]{{1,3}}"
_NUMBER = r"[1-9]\d{0,3}"
_ANY = rf"{_NUMBER}|{_CHINESE}"
_SIGN = r"[-+÷*/]|[×=](?! *(?:\(\d\)|\d+、|$))"  # alone, as in a key, × and = are answers
_NOT_A_CLASS = rf"(?! ?(?:班(?!级)|年级[有的共]|{_SIGN}|中[的,]|[和与] ?\(|的(?!士)))"
_REST_OF_LIST = regex(rf"、({_CHINESE})(?:[年班月两、组队车季天号楼层]|小[队组]|中队|等奖)")
_STEMS = "甲乙丙丁戊己"
_NAMED = either("例题? 练习题? 习题 题目 问题 变式 Q")
_EXTRA = either("附加题 加分题 思考题 挑战题 拓展题 选做题 聪明题")

_STYLES = {
    "section": (Rank.SECTION, rf"(?<![第{ONE_TO_NINE}十、周期初])(?P<section>{_CHINESE}) ?[、.]"),
    "division": (Rank.SECTION, rf"第(?P<division>{_ANY})(?:部分|大题|关)(?:[ :、.]|$)"),
    "part": (Rank.SECTION, rf"^(?P<part>[{_STEMS}])部分?(?:[ :、.]|$|(?=\())"),
    "subsection": (Rank.SUBSECTION, rf"\((?P<subsection>{_CHINESE})\){_NOT_A_CLASS}[、.]?"),
    "ordinal": (Rank.ITEM, rf"[【\[]?第 ?(?P<ordinal>{_ANY}) ?题(?![中的得有答做对错和是,])[】\]]?[:、.]?"),
    "named": (
        Rank.ITEM,
        rf"[【\[]?(?<!比)(?P<word>{_NAMED}) ?(?P<named>{_ANY})(?:[】\]:、\s]|\.(?!\d)|$|(?<=例\d))",
    ),
    # With nothing after it, or with a list, it is a heading.
    "extra": (Rank.ITEM, rf"^[★☆*]*[【\[]?(?P<extra>{_EXTRA})[】\]:]:? ?(?!\d[.、]\D|\()(?=\S)"),
    "tag": (Rank.ITEM, r"[【\[](?P<tag>题目|题干|例题)[】\]]:?"),
    "square": (Rank.ITEM, rf"[【\[](?P<square>{_NUMBER})[】\]][、.]?"),
    "stopped": (Rank.ITEM, "(?P<stopped>[⒈-⒛])"),
    "round": (Rank.PART, rf"\( ?(?P<round>{_NUMBER}) ?\){_NOT_A_CLASS}(?:、|\.(?!\d))?"),
    "enclosed": (Rank.PART, "(?P<enclosed>[⑴-⒇])"),
    "circled": (Rank.PART, "(?P<circled>[①-⑳㉑-㉟㊱-㊿❶-❿➀-➉])[、.]?"),
    # Word's enclosed characters, as they are pasted.
    "ringed": (Rank.PART, r"(?<![^\s?。])○(?P<ringed>[1-9])(?![\d./])"),
    "number": (
        Rank.ITEM,
        rf"(?<![\d/])(?:(?<!\d\.)|(?=\d{{1,4}}、\D))0?(?P<number>{_NUMBER}) ?(?:\.(?!\.)|、)",
    ),
    "half": (Rank.PART, rf"(?<![^\s?。;:★☆※▲])(?P<half>{_NUMBER})\){_NOT_A_CLASS}"),
    "bare": (Rank.ITEM, rf"^(?P<bare>{_NUMBER})(?:[ \t,:。]|$)"),
    "lower": (Rank.PART, r"(?<![^\s?。;:,.)])\(?(?P<lower>[a-h])[).、](?![a-z])"),
    "upper": (Rank.CHOICE, r"(?:[○◯] ?)?(?<![A-Za-z])\(?(?P<upper>[A-H])(?:[).、:]| (?=\d))(?! ?[A-Z])"),
    "lettered": (Rank.CHOICE, "(?P<lettered>[ⓐ-ⓗ])"),
    "bullet": (Rank.ITEM, "^(?P<bullet>•) "),
    "indented": (Rank.PART, "^(?P<indented>◦) "),
}
_LABEL = regex("|".join(pattern for _, pattern in _STYLES.values()))
_REST_OF_NUMBER = regex(r"\.\d|、[\d./]+(?:[、和与及这两三月班号的]|年级)")
_SURELY_DECIMAL = regex(r"\.0\d")
# After the dot of `2.3.5千克` or `4.43名` stands a whole new number.
_OWN_NUMBER = regex(r"\d+\.\d|\d+ ?[名位人只辆棵]|(?:19|20)\d\d年")


def find_labels(line: str) -> list[Label]:
    folded = fold(line)
    return [
        _label(match, line, folded)
        for match in _LABEL.finditer(folded)
        if not _SURELY_DECIMAL.match(folded, match.end() - 1)
    ]


def unit_at(folded: str, start: int) -> Unit | None:
    words = (folded[start : start + length] for length in range(4, 0, -1))
    return next((units[0] for word in words if (units := meanings(word))), None)


def is_everyday_amount(line: str, label: Label) -> bool:
    """`1.5千克`, `1 1/2` and `1 200` are likelier than the same characters as a label and a number."""
    folded = fold(line)
    if label.style == "bare":
        return re.match(r" (?:\d+/\d|\d{3}(?!\d))", folded[label.end - 1 :]) is not None
    unit = unit_at(folded, label.end + 1)
    return unit is not None and unit.dimension != COUNT


def _label(match: re.Match[str], line: str, folded: str) -> Label:
    style = str(match.lastgroup)
    sign = unicodedata.normalize("NFKC", match[style]).upper() if style == "lettered" else match[style]
    number = 0 if style == "tag" else _read_number(sign)
    is_glyph = style in ("stopped", "enclosed", "circled")
    name = str(number) if is_glyph else sign if number else ""
    if style == "extra":
        name = line[slice(*match.span(style))]
    if style == "named":
        name = line[slice(*match.span("word"))] + name
    runs_on = style == "number" and _REST_OF_NUMBER.match(folded, match.end() - 1) is not None
    is_doubtful = style == "bare" or (runs_on and not _OWN_NUMBER.match(folded, match.end()))
    if listed := _REST_OF_LIST.match(folded, match.end() - 1):  # 五、六年级
        following = _read_number(listed[1])
        is_doubtful |= following == number + 1 or (style == "section" and following > number)
    written = line[match.start() : match.end()]
    return Label(style, _STYLES[style][0], number, name, written, match.start(), match.end(), is_doubtful)


def _read_number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    if written in _STEMS:
        return _STEMS.index(written) + 1
    if written.isascii():
        return ord(written.lower()) - ord("a") + 1
    tens, ten, ones = written.translate(PLAIN_FOR_FORMAL).rpartition("十")
    last = int(unicodedata.numeric(ones[-1], 0)) if ones else 0
    return last + (10 * (ONE_TO_NINE.find(tens) + 1 if tens else 1) if ten else 0)
