"""Clauses about numbers and their kinds: what one is, how many there are, and what holds for all."""

import re
from dataclasses import replace
from math import gcd

from solver.core.messages import Message, message
from solver.language.units import meanings
from solver.solving.rules.phrases.amounts import AND, PRONOUN, SPELT, combine, is_inexact_division
from solver.solving.rules.phrases.claims import ENDLESS, Expected, Said, Slot, asks, listing, say, settle
from solver.solving.rules.phrases.grammar import Context, Reading, phrase
from solver.solving.rules.phrases.kinds import prime_factors
from solver.solving.rules.phrases.values import Kind, Subject, Value, Words
from solver.solving.rules.statements import holds

IS = "(就|应该?|也就?|正好|刚好|分别)?(是|写作|写成|记作|记做|记成|也可以说是|可以写成|合|相当于|得)"


def _topic(value: Value) -> Subject:
    topic = value.topic.of if isinstance(value.topic, Kind) else value.topic
    return topic or value


@phrase("clause", f"<it><:{IS}><a>", f"<it><:{AND}><a>(一样[长重大多久]|相等)")
def _equals(at: Context, value: Value, verb: str, slot: Slot) -> Reading | None:
    """A kind's superlative has a clause of its own, which heeds the numbers that were given."""
    if isinstance(value.topic, Kind) or is_inexact_division(value):
        return None
    is_bare = value.written and not (value.operands or value.topic or value is at.subject)
    is_own_unit = value.unit and value.unit in meanings(slot.words[1:])
    if value.written.endswith(("万", "亿")):
        value = replace(value, written="")
    elif is_bare and verb[0] not in "写记" and (slot.words == "_" or is_own_unit):
        return None
    return settle(at, [(slot, value)], None if value.operands and "_" not in slot.words else _topic(value))


@phrase("clause", "<:_|_/_>是<n>")
def _equalled(at: Context, blank: str, value: Value) -> Reading | None:
    return _equals(at, value, "是", Slot(blank))


@phrase("clause", "<it><is>")
def _has(at: Context, value: Value, kind: Kind) -> Reading | None:
    among = at.given or at.options * (not kind.is_countable)
    return Reading(
        Said(is_true=value in (kind.members(among) or ()) if kind.rank else kind.has(value), subject=value)
    )


@phrase("clause", "<them>都<is>")
def _all_have(at: Context, values: tuple[Value, ...], kind: Kind) -> Said | None:
    return None if kind.rank else Said(is_true=all(map(kind.has, values)), subject=values)


@phrase("group", "<kind>")
def _group(at: Context, kind: Kind) -> Kind:
    return kind


@phrase("group", f"{PRONOUN}<:最[大小]|>(可能|可以)?")
def _unknown_number(at: Context, word: str) -> Kind | None:
    if not isinstance(at.subject, Kind):
        return None
    return at.subject & at.sole("extreme", word) if word else at.subject


@phrase("group", "<kind><extreme>")
def _extreme_member(at: Context, kind: Kind, extreme: Kind) -> Kind:
    return replace(kind & extreme, of=kind)


@phrase("group", "<extreme>[的](一个|数|那个)?")
def _extreme_of_subject(at: Context, extreme: Kind) -> Kind | None:
    return at.subject & extreme if isinstance(at.subject, Kind) and not at.given else None


def _in_scope(at: Context, kind: Kind) -> Kind:
    """In 是3的倍数的最大两位数是_,最小三位数是_ the second is a multiple of 3 too."""
    scope = at.subject
    if not isinstance(scope, Kind) or at.given or kind.listed:
        return kind
    return replace(scope & kind, of=scope) if scope.listed or (kind.rank and kind.of is None) else kind


