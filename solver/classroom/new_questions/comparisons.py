"""Amounts that the story gives by way of another, and those that stand side by side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from solver.classroom.new_questions.amounts import MEASURES, NO_NAME, Amount, bare
from solver.classroom.new_questions.targets import AT_FIRST, NOW, Target, asking, naming
from solver.core.expression import INVERSE, ONE, Expression, Operation, Operator, joined
from solver.core.patterns import regex

MORE, LESS = "多|贵|高|重|长|大|快|远", "少|便宜|矮|低|轻|短|小|慢|近"
_THAN = regex(f"(?P<subject>.*?)比(?P<base>.+)(?:(?P<more>{MORE}|增[加产])|{LESS}|减少|节约)[^的]{{0,3}}")
_TIMES = regex("(?P<subject>.*?)(?:是|相当于|(?P<than>比))(?P<base>.+)的")
_AND_SOME = regex("还?(?:(?P<more>多)|少)")
_ATTRIBUTE = regex(
    "(?:的.{0,2}[数量]|的?(?:价[钱格]|[人棵只个]数|[产数重质]量|面积|年龄|速度|体重|身高|长度)|的)$"
)
_NOT_A_PEER = regex("其中|共|剩|余|全[班校书长程]|总|计划|平均|原价|现价|[又再]|后来|现在")
_NO_SUM = regex("身高|今年|[长宽高深]$|考|价$")
_ADJECTIVES = {"身高": "高", "高": "高", "重": "重", "体重": "重", "长": "长"}
_ATTRIBUTES = {"贵": "的价钱", "大": "的年龄", "高": "的高度", "重": "的重量", "长": "的长度"}
_PLACES = "里上中内店校场园"
_MOST_TIMES = 100


def is_relative(amount: Amount) -> bool:
    return "比" in amount.lead.replace("比赛", "") or amount.unit is None


def resolve(amount: Amount, extra: Amount | None, known: Sequence[Amount]) -> tuple[Amount, Target] | None:
    """The side of a comparison that isn't `known`. `extra` is the 少5个 after a multiple."""
    found = _steps(amount, extra)
    if found is None or not known:
        return None
    match, steps = found
    subject, base = bare(match["subject"]), match["base"]
    given = known[-1] if base in ("它", "他", "她") else _called(base, known)
    if given and subject and not _called(subject, known, beside=given):
        wanted = subject
    elif given := (_called(subject, known) if subject else known[-1]):
        if _called(base, known, beside=given):
            return None
        wanted, steps = base, [(INVERSE[operator], operand) for operator, operand in reversed(steps)]
    else:
        return None
    if any(each and each.unit and not each.measures_as(given) for each in (amount, extra)):
        return None
    value = given.value
    for operator, operand in steps:
        value = Operation(operator, value, operand)
    is_a_thing = _is_a_thing(wanted, subject if wanted is base else base, given)
    name = _name_in(wanted, given, is_a_thing)
    if not name:
        return None
    new = given.worth(value, lead=name, tail="", **{"thing" if is_a_thing else "owner": name})
    wordings = [asking(new, new.owner, new.each, new.verb, thing=new.thing)]
    if is_a_thing:
        wordings.insert(0 if new.verb == "有" else 1, asking(new, name, "有"))
    other = given.thing if is_a_thing else given.owner
    bars = "|".join(["比|共|和|剩", *(naming(other) if other not in name else ())])
    return new, Target(value, new.unit, naming(name), bars, tuple(wordings), may_cut=True)


def _steps(
    amount: Amount, extra: Amount | None
) -> tuple[re.Match[str], list[tuple[Operator, Expression]]] | None:
    """How the subject comes from the base."""
    if amount.unit is None and (times := _TIMES.fullmatch(amount.lead)):
        if extra is None:
            return None if times["than"] else (times, [("*", amount.value)])
        more = _AND_SOME.fullmatch(extra.lead)
        return more and (times, [("*", amount.value), ("+" if more["more"] else "-", extra.value)])
    if extra or not (than := _THAN.fullmatch(amount.lead)):
        return None
    way: Operator = "+" if than["more"] else "-"
    if amount.unit:
        return than, [(way, amount.value)]
    return (than, [("*", Operation(way, ONE, amount.value))]) if amount.size < 1 else None


