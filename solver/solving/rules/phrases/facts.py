"""The syllabus's fixed facts, from `assets/facts.toml`. Only a whole sentence matches."""

import re
import tomllib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import permutations
from typing import Any

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.paths import ASSETS
from solver.core.patterns import regex
from solver.language.lexicon import NUMERALS
from solver.solving.rules.phrases.claims import ENDLESS, Said, asks, in_script
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.templates import needed_characters
from solver.solving.rules.phrases.values import Words

_SLOT = regex(r"\{([^{}]*)\}")
_NUMBER = f"[0-9./]+|[{NUMERALS}]+(?:分之[{NUMERALS}]+)?|一半"
_IDLE = regex("(?<!不)(?:一定|都|总(?=[是比]))|所有|任何|任意|就|的|(?:^|(?<=[在把]))(?:一个|每个)")
_SYNONYMS = {
    "叫做|叫作|称为|称作|称做|叫|等于|(?<![因互化])为(?!了)|=": "是",
    "与|跟": "和",
    "°": "度",
    "可以|能够": "能",
}
_SYNONYMS |= {
    "相同|一样长|一样大|一样": "相等",
    "[里内](?![角项])面?": "中",
    "统计图": "图",
    "长条": "条形",
}
_REWORDINGS = [(regex(f"(?<!或)(?:{pattern})"), word) for pattern, word in _SYNONYMS.items()]


@cache
def syllabus() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "facts.toml").read_text(encoding="utf-8"))


def _plain(text: str) -> str:
    """`大于或等于` keeps its 等于."""
    for pattern, word in _REWORDINGS:
        text = pattern.sub(word, text)
    return _IDLE.sub("", text)


@dataclass(frozen=True)
class _Fact:
    template: str
    is_true: bool
    is_disputed: bool = False

    @cached_property
    def needs(self) -> frozenset[str]:
        return needed_characters(_SLOT.sub(".", self.template))

    @cached_property
    def slots(self) -> list[Words]:
        found = []
        for slot in _SLOT.findall(self.template):
            right, _, wrong = slot.partition("~")
            found.append(ENDLESS if right == "无数" else Words(right.split("|")[0], right, wrong))
        return found

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        wrong = [each.wrong or (_NUMBER if each.right[0].isdigit() else "_") for each in self.slots]
        fillers = (f"(?P<slot{at}>_/_|_|{each.also}|{wrong[at]})" for at, each in enumerate(self.slots))
        return regex(_SLOT.sub(lambda _: next(fillers), self.template))

    def said(self, at: Context, text: str) -> Said | None:
        if not (found := self.pattern.fullmatch(text)):
            return None
        answers, is_true = [], self.is_true
        for place, slot in enumerate(self.slots):
            words, is_number = found[f"slot{place}"] or slot.right, slot.right[0].isdigit()
            if "_" in words:
                number = Answer(value=Fraction(slot.right), written=slot.right) if is_number else None
                answers.append(number or Answer(kind="text", value=in_script(at, slot.right)))
            elif is_number and (theirs := at.sole("figure", words.replace("一半", "1/2"))):
                is_true &= theirs.number == Fraction(slot.right)
            else:
                is_true &= bool(re.fullmatch(slot.also, words))
        doubts = (message("phrases.disputed"),) * (
            self.is_disputed and is_true and not answers and not at.options
        )
        return Said(tuple(answers), is_true, doubts=doubts)


@cache
def _facts() -> list[_Fact]:
    lists = syllabus()["facts"]
    return [
        _Fact(line, name != "false", name == "disputed")
        for name, lines in lists.items()
        for line in lines.split()
    ]


@cache
def _by_rarest_need() -> dict[str, list[int]]:
    """Each fact's place, under the one of its characters that the fewest others need."""
    counts, index = Counter(each for fact in _facts() for each in fact.needs), defaultdict(list)
    for place, fact in enumerate(_facts()):
        index[min(fact.needs, key=counts.__getitem__, default="")].append(place)
    return dict(index)


def fact_patterns() -> list[re.Pattern[str]]:
    return [fact.pattern for fact in _facts()]


@phrase("fact", "<:.+>")
def _fact(at: Context, words: str) -> Said | None:
    """不一定 denies that it always holds. A clause may leave out the subject of the one before."""
    text = _plain(words)
    if said := _look_up(at, text):
        return replace(said, lead=re.split("[有是]", text)[0] if re.search("[有是]", text) else "")
    if at.lead and (said := _look_up(at, at.lead + text) or _look_up(at, f"{at.lead}有{text}")):
        return replace(said, lead=at.lead)
    if "不一定" in words and (said := _look_up(at, _plain(words.replace("不一定", "", 1)))):
        return None if said.answers else Said(is_true=not said.is_true, doubts=said.doubts)
    return None


def _look_up(at: Context, text: str) -> Said | None:
    characters, facts, index = set(text), _facts(), _by_rarest_need()
    places = sorted(place for key in index.keys() & {"", *characters} for place in index[key])
    possible = (facts[place] for place in places if facts[place].needs <= characters)
    return next(filter(None, (fact.said(at, text) for fact in possible)), None)


def _proportion(fixed: str, first: str, second: str) -> Words | None:
    for line in syllabus()["proportions"]["products"].split():
        for order in permutations((fixed, first, second)):
            if all(map(re.fullmatch, re.split("[=×]", line), order)):
                return Words("反" if order[0] == fixed else "正", wrong="[正反]")
    return None


def _bare(quantity: str) -> str:
    return re.sub("的|它|所|^一[个本批堆条段辆]", "", quantity)


_PAIR = "<:[^和与_]+?>[和与]<:[^和与_]+?>"


@asks(f"当?<:[^_]+?>一定时?{_PAIR}成<a>比例?(关系)?", category="fact")
def _varies(at: Context, *quantities: str) -> Words | None:
    return _proportion(*map(_bare, quantities))


@phrase("fact", f"当?<:[^_]+?>一定时?{_PAIR}<:_|不成比例|[正反]比例>")
def _varies_or_not(at: Context, fixed: str, first: str, second: str, words: str) -> Said | None:
    if not (way := _varies(at, fixed, first, second)):
        return None
    if words == "_":
        return Said((Answer(kind="text", value=f"成{way.right}比例"),))
    return Said(is_true=words[0] == way.right)
