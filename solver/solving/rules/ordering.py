"""A list of numbers, sums or measures: put in order, or its largest, smallest and equal members."""

import re
from fractions import Fraction
from itertools import pairwise

from solver.core.answers import Answer
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.terms import symbols
from solver.solving.rules.comparing import FULL_WIDTH, restated, sign_between
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.sizes import read_sizes
from solver.solving.rules.statements import read_chain
from solver.solving.rules.systems import solutions
from solver.solving.rules.unknowns import OPEN, clauses

_THESE = (
    rf"(?:[这下以][列面下些]?)?(?:[{COUNTS_TO_TEN}几各]?[个组]?|(?<=这)[0-9]个)的?"
    "(?:[分小百]*数[字据量]?|算式|长度|质量|重量)?"
)
_ORDER = (
    r"按?照?(?:得数)?[从由](?P<first>[大小长短重轻多少高低])[到至].的?(?:顺序|次序)?"
    "(?:依次|依序)?(?:排列|排一排|排序|排排看|排)(?:起来)?"
)
_SLOTS = r"(?P<slots>_(?:[<>、,]?_)*)"
_LIST = r"(?P<list>[^:。_]+?)"
_ORDERING = [
    regex(rf"请?[把将]?{_LIST}{_THESE},?{_ORDER}[是为]?[:,。]?{_SLOTS}?"),
    regex(rf"请?[把将]?{_THESE},?{_ORDER}[:,。]?{_LIST}[。,:]?{_SLOTS}?"),
]
_BARE_LIST = regex(rf"{_LIST}[。,:]?{_SLOTS}?")
_AMONG = regex(rf"在?{_LIST}{_THESE}当?[中里],?(?P<asks>(?:最|_).+)")
_EXTREME = regex(rf"最(?P<end>[大小长短重轻])的?(?:一个)?数?是{OPEN}|{OPEN}最(?P<last>[大小长短重轻])")
_EQUAL = regex("_[和与]_(?:大小)?相等|相等的(?:两个)?数?是_[和与]_")
_LARGE = "大长重多高"
_LONGEST_LIST = 12


def solve(query: Query) -> Finding | None:
    if not re.search("排|最|_[<>]_", query.text + query.context):
        return None
    if "=" in query.text:
        return _of_letters(query)
    if among := _AMONG.fullmatch(query.text):
        return _pick(query, among)
    asked = next(filter(None, (pattern.fullmatch(query.text) for pattern in _ORDERING)), None)
    first = asked["first"] if asked else None
    if not asked and (asked := _BARE_LIST.fullmatch(query.text)):
        told = re.search(_ORDER, query.context)
        first = told["first"] if told else None
    if not asked or not (listed := _read_list(query, asked["list"])):
        return None
    slots = asked["slots"] or ""
    falls = {first in _LARGE} if first else set()
    falls |= {sign == ">" for sign in re.findall("[<>]", slots)}
    members, lines = listed
    if len(falls) != 1 or slots.count("_") not in (0, 1, len(members)):
        return None
    members.sort(key=lambda member: member[0], reverse=falls.pop())
    written = members[0][1].printed
    for (before, _), (amount, answer) in pairwise(members):
        written += FULL_WIDTH[sign_between(before, amount)] + answer.printed
    if query.item.choices:
        return found([Answer(kind="text", value=written)], *lines)
    return found([answer for _, answer in members], *lines, written=written)


def _read_list(query: Query, text: str) -> tuple[list[tuple[Fraction, Answer]], list[str]] | None:
    """Each member's size and itself as an answer; and the working."""
    text = re.sub(r"(?<![0-9])\(([0-9]+/[0-9]+)\)", r"\1", text)
    texts = re.split("[、,;和与 ]", text.strip(","))
    is_mixed_number = re.search("(?<![0-9./])[0-9]+ [0-9]+/", text)
    if is_mixed_number and re.search("[、,]", text):
        texts = re.split("[、,;和与]", text.strip(","))
    elif is_mixed_number:
        return None
    sizes = read_sizes(texts, query.item.text) if 1 < len(texts) <= _LONGEST_LIST and all(texts) else None
    if sizes is None:
        return None
    members = []
    for each, amount in zip(texts, sizes.values, strict=True):
        is_number = re.fullmatch("-?[0-9./%又 ]+", each)
        own = query.own(each)
        members.append(
            (amount, Answer(value=amount, written=own) if is_number else Answer(kind="text", value=own))
        )
    return members, restated(query, texts, *sizes)


def _of_letters(query: Query) -> Finding | None:
    """a×4/5=b×5/4=c: their order has to be the same in every solution."""
    pieces, is_positive = clauses(query.text)
    given, *asks = pieces or [""]
    chain = read_chain(given)
    if not chain or set(chain[1]) != {"="} or not is_positive or not asks:
        return None
    names = symbols(*chain[0])
    samples = solutions(list(pairwise(chain[0])))
    orders = {tuple(sorted(names, key=sample.__getitem__)) for sample in samples}
    if len(orders) != 1 or any(
        len(set(each.values())) < len(names) or min(each.values()) <= 0 for each in samples
    ):
        return None
    rising, answers = [query.own(name) for name in orders.pop()], []
    for ask in (re.sub(rf"^在?(?:[a-z甲乙丙][、和与]?)*{_THESE}中?", "", each) for each in asks):
        if extreme := _EXTREME.fullmatch(ask):
            answers.append(rising[-1 if (extreme["end"] or extreme["last"]) in _LARGE else 0])
        elif ask.count("_") == len(names) and (
            slots := re.fullmatch(f"(?:{_ORDER}是?:?)?_(?P<sign>[<>])_(?:(?P=sign)_)*", ask)
        ):
            answers += rising if slots["sign"] == "<" else rising[::-1]
        elif ask:
            return None
    return found([Answer(kind="text", value=name) for name in answers]) if answers else None


def _pick(query: Query, among: re.Match[str]) -> Finding | None:
    if not (listed := _read_list(query, among["list"])):
        return None
    members, answers = listed[0], []
    amounts = [amount for amount, _ in members]
    for ask in re.split("[,;]", among["asks"]):
        if extreme := _EXTREME.fullmatch(ask):
            best = (max if (extreme["end"] or extreme["last"]) in _LARGE else min)(amounts)
            chosen, wanted = [answer for amount, answer in members if amount == best], 1
        elif _EQUAL.fullmatch(ask):
            chosen, wanted = [answer for amount, answer in members if amounts.count(amount) > 1], 2
        else:
            return None
        if len(chosen) != wanted:
            return None
        answers += chosen
    return found(answers, *listed[1])