def _has(words: str, name: str) -> bool:
    """果园去年 is also called 去年, and 一个书包 is called 书包."""
    short = _ATTRIBUTE.sub("", words)
    return bool(name and short) and (name in words or (len(short) > 1 and name.endswith(short)))


def _called(words: str, known: Sequence[Amount], beside: Amount | None = None) -> Amount | None:
    """The one amount that the words name. They don't name `beside` by what the two sides share."""
    named = [each for each in known if each is not beside]
    by_owner = [each for each in named if _has(words, each.owner)]
    by_thing = [each for each in by_owner or named if each.thing and _has(words, each.thing)]
    exact = [each for each in by_thing if each.thing == _ATTRIBUTE.sub("", words)]
    return next((found[0] for found in (exact, by_thing, by_owner) if len(found) == 1), None)


def _is_a_thing(wanted: str, known: str, given: Amount) -> bool:
    """Whether the two sides are two things of one owner, and not two owners. `known` may be left unsaid."""
    if not given.thing:
        return False
    if known:
        return given.thing == known or not (_has(known, given.owner) or known in "他她")
    return not given.owner or wanted[-1] == given.thing[-1] or given.owner[-1] in _PLACES


def _name_in(words: str, given: Amount, is_a_thing: bool) -> str:
    """鸡 in 养的鸡, and 小刚 in 小刚的课外书."""
    verb = re.escape(given.verb.removesuffix("了")) or "#"
    name = _ATTRIBUTE.sub("", words)
    if is_a_thing:
        name = re.sub(f"^.*?{verb}了?的?(?=.)", "", name.removeprefix(given.owner))
    else:
        name = re.sub(f"(?<=.)(?:{given.each or '#'}|{verb}|的).*", "", name)
    return name if not NO_NAME.search(name) and not name.startswith(("全", "总")) else ""


def side_by_side(amounts: Sequence[Amount]) -> list[list[Amount]]:
    """Groups that are told of alike, and differ only in their owner or only in their thing."""
    groups: list[list[Amount]] = []
    for amount in amounts:
        is_a_duration = amount.unit and amount.unit.kind == "time" and not amount.verb  # 汽车4小时行…
        if amount.unit is None or is_a_duration or _NOT_A_PEER.search(amount.lead):
            continue
        group = next((group for group in groups if _are_peers(group[0], amount)), None)
        if group is None:
            groups.append([amount])
        else:
            group.append(amount)
    return [group for group in groups if len(group) > 1 and names_of(group)]


def _are_peers(first: Amount, second: Amount) -> bool:
    verbs = {each.verb.rstrip("了着") for each in (first, second)}
    is_told_alike = (
        len(verbs) == 1
        or verbs <= {"", "有", "是", "售价", "要"}
        or (not second.verb and bool(re.fullmatch(MEASURES, first.verb)))
    )
    is_a_price = {each.is_money and bool(each.per) for each in (first, second)}
    return first.measures_as(second) and first.each == second.each and is_told_alike and len(is_a_price) == 1


def names_of(group: Sequence[Amount]) -> list[str]:
    """What tells each from the others. Empty where nothing does, or one may be a part of another."""
    owners, things = [each.owner for each in group], [each.thing for each in group]
    if len(set(owners) - {""}) == len(group):
        if len(set(things) - {""}) > 1 and not all(things[0] in each or each in things[0] for each in things):
            return []
        first, second = owners[:2]
        is_in_context = first[-1] == second[-1] and len(first) > len(second) + 1 and second[0] != "一"
        names = [first[-len(second) :] if is_in_context else first, *owners[1:]]
    elif set(owners[1:]) <= {"", owners[0]}:
        names = things
    else:
        return []
    is_clear = all(a not in b and b not in a for a, b in combinations(names, 2))
    return names if is_clear else []


