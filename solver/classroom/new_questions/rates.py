"""Rates and counts: the totals that they make, and the rates and counts that a total gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.classroom.new_questions.amounts import NO_NAME, Amount, bare
from solver.classroom.new_questions.events import is_a_loss
from solver.classroom.new_questions.targets import NOW, Target, asking, fits_its_unit, naming
from solver.core.expression import Number, Operation, Operator
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.language.script import fold

_EACH_OF_THEM = regex("[各都]")
_MAKES_ONE = regex("(.{1,2}?)成?一")
_FORMS = regex("(?<!完)成")
_PAYS = regex("共|[用花付]|要")


def products(amounts: Sequence[Amount]) -> Iterator[tuple[Amount, Amount, Amount]]:
    """Each rate with the count that it is for, and their product."""
    paired: set[tuple[int, str]] = set()
    for rate in (each for each in amounts if len(each.per) == 1):
        counts = [each for each in amounts if each is not rate and each.counts(rate.per[0])]
        rivals = [each for each in amounts if each.per == rate.per and each.measures_as(rate)]
        counts = [each for each in counts if not each.each and "比" not in each.lead]
        named = [each for each in counts if _name_alike(rate, each)]
        if not named and len(rivals) == len(counts):
            named = [counts[rivals.index(rate)]]
            if any(_name_alike(other, named[0]) for other in rivals):
                continue
        elif not named and len(counts) == 1 and _EACH_OF_THEM.search(counts[0].lead):
            named = counts
        elif not named and rate.verb and len(rivals) == 1:
            named = [each for each in counts if each.verb.startswith(rate.verb)]
        if len(named) != 1:
            continue
        (count,) = named
        if (count.place, rate.unit_name) in paired and not _EACH_OF_THEM.search(count.lead):
            continue
        paired.add((count.place, rate.unit_name))
        yield rate, count, _product(rate, count, len(rivals) > 1)


def _name_alike(rate: Amount, count: Amount) -> bool:
    thing = count.thing if count.thing != fold(rate.per[0].written) else ""
    return bool(thing) and thing in rate.owner + rate.thing


def _product(rate: Amount, count: Amount, has_rivals: bool) -> Amount:
    """It is told of as the count was: 买了3盒 at 12支 a box is 买了36支."""
    value = Operation("*", rate.value, count.value)
    thing = "" if count.thing == fold(rate.per[0].written) else count.thing
    if has_rivals and _EACH_OF_THEM.search(count.lead):
        verb = count.verb if rate.is_money else rate.verb
        count = replace(count, owner="" if rate.is_money else rate.owner, verb=verb)
        thing = rate.owner if rate.is_money else rate.thing
    elif rate.per[0].kind in ("time", "calendar") and rate.verb:
        is_same_act = count.verb.startswith(rate.verb)
        count = replace(count, owner=count.owner or rate.owner, verb=count.verb if is_same_act else rate.verb)
    if rate.is_money and "买" in count.verb:
        count = replace(count, verb="用了")
    elif _FORMS.search(count.verb):  # What was formed is the groups, and not their members.
        count = replace(count, verb="有")
    thing = thing or rate.thing
    return replace(count, value=value, unit=rate.unit, per=(), thing=thing, tail=thing)


def total_of(rate: Amount, count: Amount, total: Amount, is_alone: bool) -> Target:
    """`is_alone`: nothing else in the story is in its unit, so that a question needs no name for it."""
    counted = f"{write_exact(count.size)}{count.unit_name}"
    noun = count.thing or (total.thing if rate.is_money else "")
    owner = "" if is_alone or rate.is_money else total.owner
    verb = ("要" if rate.verb[:1] not in ("卖", "赚") else rate.verb) if rate.is_money else rate.verb or "有"
    wordings = [asking(total, owner, counted, noun, "一共", verb)]
    if rate.is_money and "买" in count.verb and total.thing:
        wordings.insert(0, asking(total, "买", total.thing, "用了"))
    elif total.verb.endswith(("了", "来")) and not rate.is_money:
        wordings.insert(0, asking(total, total.owner, "一共", total.verb, thing=total.thing))
    names = naming(total.thing if rate.is_money else total.owner, total.thing, counted, total.verb[:-1])
    needs = () if is_alone else ("|".join(names),)
    bars = f"比|每|和|{NOW}"
    if total.owner and is_a_loss(total):  # What was used isn't had.
        bars += f"|{re.escape(total.owner)}一?共?有"
    return Target(total.value, total.unit, needs, bars, tuple(wordings), may_cut=True)


def quotients(total: Amount, other: Amount, is_whole_story: bool) -> Iterator[Target]:
    """How many of a rate go into the total, or the total for each of a count."""
    if other.unit is None or total.unit is None or not other.size:
        return
    if other.measures_as(total):
        yield from _how_many(total, other) if len(other.per) == 1 and total.size > other.size else ()
        return
    is_shared_out = "平均" in other.lead or other.tail.endswith("完")
    is_paid = total.is_money and is_whole_story and bool(_PAYS.search(total.lead))
    is_done_in = (
        other.clause == total.clause and other.place < total.place and bool(total.verb) and not other.tail
    )
    if other.each or other.is_money or not (is_shared_out or is_paid or is_done_in):
        return
    rate = total.worth(Operation("/", total.value, other.value))
    if fits_its_unit(rate) and isinstance(other.value, Number):
        noun = other.thing if other.unit_name in "个人" else ""
        verb = "分到" if "分" in other.lead else "装" if "装" in other.lead else ""
        verb = (
            verb or other.tail[:-1] * other.tail.endswith("完") or total.verb.removesuffix("了") * is_done_in
        )
        each = "|".join(naming(other.unit_name, noun, "人" * bool(noun)))
        owner = "" if is_whole_story or not is_done_in else other.owner + other.verb
        wording = asking(rate, owner, "平均", "每", "个" if noun else other.unit_name, noun, verb)
        yield Target(
            rate.value,
            rate.unit,
            (f"[每一]个?(?:{each})", *naming(owner[-2:])),
            f"比|共|{NOW}",
            (wording,),
            may_cut=True,
        )


def _how_many(total: Amount, rate: Amount) -> Iterator[Target]:
    (unit,) = rate.per
    is_to_spend = isinstance(total.value, Number) and total.verb.startswith(("有", "带", "用", "花"))
    if not (is_to_spend if total.is_money else rate.each) or (total.per and total.is_money):
        return
    made = _MAKES_ONE.match(rate.tail)
    act = made[0][:-1] if made else "做" * ("做" in rate.lead)
    can = ("可以", "买" if rate.is_money else act)
    to_finish = f"{rate.verb}完" if unit.kind in ("time", "calendar") and len(rate.verb) == 1 else ""
    ways: list[tuple[Operator, str, tuple[str, ...]]] = [("/", "", can if can[1] else (to_finish, "需要"))]
    if total.size % rate.size:
        is_holder = bool(re.search("[坐住装载放乘]", rate.verb))
        ways = (
            [("ceil", "至少", ("至少", "需要"))]
            if is_holder
            else [("floor", "最多", ("最多", *can))] * bool(can[1])
        )
    thing = rate.owner[2:] if rate.is_money and rate.owner.startswith("一") else ""
    thing = thing or (_holder(rate) if unit.counts else "")
    is_vague = fold(unit.written) == "个"
    for operator, needed, words in ways if thing or not is_vague else ():
        wording = tuple(filter(None, (*words, "多少", fold(unit.written), thing)))
        needs = naming(needed, thing * is_vague)
        yield Target(Operation(operator, total.value, rate.value), unit, needs, f"比|每|{NOW}", (wording,))


def _holder(rate: Amount) -> str:
    """礼盒 in 每个礼盒装6颗."""
    found = rate.each and re.search(f"{re.escape(rate.each)}(.*?){re.escape(rate.verb) or '$'}", rate.lead)
    name = bare(found[1]) if found else ""
    return "" if NO_NAME.search(name) else name
