"""Units with no figure (每小时, 時速, 一周, 上半年), which decide what the amounts convert to."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN, PLURAL_COUNTS
from solver.language.quantities.asked import Asked
from solver.language.quantities.passage import Mention, Passage
from solver.language.units import COUNT, Unit


class Single(NamedTuple):
    role: Literal["rate", "amount", "period"]
    """每小时 and 一小时行60千米 are rates; 走了一小时 is an amount; 去年 may be one, or just say when."""
    written: str
    unit: Unit
    position: int
    is_asked: bool
    mention: Mention | None = None
    """What enters the pool if this has to be counted in a smaller unit."""

    @property
    def is_below_a_line(self) -> bool:
        """The 时 of 60千米/时, whose number can be converted along with it."""
        return self.mention is not None and "/" in self.mention.unit


_IMPLIED_RATE = regex(
    "[时分秒]速(?!度)|亩产|日[产薪租均](?<![0-9]..)|月(?<![0-9个].)(?:利率|息|薪|租|工资|收入|均)"
    "|年(?<![0-9去今明全半一].)(?:利率|息|薪|均)"
)
_IMPLIED_UNITS = {
    "时": ("小时", "小時"),
    "分": ("分钟", "分鐘"),
    "秒": ("秒", "秒"),
    "日": ("天", "天"),
    "月": ("个月", "個月"),
    "年": ("年", "年"),
    "亩": ("亩", "畝"),
}
_PERIOD = regex(
    f"(?P<half>[上下]半)(?=年)|[全去今](?=年(?![0-9{ONE_TO_TEN}]{{1,2}}月))|第?[一二三四1-4](?=季度)|[上本这]个?(?=周|星期)"
)
_WHEN_AND_WHO = regex("早[上晨]|[上中下]午|傍?晚|夜|[他她它]们")
_UNKNOWN_RATE = regex("[xy](?=[千米km])")


def find_singles(mentions: list[Mention], passage: Passage, asked: Asked) -> list[Single]:
    singles = []
    question_start = asked.position - len(passage.before(asked.position))

    def add(
        role: Literal["rate", "amount", "period"], written: str, at: int, mention: Mention | None
    ) -> None:
        unit = passage.meaning(written)
        # 每块 and 一块 are pieces, even where prices are in 块.
        if unit and unit.dimension != COUNT and written not in "块塊" and "/" not in unit.dimension:
            written = passage.in_script("个月", "個月") if written == "月" else written
            singles.append(Single(role, written, unit, at, at >= question_start, mention))

    for match in re.finditer("每", passage.text):
        unit = passage.unit_at(match.end())
        add("rate", unit, match.start(), Mention(*match.span(), Fraction(1), "numeral", unit=unit))
    # In 时速是60千米/时 the unit says it again.
    is_spelt_out = any("/" in mention.unit for mention in mentions)
    for match in _IMPLIED_RATE.finditer(passage.text):
        if is_spelt_out and "速" in match[0]:
            continue
        add("rate", passage.in_script(*_IMPLIED_UNITS[match[0][0]]), match.start(), None)
    for match in _PERIOD.finditer(passage.text):
        unit = passage.unit_at(match.end())
        value = Fraction(1, 2 if match["half"] else 1)
        add("period", unit, match.start(), Mention(*match.span(), value, "numeral", unit=unit))
    for mention in mentions:
        if mention.in_pool and "/" in mention.unit:
            add("rate", mention.unit.partition("/")[2], mention.start, mention)
        elif not mention.in_pool and _is_one_unit(mention, passage):
            is_rate = re.search(f"[0-9{PLURAL_COUNTS}]", passage.after(mention.unit_end(passage)))
            promoted = Mention(mention.start, mention.end, mention.value, "numeral", unit=mention.unit)
            add("rate" if is_rate else "amount", mention.unit, mention.start, promoted)
    for match in _UNKNOWN_RATE.finditer(passage.text):
        add("rate", passage.unit_at(match.end()).partition("/")[2], match.start(), None)
    if "/" in asked.unit:
        add("rate", asked.unit.partition("/")[2], asked.position, None)
    return singles


def _is_one_unit(mention: Mention, passage: Passage) -> bool:
    if passage.text[mention.start : mention.end] != "一" or mention.unit in ("月", "日", "季度"):
        return False
    before, after = passage.before(mention.start), passage.after(mention.unit_end(passage))
    is_told_of = not after or _WHEN_AND_WHO.match(after)
    sets_the_scene = mention.unit == "天" and is_told_of and before in ("", "有")
    return not sets_the_scene and not before.endswith(("第", "某", "每", "同", "后"))
