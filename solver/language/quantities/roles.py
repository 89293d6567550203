"""Whether a Chinese numeral counts something (吃了两个) or only introduces or points back (一个, 两车)."""

import re
from collections import Counter

from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_NINE, COUNTS_TO_TEN, HOW_MANY, PLURAL_COUNTS, ROUND_TRIP_WORDS
from solver.language.quantities.asked import Asked
from solver.language.quantities.passage import Mention, Passage
from solver.language.script import fold
from solver.language.units import COUNT

# Nouns that are counted without a measure word.
_COUNTED_NOUN = regex("兄弟|姐妹|姊妹|兄妹|姐弟|好友|小组|楼|等分|刀")
_POINTED_NOUN = regex("[地城数港村校端侧旁边头者镇厂仓库市国管店]")
_ARITHMETIC_BEFORE = regex("(?:[加减乘除]以?|加上|减去|等于|第)$")
_ARITHMETIC_AFTER = regex(f"[加减乘除](?![法工])|的[0-9{COUNTS_TO_TEN}几]+[倍分]")
_OFFER = regex(f"买[{COUNTS_TO_TEN}][送赠][一二两三]")
_NUMBER = regex(f"[0-9]|[{COUNTS_TO_NINE}]?[十百千]|[一五]元")
_LIST = regex("[0-9](?:,|[^0-9]?[、和])[0-9]")
_STATED = regex("[是为得多少大小]$")

_CHANGE = regex(
    "(?:[吃喝用送借卖拿飞游跑走开搬运取剪丢坏破死掉倒减上下][了掉去走出来给]{1,2}|[又再还][^0-9]{0,3}[了来进上]"
    "|[剩余]下?|还有|只有|[多少添差缺]了?|增加了?|给了?[^0-9]{0,2})$"
)
_HOLDING = regex("[有了是]$")
_TAKES_AN_AMOUNT = regex(
    "[了买卖有用走来剩下成给多少每要需是装坐住放掉去出进分各做种吃喝带拿借送租付花得到过隔排长宽高重共为和加]$"
)
_SIDE_BY_SIDE = regex("分别|同时|相[向对背距遇差同等]|合[作做修]|一个|的[和差积商比]|之[间和差比]")
_ENUMERATED = regex(
    r"(?:[甲乙丙丁a-z]、?[乙丙丁a-z]|[、和与][^0-9、和与买]{1,4}|东西|南北|上下|大小|左右|前后|师徒|兄弟|父子|姐妹)$"
)
_SHARING = regex("平均分[给成到配装]|平分|均分|平摊|分摊|均摊")
_BETWEEN = regex("间|相[隔距]")
_TOTAL = regex("一?共|总|合计|的?[和总]|分别")


def weigh_numerals(mentions: list[Mention], passage: Passage, asked: Asked) -> list[Mention]:
    """Drop the numerals that are no amounts, and mark those that are not computed with."""
    mentions = [mention for mention in mentions if mention.kind != "numeral" or _is_amount(mention, passage)]
    if all(mention.kind != "numeral" for mention in mentions):
        return mentions
    context = _Context(mentions, passage, asked)
    for mention in mentions:
        if mention.kind == "numeral" and not context.is_computed_with(mention):
            mention.kind = "incidental"
    return mentions


def _is_amount(mention: Mention, passage: Passage) -> bool:
    before, after = passage.before(mention.start), passage.after(mention.end)
    if mention.unit or mention.end - mention.start > 1 or _COUNTED_NOUN.match(after):
        return True
    if _OFFER.search(passage.text, max(mention.start - 3, 0), mention.end + 2):
        return True
    character = passage.text[mention.start]
    if character in "俩仨" or (character == "两" and _POINTED_NOUN.match(after)):
        return True
    if _ARITHMETIC_BEFORE.search(before) and (not after or after[0] in "的等是得再后个"):
        return True
    return bool(_ARITHMETIC_AFTER.match(after) or (_STATED.search(before) and after[:2] in ("", "的数")))


