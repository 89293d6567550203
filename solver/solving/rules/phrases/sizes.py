"""Choosing a unit for an everyday thing, from the sizes in `assets/facts.toml`."""

import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.language.units import meanings
from solver.solving.rules.phrases.claims import Said, in_script
from solver.solving.rules.phrases.facts import syllabus
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.phrases.values import Value

_CUES = {
    "长": "[全身体边总]?长度?|直径",
    "宽": "宽度?",
    "高": "身?高度?",
    "厚": "厚度?",
    "重": "[体总净]?重量?|质量|载重量?|载质量",
    "面积": "(?:占地|封面|表面)?的?面积|占地",
    "容积": "容积|容量|体积|(?:能|可以?)?[装盛]水?|有",
    "时速": "每小?时大?约?(?:能|可以?)?(?:行驶?|飞行?|走|跑|骑)",
    "时间": "(?:的时间|需要|要用?|用了?|用时|时间)?",
}
_UNITS = {
    "length": "毫米 厘米 分米 米 千米",
    "mass": "克 千克 吨",
    "area": "平方厘米 平方分米 平方米 公顷 平方千米",
    "volume": "毫升 升 立方米",
    "time": "秒 分钟 小时",
}
_SOLID = {"毫升": "立方厘米", "升": "立方分米"}
_TAIWANESE = {
    "厘米": "公分",
    "千米": "公里",
    "米": "公尺",
    "千克": "公斤",
    "克": "公克",
    "吨": "公吨",
    "升": "公升",
}
_ABOUT = "(大约|大概|约)?(是|有|达|接近)?(大约|约)?"
_WHO = "[小阿].|我|爸爸|妈妈|哥哥|姐姐|弟弟|妹妹|爷爷|奶奶|.?老师"
_PLAIN_START = regex(
    f"(?:(?:{_WHO})家?|学校|教室|我们)?的?(?:每天)?(?:[一1每这].)?(?:普通|新|成年|[数语国英][学文语]|新华|[一二三四五六]年级)?的?"
)


class _Size(NamedTuple):
    things: str
    cue: str
    low: Fraction
    high: Fraction
    dimension: str


@cache
def _sizes() -> list[_Size]:
    sizes = []
    for cue, lines in syllabus()["sizes"].items():
        for line in lines.strip().splitlines():
            things, low, high, name = line.split()
            unit = meanings(name)[0]
            low, high = Fraction(low) * unit.size, Fraction(high) * unit.size
            sizes.append(_Size(things.replace("@", _WHO), cue, low, high, unit.dimension))
    return sizes


@cache
def _any_thing() -> re.Pattern[str]:
    return re.compile("|".join(size.things for size in _sizes()))


def _look_up(words: str) -> tuple[_Size, tuple[Message, ...]]:
    """The longest name wins. Words before it that we don't know may change its size."""
    matches = []
    for name, pattern in _CUES.items() if _any_thing().search(words) else ():
        is_filled = name == "容积" and re.match("[一1][瓶杯桶壶罐盒]", words)
        if cue := re.search(f"(?:每.|的)?(?:大?约)?(?:{pattern}){'?' * bool(is_filled)}$", words):
            things = (
                (re.search(f"(?:{s.things})$", words[: cue.start()]), s) for s in _sizes() if s.cue == name
            )
            matches += [(thing.start(), size) for thing, size in things if thing]
    if re.search("[0-9]", re.sub("^1|[15]0+(?:米|公尺)|10[下次]", "", words)):
        raise ValueError("it depends on another amount")
    start, size = min(matches, key=lambda each: each[0])
    is_plain = _PLAIN_START.fullmatch(words[:start])
    return size, () if is_plain else (message("phrases.unit_by_likeness"),)


@phrase("fact", f"<:[^_]+?>{_ABOUT}<figure>_(左右)?")
def _unit(at: Context, words: str, value: Value) -> Said | None:
    words = at.lead + words if re.fullmatch("|".join(_CUES.values()), words) else words
    size, doubts = _look_up(words)
    names = [n for n in _UNITS[size.dimension].split() if not (at.is_traditional and n.endswith("分米"))]
    (name,) = (each for each in names if size.low <= value.number * meanings(each)[0].size <= size.high)
    name = _SOLID.get(name, name) if words.endswith("体积") else name
    if at.is_traditional:
        name = "平方" * name.startswith("平方") + _TAIWANESE.get(bare := name.removeprefix("平方"), bare)
    return Said(
        (Answer(kind="text", value=in_script(at, name)),),
        lead=re.sub(f"(?:{_CUES[size.cue]})$", "", words),
        doubts=doubts,
    )


@phrase("fact", f"<:1?[^_0-9]+?>{_ABOUT}<:[0-9][0-9.]*[^0-9_][^0-9_]?[^0-9_]?[^0-9_]?>")
def _is_likely(at: Context, words: str, amount: str) -> Said | None:
    size, doubts = _look_up(words)
    found = [each for each, _ in at.read("n", amount) if each.unit]
    fitting = [each.size for each in found if each.unit and each.unit.dimension == size.dimension]
    if doubts or not found or at.names:
        return None
    is_likely = bool(fitting) and size.low <= fitting[0] <= size.high
    is_absurd = not size.low / 2 <= fitting[0] <= size.high * 2 if fitting else size.cue != "时间"
    # Only one such clause is judged: with a second, it is a story.
    return Said(is_true=is_likely, names={"size": found[0]}) if is_likely or is_absurd else None


_STUFF = "的(铁块?|棉花|石头|木头|羽毛|沙子|水|盐)"


@phrase("fact", f"<n>{_STUFF}比<n>{_STUFF}<:[轻重]>(一些|得多)?")
def _heavier(at: Context, first: Value, second: Value, word: str) -> Said | None:
    is_mass = first.unit and first.unit.dimension == "mass"
    return Said(is_true=first.compared(second) == (1 if word == "重" else -1)) if is_mass else None