@phrase("clause", f"<group><:{IS}|只?有|只是><a>")
def _members(at: Context, kind: Kind, verb: str, slot: Slot) -> Reading | None:
    kind = _in_scope(at, kind)
    among = at.given or at.options * (bool(kind.rank) and not kind.is_countable)
    subject = kind.of or (at.subject if isinstance(at.subject, Kind) else None)
    candidate = at.sole("n", slot.words)
    if at.options and candidate and not kind.rank:
        return Reading(Said(is_true=kind.has(candidate)))
    if (members := kind.members(among)) is None:
        is_closed = verb.startswith("只") and (candidate or at.sole("list", slot.words))
        return Reading(Said(is_true=False)) if is_closed else None
    if candidate and len(members) > 1 and not kind.rank and not verb.startswith("只"):
        return None
    if at.options and candidate and kind.rank:
        return Reading(Said(is_true=any(not candidate.compared(each) for each in members)))
    if kind.rank and len(members) > 1:
        return None
    said, steps = settle(at, [(slot, members)], subject or (members[0] if len(members) == 1 else kind))
    is_unsure = not among and (at.is_traditional or not kind.rank)
    listed = tuple(members) * (len(members) > 1)
    return Reading(replace(said, listed=listed, doubts=_zero_doubts(members) * is_unsure), steps)


def _zero_doubts(members: list[Value]) -> tuple[Message, ...]:
    """Textbooks differ on whether 0 is counted."""
    return (message("phrases.zero"),) * any(each.number == 0 for each in members)


@phrase("clause", "<:_(?:[、和与]_)*>都?<relative>")
def _those_that(at: Context, blanks: str, kind: Kind) -> Reading | None:
    return _members(at, kind, "", Slot(blanks))


@phrase("clause", "<group>(一共|总共|共|只)?有<a>个", "<group>的个数是<a>(个|的)")
def _how_many(at: Context, kind: Kind, slot: Slot) -> Reading | None:
    if (members := _in_scope(at, kind).members(at.given)) is None:
        return None if at.subject else settle(at, [(slot, ENDLESS)], None)
    said, steps = settle(at, [(slot, len(members))], kind.of, *[listing(members)] * (0 < len(members) <= 30))
    return Reading(replace(said, listed=tuple(members), doubts=_zero_doubts(members) * (not at.given)), steps)


@phrase("clause", "<it>(一共|总共|共|只)?有<a>个因数")
def _how_many_factors(at: Context, value: Value, slot: Slot) -> Reading | None:
    return (kind := at.sole("noun", f"{value.whole}的因数")) and _how_many(replace(at, given=()), kind, slot)


@phrase("n", "<kind>[的之]<:和|积>")
def _of_all(at: Context, kind: Kind, word: str) -> Reading | None:
    members = None if kind.rank else kind.members(at.given)
    if not members or not 1 < len(members) <= 100:
        return None
    total = members[0]
    for member in members[1:]:
        total = combine(total, SPELT[word], member).meaning
    return Reading(total, (f"{'＋×'[word == '积'].join(each.printed for each in members)}＝{total.printed}",))


@phrase(
    "clause",
    "(在|从)?<list>(这.?.?个?数?)?(中|里|当中|之中)",
    "(有|已知)?(一组数据?|[三四五六七八几]个数):?(是)?<list>",
)
def _among(at: Context, values: tuple[Value, ...]) -> Said:
    return Said(subject=values, given=values)


@phrase("clause", "在?<range>", "在<range>的(自然|整)?数中", "在?<kind>(中|里)")
def _within(at: Context, kind: Kind) -> Said | None:
    members = kind.members()
    return Said(subject=kind, given=tuple(members)) if members and len(members) > 1 else None


@phrase("clause", "(有|已知)?一个<noun>", "(有|已知)?一个<noun>[它既]?<relative>", "一个<noun>的<relative>")
def _introduces(at: Context, kind: Kind, *more: Kind) -> Said | None:
    return None if any(each.rank for each in more) else Said(subject=kind & more[0] if more else kind)


@phrase("clause", f"{PRONOUN}的(又|且|而且|并且|也|同时)?<relative>")
def _narrows(at: Context, kind: Kind) -> Said | None:
    is_open = isinstance(at.subject, Kind) and not kind.rank and not at.given
    return Said(subject=at.subject & kind) if is_open and isinstance(at.subject, Kind) else None


@phrase("clause", "(一个|这个)(.位)?小?数(是)?<:由.+[组合构]成>的", "一个(小|分)?数是<n>")
def _introduces_value(at: Context, value: Value | str) -> Said | None:
    known = at.sole("n", value) if isinstance(value, str) else value
    return Said(subject=known) if known else None


