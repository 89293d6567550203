"""What a question asks for: where the answer goes, in which form and in which unit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY
from solver.language.script import has_chinese
from solver.solving.story.text import Span, Story, WrittenUnit, per_story

Form = Literal["number", "percent", "fraction", "discount", "tenths", "ratio", "times"]

_BLANK = r"\([_?]{0,40}\)|_{2,}|[-—]{3,}|(?<![□○=])□(?![□○=])"
_HOW_FEW = r"(?<![十好这那])(?<!没过)(?<!(?<![红绿奶花龙清泡果麦瓜])茶)几(?![乎何])"
_HOW_MANY = rf"(?:多少(?!不)|{_HOW_FEW}(?:多(?!少))?|{_BLANK})"
_ADJECTIVE = "[长远高重大深宽厚快]"
_SLOT = regex(
    rf"(?P<percent>百分之{_HOW_MANY}|{_HOW_MANY}%)"
    rf"|(?P<fraction>几分之{_HOW_MANY}|\({{0,3}}\(\)\)?/\(?\(\)\){{0,3}})"
    rf"|(?P<ratio>几比几|\(\):\(\))"
    rf"|(?P<discount>{_HOW_MANY}折)"
    rf"|(?P<tenths>{_HOW_MANY}成(?![年人本]))"
    rf"|(?P<times>{_HOW_MANY}倍)"
    rf"|(?P<time>多[长少]的?时间|多久)"
    rf"|(?P<money>{_HOW_MANY}钱)"
    rf"|(?P<number>{_HOW_MANY})"
    rf"|(?<![最至较很更许不])多(?P<adjective>{_ADJECTIVE})(?=[的?.。,呢吗(才到就能可]|$)"
)
_OPEN_END = regex(r"(?:=|[是为](?=\?))\??(?=[.。]?(?:\([^()]{0,40}\)[.。]?)?$)")
_REQUEST = regex(r"(?<![要需请追])求(?!助)|试求|请求出")
_ASIDE = regex(r"\([^()]{2,60}\)")
_RATE_WORDS = "(?:率|百分[比数]|浓度)(?:约|大约|应)?[是为=]?$"
_SHARE_WORDS = "(?:(?:[占是]|相当于)[^,]{0,20}的|可能性都?[是为=]?|比值[是为=]?)$"
_RATIO_WORDS = "(?:比|比例尺)[是为=]?$"
_KINDS = {"time": "time", "money": "money", "重": "mass", "大": "", "快": ""}
_NAMED_KINDS = {
    "面积": "area",
    "体积|容积": "volume",
    "周长|距离|路程|[长高深宽]度|[直半]径|边长|身高|的[长宽高]": "length",
    "[质重]量|体重": "mass",
    "价[格钱]?|利息|费用?|工资|金额|成本": "money",
}
_NAMES_THE_BOX = regex(f"□(?:[里中内]|代表|表示)|{HOW_MANY}个□")
_EACH = regex("各|分别")
_ONE_OF_EACH = regex("各[买拿取点要]?[一两二三四五0-9]")
_PAIRED = regex(
    "长[和与、]宽|底[和与、]高|周长[和与、]面积|面积[和与、](?:周长|体积)|商[和与、]余数|这[两三]个数[是=]?$"
)
_LEFT_OVER = regex("(?:剩|余|多出)[下余]?+(?!的)")


@dataclass(frozen=True)
class Ask:
    slot: Span
    """The words that the answer and its unit replace: `多少元`, a blank, or nothing after `求这个数`."""
    clause: Span
    form: Form = "number"
    unit: WrittenUnit | None = None
    kind: str = ""
    """What is measured, where the question says so without naming a unit: 多少钱, 多远."""
    words: str = ""
    """The clause, folded."""

    @property
    def before(self) -> str:
        return self.words[: self.slot.start - self.clause.start]

    @property
    def after(self) -> str:
        return self.words[self.slot.end - self.clause.start :]

    @property
    def wants_leftover(self) -> bool:
        return self.form == "number" and "比" not in self.before and bool(_LEFT_OVER.search(self.before[-8:]))


NO_ASK = Ask(Span(0, 0), Span(0, 0))


@per_story
def find_asks(story: Story) -> Sequence[Ask]:
    """Every place where the question wants a value, in text order."""
    plain = _ASIDE.sub(_hide_instruction, story.plain)
    if _NAMES_THE_BOX.search(plain):
        plain = plain.replace("□", "#")
    asks = [_from_slot(story, match) for match in _SLOT.finditer(plain)]
    # An empty bracket after the question is only room for the answer.
    while len(asks) > 1 and asks[-1].slot == asks[-1].clause and asks[-1].unit is None:
        asks.pop()
    if asks:
        return [ask for ask in asks[:-1] if not _only_narrates(story, ask, asks[-1])] + asks[-1:]
    if match := _OPEN_END.search(plain):
        return [_ask(story, Span(match.start() + 1, match.start() + 1))]
    if requests := list(_REQUEST.finditer(plain)):
        clause = story.clause_at(requests[-1].start())
        end = clause.start + len(plain[clause.start : clause.end].rstrip("#=("))
        return [_ask(story, Span(end, end))]
    return []


def _only_narrates(story: Story, ask: Ask, last: Ask) -> bool:
    """The 几 of 又来了几个同学，现在有20人 means "a few": the story goes on after it."""
    if not story.plain.startswith("几", ask.slot.start) or story.plain.startswith("?", ask.clause.end):
        return False
    return any(ask.slot.end <= span.start < last.clause.start for span in story.spans)


def _hide_instruction(aside: re.Match[str]) -> str:
    return "#" * len(aside[0]) if has_chinese(aside[0]) else aside[0]


def _from_slot(story: Story, match: re.Match[str]) -> Ask:
    slot = Span(*match.span())
    match match.lastgroup:
        case "fraction":
            # 每段长几分之几米
            unit = story.unit_at(slot.end)
            end = slot.end + len(unit.written) if unit else slot.end
            if unit and story.clause_at(end).end == end:
                return _ask(story, Span(slot.start, end), "fraction", unit)
            return _ask(story, slot, "fraction")
        case "percent" | "ratio" | "discount" | "tenths" | "times" as form:
            return _ask(story, slot, form=form)
        case "time":
            return _ask(story, slot, kind="time")
        case "money":
            return _ask(story, slot, unit=_price_unit(story), kind="money")
        case "adjective":
            return _ask(story, slot, kind=_KINDS.get(match["adjective"], "length"))
    unit = story.unit_at(slot.end)
    # The reader knows when 多少米 is rice.
    if unit and unit.written == "米" and not story.problem.asked_unit and story.has("[大白小糯玉袋克斤吨]米"):
        unit = None
    return _ask(story, Span(slot.start, slot.end + len(unit.written if unit else "")), unit=unit)


def _price_unit(story: Story) -> WrittenUnit | None:
    unit = story.unit(story.problem.asked_unit)
    return unit if unit and unit.kind.endswith(("money", "元", "镑")) else None


def _ask(
    story: Story, slot: Span, form: Form = "number", unit: WrittenUnit | None = None, kind: str = ""
) -> Ask:
    clause = Span(story.clause_at(slot.start).start, story.clause_at(slot.end).end)
    if form == "number" and unit is None and not kind:
        before = story.plain[max(clause.start, slot.start - 30) : slot.start]
        form = _implied_form(before, story)
        named = (
            kind for words, kind in _NAMED_KINDS.items() if re.search(f"(?:{words})[是为有约=]*$", before)
        )
        kind = next(named, "")
    return Ask(slot, clause, form, unit, unit.kind if unit else kind, story.plain[clause.start : clause.end])


def _implied_form(before: str, story: Story) -> Form:
    if re.search(_RATE_WORDS, before) and not re.search("(?:效|速|频|功|圆周)率", before):
        return "percent"
    if re.search(_SHARE_WORDS, before):
        return "percent" if "%" in story.plain else "fraction"
    return "ratio" if re.search(_RATIO_WORDS, before) else "number"


def asks_quotient_and_remainder(asks: Sequence[Ask]) -> bool:
    """可以装几盒，还剩几个？ 是几个星期还多几天？"""
    if len(asks) != 2 or asks[0].wants_leftover:
        return False
    between = asks[0].after[: asks[1].slot.start - asks[0].slot.end]
    return asks[1].wants_leftover or "还多" in (between, asks[1].before)


def asks_in_two_units(asks: Sequence[Ask]) -> bool:
    """几小时几分？"""
    if len(asks) != 2 or asks[0].unit is None or asks[1].unit is None:
        return False
    larger, smaller = asks[0].unit.meaning, asks[1].unit.meaning
    adjoining = asks[1].slot.start - asks[0].slot.end <= 1 and not asks[0].after.startswith("=")
    return adjoining and larger.converts_to(smaller) and larger.size > smaller.size


def wants_several_values(story: Story) -> bool:
    return count_values_wanted(story) > 1


@per_story
def count_values_wanted(story: Story) -> int:
    asks = find_asks(story)
    if len(asks) != 1:
        return 1 if asks_in_two_units(asks) else max(len(asks), 1)
    before = asks[0].before
    # 各买5个共要多少元 asks for one total, and 长与宽的比 for one ratio.
    each = _EACH.search(before[-8:]) and not re.search("共|需|要[付花]|应付", before[-5:])
    if _ONE_OF_EACH.search(before) or (story.has("平均?分") and not story.has("比|原[来有]|倍|[和与、]")):
        each = False
    pair = _PAIRED.search(before)
    paired = pair and not re.search("[和差积比共]", before[pair.end() :])
    if not (each or paired):
        return 1
    return 3 if re.search("[三3][个种人条边]|丙|、[^、]+[、和]", before) else 2
