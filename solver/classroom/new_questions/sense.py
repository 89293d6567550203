"""Holding a written question against its story: its words, its unit, its things and the order of events.

The solver reads past most faults of these kinds, so its word is not enough.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from solver.classroom.new_questions.amounts import Amount
from solver.classroom.new_questions.comparisons import LESS, MORE, names_of
from solver.classroom.new_questions.rates import products
from solver.classroom.new_questions.reading import Reading
from solver.classroom.new_questions.stories import quantities_in
from solver.classroom.new_questions.targets import AT_FIRST, NOW, Target
from solver.core.expression import DIVISIONS, Expression, Operation, operations
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.language.lexicon import HOW_LARGE, HOW_MANY
from solver.language.script import fold
from solver.language.units import find_unit
from solver.language.words import part_of_speech
from solver.solving.story.stated import PURE

_ASKING = regex(f"几分之几|{HOW_MANY}|{HOW_LARGE}")
_STUTTER = regex(r"([^0-9.]{2,}?)\1|([的了比和是有共多少])\2(?<!多多)|(.)的\3")
_DOUBLED = regex(r"([^多0-9])\1")
# The words that a question may use though its story doesn't.
_FRAME = regex(
    f"(?:{MORE}|{LESS}|一共|总共|平均|现在|这时|原来|实际|已经|可以|需要|至少|最多|相差|百分之|节约|部分|除以|结果|"
    "[人个份页天次本朵只棵头张]数|[质重数产]量|[单总原现]?价[格钱]?|[表底]?面积|[体容]积|周长|[半直]径|[棱边全]长|"
    "长度|速度|路程|距离|时间|全[程书]|利息|车身|一[个份]|[这两].|"
    "[的了比和与是有共还剩下几倍要需能可应该得到用去完这那它他她们每占后没各钱数总分之里中积商差花付,、])+"
)
# A word of a question, and what its answer must then measure.
_IMPLIES = {
    f"[花付](?=[了去出掉]|{HOW_MANY})|[价钱贵]|便宜": ("money",),
    "长度|周长|[半直]径|[棱边全]长|路程|距离|多远": ("length",),
    f"重(?={HOW_MANY})|多重|重量": ("mass",),
    "面积": ("area",),
    "[体容]积": ("volume",),
    "时间|多久": ("time", "calendar"),
}
_TWO_OF = regex("两[个种位]?(年级|小时|.)")
_PEOPLE = "[人他她俩甲]|小(?!时)|[姐妹哥弟爸妈师徒王李张刘]"
_THAN = regex(f"(.*)比(.+?)(?:({MORE}|增)|{LESS}|减|节|降)")
_DECORATION = regex("一?共|了")


def reads_true(words: Sequence[str], target: Target, reading: Reading, story: str) -> bool:
    """`story` is folded, and is the part that `reading` is of."""
    question = "".join(words)
    if len(_ASKING.findall(question)) != 1 or _STUTTER.search(question) or not target.allows(question):
        return False
    return (
        _has_the_storys_words(words, story)
        and _has_the_unit(question, target, reading)
        and not _is_stated(question, reading.stated)
        and _names_its_things(question, target.value, reading)
        and _names_all_or_none(question, target.value, reading)
        and not _takes_all_for_one(question, target.value, reading)
        and _keeps_the_order(question, target.value, reading)
        and (target.is_understood or _has_the_form(words, target.value, reading))
    )


def _own_words(words: Sequence[str]) -> list[str]:
    return [word for word in words if not _FRAME.fullmatch(word)]


def _has_the_storys_words(words: Sequence[str], story: str) -> bool:
    """No stranger, no name cut short (荣 for 荣荣), and none spliced (李红, out of 李明 and 王红)."""
    question = "".join(words)
    asked = _ASKING.split(question)[1]
    own = [re.sub("^[每几](?=.)", "", word) for word in _own_words(words)]
    own = [word for word in own if not (asked.startswith(word) and find_unit(word, story))]
    if any(word not in story for word in own) or any(m[0] not in story for m in _DOUBLED.finditer(question)):
        return False
    for pair in _TWO_OF.finditer(question):
        if pair[0] not in story and not (
            re.search(_PEOPLE, story) if pair[1] == "人" else story.count(pair[1]) > 1
        ):
            return False
    pieces = {
        word for word in own if len(word) == 1 and part_of_speech(word) not in ("v", "q", "m", "p", "d")
    }
    if any(a + b not in story for a, b in pairwise(words) if a in pieces and b in pieces):
        return False
    names = (name for piece in pieces for name in re.findall(f"[小阿老]?{re.escape(piece)}+", story)[:1])
    return all(
        name in question or story.count(name[-1]) > name.count(name[-1]) * story.count(name) for name in names
    )


def _has_the_unit(question: str, target: Target, reading: Reading) -> bool:
    story, dimension = reading.told.story, reading.told.dimensions.of(target.value)
    before, after = _ASKING.split(question)
    is_pure = "几分之几" in question or before.endswith("百分之") or after.startswith("倍")
    unit = target.unit or (dimension.unit if dimension else None)
    if unit is None:
        is_endless = before.endswith("百分之") and decimal_places(target.value.value) is None
        return not is_endless and (dimension is None or is_pure == (dimension == PURE))
    asked = next(filter(None, (story.unit(after[:length]) for length in (4, 3, 2, 1))), None)
    if is_pure or (
        asked and not asked.equals(unit) and {fold(asked.written), fold(unit.written)} - set("个人名位")
    ):
        return False
    if any(re.search(word, question) and unit.kind not in kinds for word, kinds in _IMPLIES.items()):
        return False
    return asked is not None or not unit.counts


def _is_stated(question: str, stated: Sequence[Amount]) -> bool:
    """还剩多少千克, where the story has 还剩32千克: the target is then something else."""
    asked, unit = _ASKING.split(question)
    if re.search("[比和与、后]", asked):
        return False
    for amount in (each for each in stated if each.unit and unit.startswith(each.unit_name)):
        if re.search("[全总]长是?$", asked) and re.search("(?:[全总]|一[条根段])长$", amount.lead):
            return True
        shorter, longer = sorted((_DECORATION.sub("", each) for each in (asked, amount.lead)), key=len)
        is_alike = asked == amount.lead or (len(shorter) > 2 and longer.endswith(shorter))
        if is_alike and ("实际" in amount.lead or "实际" not in asked):
            return True
    return False


def _names_its_things(question: str, value: Expression, reading: Reading) -> bool:
    """Of amounts that stand side by side, it names none that the value leaves out, nor takes them all in."""
    used = quantities_in(value)
    for group in reading.groups:
        is_used = [quantities_in(each.value) <= used for each in group]
        is_named = [name in question for name in names_of(group)]
        if any(named and not has for named, has in zip(is_named, is_used, strict=True)):
            return False
        if any(is_used) and not all(is_used) and not any(is_named):
            return False
    return True


def _names_all_or_none(question: str, value: Expression, reading: Reading) -> bool:
    """What comes from two amounts that stand side by side isn't asked for by the name of one."""
    used = quantities_in(value)
    for group in (*reading.groups, *reading.change_groups):
        sources = {name: quantities_in(each.value) for name, each in zip(names_of(group), group, strict=True)}
        # 五、六年级 names both.
        said = (own for name, own in sources.items() if name in question or f"{name[0]}、" in question)
        named = {index for own in said for index in own}
        if named and any(own <= used and not own <= named for own in sources.values()):
            return False
    return True


