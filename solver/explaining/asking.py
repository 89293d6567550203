"""What a question asks for: where the answer goes, in which form and in which unit."""

import re
from dataclasses import dataclass
from typing import Literal

from solver.explaining.story import Span, Story, WrittenUnit

Form = Literal["number", "percent", "fraction", "discount", "tenths", "ratio", "times"]

_BLANK = r"\([_?]{0,40}\)|_{2,}|(?<![□○=])□(?![□○=])"
_NOT_ASKING = r"(?<![十好茶])几(?![乎何])"
_HOW_MANY = rf"(?:多少(?!不)|{_NOT_ASKING}|{_BLANK})"
_ADJECTIVE = "[长远高重大深宽厚快]"
_SLOT = re.compile(
    rf"(?P<percent>百分之{_HOW_MANY}|{_HOW_MANY}%)"
    rf"|(?P<fraction>几分之{_HOW_MANY}|\(\)/\(\))"
    rf"|(?P<ratio>几比几|\(\):\(\))"
    rf"|(?P<discount>{_HOW_MANY}折)"
    rf"|(?P<tenths>{_HOW_MANY}成(?![年人本]))"
    rf"|(?P<times>{_HOW_MANY}倍)"
    rf"|(?P<time>多[长少]的?时间|多久)"
    rf"|(?P<money>{_HOW_MANY}钱)"
    rf"|(?P<number>{_HOW_MANY})"
    rf"|(?<![最至较很更许不])多(?P<adjective>{_ADJECTIVE})(?=[的?.。,呢(]|$)"
)
_OPEN_END = re.compile(r"(?:=|[是为](?=\?))\??(?=[.。]?(?:\([^()]{0,40}\)[.。]?)?$)")
_REQUEST = re.compile(r"(?<![要需请追])求(?!助)|试求|请求出")
_ASIDE = re.compile(r"\([^()]{2,60}\)")
_RATE_WORDS = "(?:率|百分比|浓度)(?:约|大约|应)?[是为=]?$"
_SHARE_WORDS = "(?:占[^,]{0,20}的|可能性[是为=]?|比值[是为=]?)$"
_RATIO_WORDS = "(?:比|比例尺)[是为=]?$"
_KINDS = {"time": "time", "money": "money", "重": "mass", "大": "", "快": ""}
_LEFT_OVER = re.compile("(?:剩|余|多出)[下余]?(?![的])")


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
        return self.form == "number" and _LEFT_OVER.search(self.before[-8:]) is not None


NO_ASK = Ask(Span(0, 0), Span(0, 0))


def find_asks(story: Story) -> list[Ask]:
    """Every place where the question wants a value, in text order."""
    plain = _ASIDE.sub(_hide_instruction, story.plain)
    asks = [_from_slot(story, match) for match in _SLOT.finditer(plain)]
    if asks:
        return asks
    if match := _OPEN_END.search(plain):
        return [_ask(story, Span(match.start() + 1, match.start() + 1))]
    if requests := list(_REQUEST.finditer(plain)):
        clause = story.clause_at(requests[-1].start())
        end = clause.start + len(plain[clause.start : clause.end].rstrip("#=("))
        return [_ask(story, Span(end, end))]
    return []


def _hide_instruction(aside: re.Match[str]) -> str:
    return aside[0] if re.fullmatch(_BLANK, aside[0]) else "#" * len(aside[0])


def _from_slot(story: Story, match: re.Match[str]) -> Ask:
    slot = Span(*match.span())
    match match.lastgroup:
        case "percent" | "fraction" | "ratio" | "discount" | "tenths" | "times" as form:
            return _ask(story, slot, form=form)
        case "time" | "money" as kind:
            return _ask(story, slot, kind=kind)
        case "adjective":
            return _ask(story, slot, kind=_KINDS.get(match["adjective"], "length"))
    unit = story.unit_at(slot.end)
    return _ask(story, Span(slot.start, slot.end + len(unit.written if unit else "")), unit=unit)


def _ask(
    story: Story, slot: Span, form: Form = "number", unit: WrittenUnit | None = None, kind: str = ""
) -> Ask:
    clause = Span(story.clause_at(slot.start).start, story.clause_at(slot.end).end)
    if form == "number" and unit is None and not kind:
        form = _implied_form(story.plain[max(clause.start, slot.start - 30) : slot.start], story)
    return Ask(slot, clause, form, unit, unit.kind if unit else kind, story.plain[clause.start : clause.end])


def _implied_form(before: str, story: Story) -> Form:
    if re.search(_RATE_WORDS, before) and not re.search("(?:效|速|频|功|圆周)率", before):
        return "percent"
    if re.search(_SHARE_WORDS, before):
        return "percent" if "%" in story.plain else "fraction"
    return "ratio" if re.search(_RATIO_WORDS, before) else "number"


def asks_quotient_and_remainder(asks: list[Ask]) -> bool:
    """可以装几盒，还剩几个？"""
    return len(asks) == 2 and asks[1].wants_leftover and not asks[0].wants_leftover


def asks_in_two_units(asks: list[Ask]) -> bool:
    """几小时几分？"""
    if len(asks) != 2 or asks[0].unit is None or asks[1].unit is None:
        return False
    larger, smaller = asks[0].unit.meaning, asks[1].unit.meaning
    adjoining = asks[1].slot.start - asks[0].slot.end <= 1
    return adjoining and larger.converts_to(smaller) and larger.size > smaller.size
