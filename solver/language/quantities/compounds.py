"""Amounts that take more than a number and a unit to write: 3公尺5公分, 两斤半, 零下5度, 1.5万元, 一打."""

import re
from fractions import Fraction

from solver.core.patterns import regex
from solver.language.lexicon import MULTIPLIERS
from solver.language.quantities.asked import Asked
from solver.language.quantities.passage import Mention, Passage
from solver.language.script import fold
from solver.language.units import COUNT, convertible_pair

DOZEN = 12
_BELOW_ZERO = regex(r"(?:零下|负|(?<![0-9)℃度c])[-–])$")
_ASKS_A_RATIO = regex("分之[几多]|几[倍成折]|多少[倍%]|率[是为]?(?:=|多少)")
_INTEREST = regex("利[息率]")
_EACH = regex("每|平均|单价")
_MANY = 12
_TIMETABLE = regex("一(?:周|个?星期|天)")
_STATES_A_DOZEN = regex("打[^,。0-9]{0,5}(?:12|十二)(?![0-9元])")
_AND_A_HALF = regex("半(?![径圆价导场票]|成品)")
_SPOKEN_TENTHS = ("元", "块", "米", "角", "毛", "蚊")


def join_compounds(mentions: list[Mention], passage: Passage) -> list[Mention]:
    """A compound's value is in its last unit, which stays outside its span like any other unit."""
    joined: list[Mention] = []
    for mention in mentions:
        if joined and _absorb(joined[-1], mention, passage):
            continue
        _take_half(mention, passage)
        _take_sign(mention, passage)
        joined.append(mention)
    return joined


def _absorb(first: Mention, second: Mention, passage: Passage) -> bool:
    if second.start < first.end:
        return True
    between = passage.text[first.unit_end(passage) : second.start]
    if not first.unit or between not in ("", " ", "零", "又") or first.value.denominator > 1:
        return False
    if not first.in_pool or not second.in_pool or second.kind not in ("digits", "numeral"):
        return False
    # 一周5天 and 一天8小时 are timetables.
    if not between and _TIMETABLE.fullmatch(passage.text, first.start, second.start):
        return False
    pair = convertible_pair(first.unit, second.unit, passage.original)
    if pair and pair[0].size > pair[1].size and second.value * pair[1].size < pair[0].size:
        first.value = first.value * pair[0].size / pair[1].size + second.value
        first.unit = second.unit
    elif (places := _unspoken_places(first, second, passage)) and between != "又":
        first.value += second.value / 10 ** (places + len(between.strip()))
    else:
        return False
    first.end, first.kind, first.written = second.end, "compound", ""
    return True


def _unspoken_places(first: Mention, second: Mention, passage: Passage) -> int:
    """两块五 and 1米35 leave out their last unit: how many decimal places the second number fills."""
    if second.unit or fold(first.unit) not in _SPOKEN_TENTHS or second.value.denominator > 1:
        return 0
    if passage.after(second.end)[:1] not in ("", "的", "高", "长", "钱"):
        return 0
    places = second.end - second.start if second.kind == "digits" else len(str(second.value))
    return places if places <= (2 if first.unit == "米" else 1) else 0


def _take_half(mention: Mention, passage: Passage) -> None:
    end = mention.unit_end(passage)
    if mention.unit and mention.kind in ("digits", "numeral") and _AND_A_HALF.match(passage.text, end):
        unit_after = passage.unit_at(end + 1)
        meaning = passage.meaning(unit_after)
        # In 3人半小时 the half belongs to the hour.
        if meaning is None or meaning.dimension == COUNT:
            mention.value += Fraction(1, 2)
            mention.end, mention.written = end + 1, ""
            mention.kind = "numeral"


def _take_sign(mention: Mention, passage: Passage) -> None:
    before = passage.text[max(mention.start - 4, 0) : mention.start]
    if sign := _BELOW_ZERO.search(before):
        meaning = passage.meaning(mention.unit)
        is_temperature = meaning is not None and meaning.name in ("度", "摄氏度")
        if is_temperature or re.search("(?:海拔|[是为作])[-负]$", before):
            mention.start -= len(sign[0])
            mention.value, mention.written = -mention.value, ""