class _Context:
    """What the rest of the problem counts, gathered once."""

    def __init__(self, mentions: list[Mention], passage: Passage, asked: Asked) -> None:
        self._passage = passage
        self._asked = fold(asked.unit)
        self._is_averaged = re.search(f"平均(?:[分数]|[^每]{{0,4}}{HOW_MANY})", passage.text) is not None
        self._each = {passage.unit_at(match.end()) for match in re.finditer("每", passage.text)}
        self._single = Counter(m.unit for m in mentions if m.value == 1 and not self._is_ordinal(m))
        self._priced = Counter(m.unit for m in mentions if m.value == 1 and self._has_figure_after(m))
        self._single_things = {self._thing(m) for m in mentions if m.value == 1 and not self._is_ordinal(m)}
        self._turns = {m.unit for m in mentions if self._is_ordinal(m)}
        # A 两 is no evidence for another 两.
        several = [m for m in mentions if m.in_pool and m.value != 1 and (m.kind != "numeral" or m.value > 2)]
        # Nor is 这三次 evidence for the 三次 before it.
        distinct = {(m.unit, m.value if m.kind == "numeral" else -m.start) for m in several}
        self._units = Counter(unit for unit, _ in distinct)
        self._things = Counter(self._thing(m) for m in several)
        if asked.unit:
            position = passage.text.find(self._asked, asked.position)
            self._things[passage.after(position)[: len(self._asked) + 1]] += 1

    def _is_ordinal(self, mention: Mention) -> bool:
        return self._passage.text.endswith("第", 0, mention.start)

    def _has_figure_after(self, mention: Mention) -> bool:
        clause = self._passage.after(mention.end)
        return (
            not self._is_ordinal(mention)
            and re.search(f"[0-9{PLURAL_COUNTS}]|{HOW_MANY}", clause) is not None
        )

    def _thing(self, mention: Mention) -> str:
        """The measure word with the start of its noun: 个苹."""
        return self._passage.after(mention.end)[: len(mention.unit) + 1]

    def is_computed_with(self, mention: Mention) -> bool:
        before = self._passage.before(mention.start)
        after = self._passage.after(mention.unit_end(self._passage))
        if mention.unit == "倍" or mention.value.denominator > 1 or self._is_ordinal(mention):
            return True
        if mention.value == 1:
            return self._one_is_counted(mention, before, after)
        return mention.value > 10 or self._few_are_counted(mention, before, after)

    def _is_measure(self, mention: Mention) -> bool:
        meaning = self._passage.meaning(mention.unit)
        return meaning is not None and meaning.dimension != COUNT

    def _one_is_counted(self, mention: Mention, before: str, after: str) -> bool:
        if not mention.unit:
            return not _COUNTED_NOUN.match(after) or after.startswith("楼")
        if mention.unit in ("层", "層") and before.endswith("从"):
            return True
        if "每" in before or re.match("[0-9]", after):
            return False
        is_counted_elsewhere = self._units[mention.unit] > 0 or fold(mention.unit) == self._asked
        if self._is_measure(mention):
            return (
                is_counted_elsewhere and bool(_CHANGE.search(before) or _HOLDING.search(before)) and not after
            )
        if _CHANGE.search(before) and after in ("", "后"):
            return is_counted_elsewhere or fold(mention.unit) in "位名个只"
        # Beside a single other amount of its kind, 送给他一辆新车 is all there is to work with.
        if self._units.total() == self._units[mention.unit] == 1 and not self._has_figure_after(mention):
            is_later = re.search(f"[0-9]{re.escape(fold(mention.unit))}", self._passage.text[: mention.start])
            if (
                is_later
                and (_CHANGE.search(before) or before.endswith("有"))
                and "每" not in self._passage.text
            ):
                return True
        is_same_thing = self._things[self._thing(mention)] > 0 and not re.search("[0-9]", after)
        is_held = _CHANGE.search(before) or (_HOLDING.search(before) and fold(mention.unit) == self._asked)
        return bool(is_held) and (is_same_thing or not after) and is_counted_elsewhere

    def _few_are_counted(self, mention: Mention, before: str, after: str) -> bool:
        unit = mention.unit
        if (not unit and _POINTED_NOUN.match(after)) or "相邻" in before[-3:]:
            return False
        if before.endswith("每"):
            return not _BETWEEN.search(after)
        is_enumerated = (
            mention.value <= 4
            and not self._is_measure(mention)
            and _ENUMERATED.search(before)
            and not _TAKES_AN_AMOUNT.search(before)
        )
        if _SHARING.search(before[-8:] + after[:8]) and not is_enumerated:
            return True
        if self._is_a_factor(mention, before, after) and not is_enumerated:
            return True
        # 两张一百元, 两人平均每人
        if _NUMBER.match(after) or after.startswith((f"平均每{fold(unit)}", "的平均")):
            return True
        is_alone = self._units[unit] == (mention.value > 2)
        has_rate = (unit in self._each and self._single[unit] < 2) or self._priced[unit] == 1 == self._single[
            unit
        ]
        if before.endswith(("这", "那", "上述", "以上")) or is_enumerated:
            is_divisor = (unit in self._each or self._is_averaged) and is_alone and mention.value > 2
            return (
                is_divisor or bool(_SHARING.search(after)) or (has_rate and before[-1] in "这那" and is_alone)
            )
        if unit in self._turns and not has_rate:
            return False
        if self._is_measure(mention) or mention.value > 2:
            return has_rate or not is_alone or self._is_averaged or not self._totals_a_list(mention, after)
        return self._two_are_counted(mention, before, after, has_rate)

    def _is_a_factor(self, mention: Mention, before: str, after: str) -> bool:
        """往返两次, 两人坐一张 where 张 is asked for, and 两周 of something done 每天."""
        unit = fold(mention.unit)
        if unit in ("周", "星期", "个星期"):
            return self._is_measure(mention) and "天" in self._each and "第" not in self._passage.text
        shares_one = self._asked and re.match(f"[合共]?[用坐住抬为]?一{re.escape(self._asked)}", after)
        return bool(shares_one) or before.endswith(ROUND_TRIP_WORDS) or after.startswith(ROUND_TRIP_WORDS)

    def _totals_a_list(self, mention: Mention, after: str) -> bool:
        """三天共, or 三次考试的成绩是90,85,95: the things that it counts are all given."""
        given = self._units.total() - (mention.value > 2)
        is_listed = _LIST.search(self._passage.text, mention.end, mention.end + len(after) + 8) is not None
        return given >= mention.value and (is_listed or _TOTAL.match(after) is not None)

    def _two_are_counted(self, mention: Mention, before: str, after: str, has_rate: bool) -> bool:
        """两 mostly points at a pair that the story has, so it needs a sign that it is an amount."""
        if not mention.unit:
            return self._passage.text[mention.start] != "俩" and not _COUNTED_NOUN.match(after)
        is_object = _TAKES_AN_AMOUNT.search(before) is not None
        is_asked = fold(mention.unit) == self._asked
        if _SIDE_BY_SIDE.search(after) or fold(mention.unit) in "种车面" or "都" in after[:5]:
            return is_asked and is_object
        is_same_thing = self._things[self._thing(mention)] > 0
        # 个 counts anything, so a 每个 elsewhere says little about this 两个.
        is_vague = (
            fold(mention.unit) == "个" and not is_object and not re.match("[0-9要共需多几]|一共", after)
        )
        is_vague &= self._thing(mention) not in self._single_things
        if (has_rate and not is_vague) or (is_same_thing and (is_object or mention.unit != "人")):
            return True
        if _CHANGE.search(before) or before.endswith("各买"):
            return self._single[mention.unit] < 2 and (is_asked or self._units[mention.unit] > 0 or not after)
        is_like_the_others = is_asked or self._units[mention.unit] > 0
        return is_object and is_like_the_others and not (before.endswith("有") and "甲" in self._passage.text)