@phrase("clause", "<:[a-z甲乙丙]>数?是<n>")
def _names(at: Context, name: str, value: Value) -> Said | None:
    return None if name in at.names else Said(names={name: value})


@asks("<n>是<a>的倒数", "<a>的倒数是<n>", f"<n>{AND}<a>互[为]倒数", f"<a>{AND}<n>互[为]倒数")
def _reciprocal(at: Context, value: Value) -> Value:
    return Value(1 / value.number, str(1 / value.number))


@asks("<it>比<n><:[大多小少]><a>")
def _difference(at: Context, value: Value, other: Value, word: str) -> Reading | None:
    """With a fraction for an answer, a share may be meant."""
    larger, smaller = (value, other) if word in "大多" else (other, value)
    return combine(larger, "-", smaller) if larger.compared(smaller) > 0 and _is_named(value, other) else None


def _is_named(*values: Value) -> bool:
    return any(each.topic for each in values) and all(each.is_whole for each in values)


@phrase("clause", "<them>(是|互[为])?(一对)?互质(数|的|关系)?")
def _coprime(at: Context, values: tuple[Value, ...]) -> Said | None:
    return Said(is_true=gcd(*(each.whole for each in values)) == 1) if len(values) == 2 else None


@phrase("clause", "<n>是<:因数|倍数|倒数>", f"<n>{AND}<n>都?是<:因数|倍数|倒数>")
def _needs_two(at: Context, *slots: object) -> Reading:
    return Reading(Said(is_true=False), (say(at, "needs_two"),))


@phrase("clause", "<n>是<n>的<a>", "<list>都?是<n>的<a>")
def _relation(at: Context, first: Value | tuple[Value, ...], other: Value, slot: Slot) -> Reading | None:
    """6是24的_ may want 1/4."""
    numbers = [each.whole for each in (first if isinstance(first, tuple) else [first])]
    if other.whole in numbers or ("_" in slot.words and len(numbers) == 1 and "sum" not in at.names):
        return None
    if all(other.whole % each == 0 for each in numbers):
        return settle(at, [(slot, Words("因数", wrong="倍数|质数|合数"))], None)
    is_multiple = all(each % other.whole == 0 for each in numbers)
    return settle(at, [(slot, Words("倍数", wrong="因数|质数|合数"))], None) if is_multiple else None


@phrase("clause", "(把|将)?<it>(分解质因数|的质因数分解|写成质因数相乘的形式)(是|得|:|正确的(写法)?是)<a>")
def _factorised(at: Context, value: Value, slot: Slot) -> Reading:
    primes = list(map(str, prime_factors(value.whole)))
    if "_" not in slot.words:
        theirs = slot.words.removeprefix(f"{value.whole}=")
        if not set(theirs) <= set("0123456789×="):
            raise ValueError("no product")
        return Reading(Said(is_true=sorted(theirs.split("×")) == sorted(primes)))
    expected: Expected = Words(f"{value.whole}＝{'×'.join(primes)}")
    return settle(at, [(slot, expected)], value)


@asks("<them>相差<a>")
def _together(at: Context, values: tuple[Value, ...]) -> Reading:
    first, second = sorted(values, key=lambda each: -each.size)
    return combine(first, "-", second)


@phrase("clause", "(在|对于|根据|由)([加减乘除]法)?(算式)?<:[-+×÷0-9.]+=[-+×÷0-9.]+>(中|可知)?")
def _given_sum(at: Context, written: str) -> Said | None:
    return Said(names={"sum": Value.of(1)}) if holds(written) else None


@phrase("fact", r"[^_]*?(分别[是为]|如下)(\(单位[^()]*\))?:?<:[0-9].*>")
def _data(at: Context, written: str) -> Said | None:
    """Figures in one unit, whatever they measure."""
    pieces = re.findall("([0-9.]+)([^0-9.、]{0,3})(?:、|$)", written)
    if len(pieces) < 4 or "、".join(map("".join, pieces)) != written or len({unit for _, unit in pieces}) > 1:
        return None
    values = at.sole("list", "、".join(figure for figure, _ in pieces))
    return values and Said(subject=values)


@asks("<figure>个?<figure>个?地数数<count>次是<a>")
def _counted(at: Context, step: Value, again: Value, times: int) -> Value | None:
    return Value(step.number * times) if step == again else None