def fold_myriads(mentions: list[Mention], passage: Passage, asked: Asked) -> None:
    """1.5万元 is 15000 元, unless the question itself counts in 万."""
    pooled = [mention for mention in mentions if mention.in_pool and mention.kind in ("digits", "numeral")]
    shares = any(mention.kind in ("fraction", "percent", "discount", "tenths") for mention in mentions)
    # A share or a multiple is the same in any unit, and a teacher would not write out the zeros.
    # Nor would one where the question names no unit.
    keeps_units = _ASKS_A_RATIO.search(passage.text) or not (asked.units or asked.wants_money)
    is_uniform = len({fold(mention.unit) for mention in pooled}) == 1
    if (pooled[1:] or shares) and (
        (keeps_units and is_uniform) or _is_priced_in_myriads(pooled, passage, asked)
    ):
        return
    for mention in mentions:
        multiplier = MULTIPLIERS.get(fold(mention.unit)[:1])
        if multiplier and not _is_counted_as_asked(mention.unit, passage, asked):
            mention.value *= multiplier
            mention.end = min(mention.end + 1, mention.unit_end(passage))
            mention.unit, mention.written = mention.unit[1:], ""
            mention.kind = "digits" if mention.kind == "fraction" else mention.kind


def _is_priced_in_myriads(pooled: list[Mention], passage: Passage, asked: Asked) -> bool:
    """After prices that are all in 万元, 多少钱 is too, unless the answer will be a small part of them."""
    counts = [mention for mention in pooled if _is_no_price(mention, passage)]
    prices = {fold(mention.unit) for mention in pooled if mention not in counts}
    is_shared_out = _EACH.search(passage.text) and any(count.value >= _MANY for count in counts)
    is_small = is_shared_out or _INTEREST.search(passage.text)
    return prices in ({"万元"}, {"亿元"}) and not asked.units and not is_small


def _is_no_price(mention: Mention, passage: Passage) -> bool:
    unit = passage.meaning(mention.unit)
    return unit is not None and not unit.dimension.endswith("money") and unit.name[0] not in MULTIPLIERS


def _is_counted_as_asked(written: str, passage: Passage, asked: Asked) -> bool:
    unit, wanted = passage.meaning(written), passage.meaning(asked.unit)
    if unit is None or wanted is None or wanted.name[:1] not in MULTIPLIERS:
        return False
    # 万名 are the 万人 that are asked for; but 万户, with 每户4人, are something else.
    are_counts = unit.dimension == wanted.dimension == COUNT and f"每{unit.name[1:]}" not in passage.text
    return unit.converts_to(wanted) or are_counts or len(written) == 1 or len(asked.unit) == 1


def open_dozens(mentions: list[Mention], passage: Passage, asked: Asked) -> list[Mention]:
    """一打 is 12, unless the problem counts in dozens throughout, or says itself how many make one."""
    if "打" not in passage.text or asked.unit == "打" or _STATES_A_DOZEN.search(passage.text):
        return mentions
    dozens = [mention for mention in mentions if mention.unit == "打"]
    # 每打60元 is 12 for 60元.
    rates = [
        Mention(match.start(), match.start() + 1, Fraction(1), "dozen")
        for match in re.finditer("每打", passage.text)
        if passage.unit_at(match.start() + 1) == "打"
    ]
    if (rates or len(dozens) > 1) and not piece_word(mentions, passage, asked):
        return mentions
    for mention in dozens + rates:
        mention.value *= DOZEN
        mention.end, mention.kind, mention.unit, mention.written = mention.end + 1, "dozen", "", ""
    return sorted(mentions + rates, key=lambda mention: mention.start)


def piece_word(mentions: list[Mention], passage: Passage, asked: Asked) -> str:
    """The measure word that the problem counts single things in."""
    for unit in (asked.unit, *(mention.unit for mention in mentions), *units_after_each(passage)):
        meaning = passage.meaning(unit)
        if meaning and meaning.dimension == COUNT and meaning.name not in "打人位名倍次":
            return unit
    return ""


def units_after_each(passage: Passage) -> list[str]:
    return [passage.unit_at(match.end()) for match in re.finditer("每", passage.text)]
