"""A story as a list of amounts, in order: whose each is, of what, and what was done with it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from solver.classroom.new_questions.stories import Told, quantities_in
from solver.core.expression import Expression, Number
from solver.core.patterns import regex
from solver.language.script import fold
from solver.language.words import cut, part_of_speech
from solver.solving.story.stated import PURE
from solver.solving.story.text import WrittenUnit

_ACTS = (
    "买卖运借还送给分奖捐吃喝用花付剪截割锯拿取搬摘采收捡钓捉养种栽植做折写画看读修铺挖行走跑飞游跳拍"
    "装放插停坐住排存带订租烤包织印得扣倒浇烧开进来上下退丢掉破坏死生招打投踢练考赚耕售产骑转乘"
)
_LONG_ACTS = (
    "生产|加工|进货|飞行|行驶|制作|收集|收获|完成|增加|减少|加入|"
    "离开|降落|枯萎|支出|收入|阅读|节约|参加|工作|弄丢|打碎"
)
MEASURES = "身高|体重|售价|原价|单价|定价|工资|今年(?=$)|全长|边长|相距|重|长|宽|高|深"
_ENDINGS = "[走去掉出来进入到回给下上成满]"
_WITH_A_RESULT = f"[{_ACTS}答算猜射击命][对错中完好光]"
# The first that matches is the verb. Acts also occur in nouns, so one without an ending needs its place.
_VERBS = [
    regex(each)
    for each in (
        f"(?:{MEASURES})(?=约?[是为]$)",
        "(?:剩|余)下?(?!的)有?|有(?!的)|[是为]$",
        f"(?:{_LONG_ACTS}|{_WITH_A_RESULT}|[{_ACTS}]{_ENDINGS}{{0,2}}|.)[了着](?!.*[了着])",
        f"(?:[{_ACTS}]?给|[{_ACTS}出回](?<![上下])[走去掉出来进入到回]{{1,2}}|[上下][来去车])(?!.*[走去掉出来给])",
        f"(?:{MEASURES})约?$",
        f"(?:{_LONG_ACTS})(?![厂队店])|(?:[{_ACTS}]|需?要)(?<![上下花包画生])$",
        "[买卖运用收种养栽植做修看读写拍跳载产](?=.{1,3}$)(?![队店场园区]|.[队店场园])",
    )
]
_ASIDES = regex(
    "^(?:如果|已知|若)|后来|然后|接着|过了一会儿?|这时|现在|原来|原本|本来|原(?=有)|已经|其中|一共|总共|平均|正好|大约|最多|可以"
)
_ADVERBS = regex("[又再也都共还已能可各新就被想约先的]+$|(?<!一)把$")
_PEOPLE = regex("[生人孩友员师学客童]$")
_TAKES = regex("[用要需装坐]")
_EACH = regex("每一?(?:小时|分钟|千克|公斤|千米|公里|公尺|平方米|星期|个月|个小时|.|$)")
_ACT_AFTER = regex(f"(.*?)被?((?:离开|加入|[上下]车|[{_ACTS}]?[走来去掉]{{1,2}})了?)")
_JOINS = regex("[和与及、]")
_NO_THING = regex("^(?:[的在后就才没是给往到去]|出售).*|.*[了完成每].*|.*的$|.*一.+|[里中上内]$")
NO_NAME = regex("[的是为以由把被按完对错独如若比和与、要0-9]|一般|.在")
_LONGEST_NAME = 8


@dataclass(frozen=True)
class Amount:
    """All words are folded. 小红每天看了20页书 has an owner, an `each`, a verb, a unit and a thing."""

    value: Expression
    unit: WrittenUnit | None
    """None for a share or a multiple."""
    per: tuple[WrittenUnit, ...]
    lead: str
    """What its clause says before the number and after any earlier one."""
    tail: str
    clause: int
    """Where its clause starts."""
    owner: str = ""
    each: str = ""
    verb: str = ""
    thing: str = ""

    @property
    def size(self) -> Fraction:
        return self.value.value

    @property
    def place(self) -> int:
        return max(quantities_in(self.value))

    @property
    def words(self) -> str:
        return f"{self.lead}#{self.tail}"

    @property
    def unit_name(self) -> str:
        return fold(self.unit.written) if self.unit else ""

    @property
    def is_money(self) -> bool:
        return self.unit is not None and self.unit.kind == "money"

    def measures_as(self, other: "Amount") -> bool:
        return self.unit is not None and other.unit is not None and self.unit.equals(other.unit)

    def counts(self, unit: WrittenUnit) -> bool:
        """Whether it says how many of `unit` there are, as 4个班 does of 班."""
        return self.unit is not None and (self.unit.equals(unit) or self.tail.startswith(fold(unit.written)))

    @property
    def is_held(self) -> bool:
        """Whether it tells what there is, which changes, and not what was done, which stays true."""
        return (
            self.verb in ("", "有", "是", "养了")
            or self.verb.endswith("着")
            or self.verb in MEASURES.split("|")
        )

    @property
    def is_plain(self) -> bool:
        """Whether its words are simple enough to be put together anew."""
        is_each_read = not self.each or any(fold(unit.written) in self.each + self.tail for unit in self.per)
        is_short = max(len(self.owner), len(self.thing)) <= _LONGEST_NAME
        is_named = not NO_NAME.search(self.owner + self.thing) and self.tail[:1] != "的"
        return is_each_read and is_short and is_named

    def worth(self, value: Expression, **changes: str) -> Self:
        return replace(self, value=value, **changes)  # type: ignore[arg-type]


def read_amounts(told: Told, story_end: int) -> list[Amount]:
    """Those stated before `story_end`. A clause without a subject or a verb has those of the last like it."""
    story, found = told.story, list[Amount]()
    leaves = [leaf for leaf in told.amounts() if told.problem.quantities[_index(leaf)].end <= story_end]
    quantities = enumerate(told.problem.quantities)
    names = {story.quote_quantity(index) for index, each in quantities if each.kind == "incidental"}
    leaves = [leaf for leaf in leaves if story.quote_quantity(_index(leaf)) not in names]  # 给了二班
    spans = [
        (start := story.spans[_index(leaf)].start, start + len(story.quote_quantity(_index(leaf))))
        for leaf in leaves
    ]
    for place, (leaf, (start, end)) in enumerate(zip(leaves, spans, strict=True)):
        clause = story.clause_at(start)
        since = max(clause.start, spans[place - 1][1] if place else 0)
        until = min(clause.end, spans[place + 1][0] if spans[place + 1 :] else clause.end)
        lead, tail = story.plain[since:start], story.plain[end:until]
        if since > clause.start:
            lead = _JOINS.split(lead)[-1]
        if until < clause.end:
            tail = _JOINS.split(tail)[0] if _JOINS.search(tail) else ""
        dimension = told.dimensions.of(leaf)
        if dimension is None:  # A bare number: nothing is known of it, so it is like no other.
            dimension, lead = PURE, "?"
        amount = _named(Amount(leaf, dimension.unit, dimension.per, lead, tail, clause.start))
        counted = "人" if tail.startswith("人") else amount.thing or (found[-1].thing if found else "")
        if amount.unit_name == "个" and _PEOPLE.search(counted):
            amount = replace(amount, unit=story.unit("人"))
        if amount.per and not amount.each and (not amount.lead or (found and _TAKES.match(amount.verb))):
            amount = replace(amount, each="每" + fold(amount.per[-1].written))  # 8人一桌, 做一件用2米
        found.append(_completed(amount, found))
    return found


def bare(words: str) -> str:
    """Without 又, 后来, 一共 and the like."""
    return _ADVERBS.sub("", _ASIDES.sub("", words))


def _index(leaf: Number) -> int:
    return leaf.quantity or 0


def _named(amount: Amount) -> Amount:
    lead, each = _ASIDES.sub("", amount.lead), ""
    if found := _EACH.search(lead):
        each, (before, lead) = found[0], (lead[: found.start()], lead[found.end() :])
    verbs = filter(None, (pattern.search(lead) for pattern in _VERBS))
    verb = next((each for each in verbs if not _ends_a_noun(each)), None)
    owner, thing = (lead[: verb.start()], lead[verb.end() :]) if verb else (lead, "")
    if verb and verb[0][0] in _ACTS:  # 小明拍皮球拍了
        owner = re.sub(f"(?<=..){verb[0][0]}.+", "", owner)
    if each:
        owner, thing = before, thing or (bare(owner) if verb is None or "个" in each else "")
    thing = _thing(amount.tail) or _thing(bare(re.sub("^一.(?=.)", "", thing)) if thing[-1:] != "的" else "")
    if (verb is None or verb[0] == "有") and (act := _ACT_AFTER.fullmatch(amount.tail)):  # 有10个小孩离开了
        return replace(amount, owner=bare(owner), verb=act[2], thing=act[1])
    return replace(amount, owner=bare(owner), each=each, verb=verb[0] if verb else "", thing=thing)


def _ends_a_noun(verb: re.Match[str]) -> bool:
    """The 装 of 西装."""
    word = cut(verb.string[: verb.end()])[-1]
    return len(verb[0]) == 1 < len(word) and verb[0] in _ACTS and part_of_speech(word) == "n"


def _thing(words: str) -> str:
    """Empty for words that go on to another act, as 买玩具 does in 拿出120元买玩具."""
    first, *others = cut(words) or [""]
    return "" if others and first in _ACTS and part_of_speech(first) == "v" else _NO_THING.sub("", words)


def _completed(amount: Amount, earlier: list[Amount]) -> Amount:
    """In 有男生15人，女生13人 the girls are a thing, and in 甲有书5本，乙3本 the second is an owner."""
    last = earlier[-1] if earlier else None
    if last is None or amount.verb or not last.verb or amount.each != last.each or "比" in amount.lead:
        return amount
    if re.search("[又再]|后来", amount.lead):
        return amount
    if not amount.lead and amount.thing:
        return replace(amount, owner=last.owner, verb=last.verb)
    if not amount.measures_as(last) or amount.thing or amount.per != last.per:
        return amount
    if last.thing and last.lead.endswith(last.thing) and amount.owner[-1:] != last.owner[-1:]:
        return replace(amount, owner=last.owner, verb=last.verb, thing=amount.owner)
    return replace(amount, verb=last.verb, thing=last.thing)