def together(group: Sequence[Amount]) -> Amount | None:
    """None where a sum means nothing, as of two speeds or two heights."""
    first = group[0]
    if (
        first.each
        or _NO_SUM.search(first.verb)
        or (first.unit_name in ("岁", "度") and first.verb in ("", "是"))
    ):
        return None
    names = names_of(group)
    if re.search("原[来价]|计划|实际|现[在价]|[人平]均", "".join(names)):
        return None
    name = "、".join(names[:-1]) + "和" + names[-1]
    thing = first.thing if first.thing not in names and first.unit and first.unit.counts else ""
    return replace(first, value=joined("+", [each.value for each in group]), owner=name, thing=thing)


def compare(group: Sequence[Amount], has_changed: bool, is_joint: bool = False) -> Iterator[Target]:
    """Their sum, differences and multiples, as they were at first. `is_joint`: they work together."""
    names, first = names_of(group), group[0]
    when, needs = ("原来", (AT_FIRST,)) if has_changed else ("", ())
    buys = "买" * (first.is_money and "买" in first.lead and names[0] == first.thing)
    if total := together(group):
        verb = first.verb.removeprefix("体") or ("要" if first.is_money else "有")
        wordings = (asking(total, when, buys, total.owner, "一共", verb, thing=total.thing),)
        everyone = "|".join(
            [".*".join(naming(*names)), *["两人"] * (len(names) == 2 and names[0] != first.thing)]
        )
        yield Target(
            total.value, total.unit, (*needs, "共", everyone), f"比|{NOW}", wordings, not has_changed
        )
    elif first.each and first.per and first.per[0].kind in ("time", "calendar") and is_joint:
        needed = (*naming(first.each), "共|和", "|".join(["两", ".*".join(naming(*names))]))
        yield Target(joined("+", [each.value for each in group]), first.unit, needed, "比")
    for pair in combinations(zip(names, group, strict=True), 2):
        (low, smaller), (high, larger) = sorted(pair, key=lambda each: each[1].size)
        more = _ADJECTIVES.get(first.verb) or ("大" if first.unit_name == "岁" else "")
        if first.is_money and (first.per or "价" in first.verb):
            more = "贵"
        verb = "" if more or first.is_held else first.verb
        a, b = naming(high, low)
        thing = first.thing if first.unit_name == "个" and first.thing not in names else ""
        yield Target(
            Operation("-", larger.value, smaller.value),
            first.unit,
            (*needs, f"{a}[^比]*比.*{b}(?:{MORE})|{b}[^比]*比.*{a}(?:{LESS})", *naming(thing)),
            f"共|{NOW}",
            (asking(first, when, buys, high, first.each, "比", low, more or "多", verb, thing=thing),),
            not has_changed,
        )
        times = larger.size / smaller.size if smaller.size else Fraction(0)
        if times.denominator == 1 and 1 < times <= _MOST_TIMES and not first.each:
            what = _compared(first, names[0], verb, more)
            wording = tuple(filter(None, (when, buys, high, what, "是", low, "的", "几倍")))
            pattern = f"{a}[^是]*是.*{b}.*倍"
            yield Target(
                Operation("/", larger.value, smaller.value), None, (*needs, pattern), NOW, (wording,)
            )


def _compared(first: Amount, name: str, verb: str, more: str) -> str:
    """What of one is a multiple of the other's: 摘的, 的年龄, 的钱数."""
    is_an_owner = name != first.thing
    if verb and is_an_owner:
        return f"{verb.removesuffix('了')}的"
    if more:
        return _ATTRIBUTES[more]
    if first.thing and is_an_owner:
        return f"的{first.thing}"
    return "的钱数" if first.is_money else "的人数" if first.unit_name == "人" else "的数量"