def _takes_all_for_one(question: str, value: Expression, reading: Reading) -> bool:
    """这块砖重多少千克, for the weight of all the bricks."""
    used = quantities_in(value)
    return any(
        re.search(f"(?:[这那]|(?<!第)一){re.escape(count.unit_name + count.thing)}", question)
        for _, count, total in products(reading.stated)
        if count.size > 1 and quantities_in(total.value) == used
    )


def _keeps_the_order(question: str, value: Expression, reading: Reading) -> bool:
    """What there is now takes in every change, and what leaves one out says that it is of before."""
    used, events = quantities_in(value), reading.events
    is_of_now, says_when = re.search(NOW, question), re.search(f"{AT_FIRST}|后", question)
    for stock in events.stocks:
        if not quantities_in(stock.start.value) <= used:
            continue
        is_taken = [quantities_in(change.value) <= used for _, change in stock.changes]
        unclear = [each for each in events.unclear if each.unit is None or each.measures_as(stock.start)]
        is_taken += [
            each.place in used
            for each in unclear
            if each.verb.endswith("了") or (is_of_now and each.place < max(used))
        ]
        is_taken += [False] * events.is_open
        if all(is_taken):
            continue
        if not says_when and (is_of_now or re.search("共?有", question)):
            return False
        if "后" in question and is_taken != sorted(is_taken, reverse=True):
            return False
    return True


def _has_the_form(words: Sequence[str], value: Expression, reading: Reading) -> bool:
    """For a step that the story's reading doesn't explain: the question's form suits the last operation."""
    question = "".join(words)
    if not isinstance(value, Operation):
        return False
    operators, dimension = {step.operator for step in operations(value)}, reading.told.dimensions.of(value)
    if dimension and dimension.unit and (is_each := "每" in question) != bool(dimension.per):
        is_stated_for_one = any(each.per and not each.each for each in reading.stated)
        if is_each or not (is_stated_for_one or re.search("速度|单价|一.", question)):
            return False
    if "剩" in question and not operators & {"-", "mod"} and "剩" not in _said_of(value, reading):
        return False
    if re.search("倍$", question) and value.operator not in DIVISIONS and dimension != PURE:
        return False
    than = _THAN.match(question)
    if than is None or dimension == PURE:
        return not re.search("[和与].*共", question) or "+" in operators
    sides = (value.front, value.back) if than[3] else (value.back, value.front)
    place = len(than[1])
    starts = [len("".join(words[:count])) for count in range(len(words))]
    left = _own_words([word for word, start in zip(words, starts, strict=True) if start < place])
    right = _own_words(
        [word for word, start in zip(words, starts, strict=True) if place < start < than.end(2)]
    )
    told = [_said_of(side, reading) for side in sides]

    def is_about(names: list[str], own: str, other: str) -> bool:
        return all(name in own or name not in other for name in names)

    is_told_apart = any(name in told[1] and name not in told[0] for name in right) or any(
        name in told[0] and name not in told[1] for name in left
    )
    is_based = all(name in told[1] for name in right)
    return value.operator == "-" and left != right and is_told_apart and is_based and is_about(left, *told)


def _said_of(value: Expression, reading: Reading) -> str:
    used = quantities_in(value)
    return ",".join(each.words for each in reading.stated if each.place in used)
