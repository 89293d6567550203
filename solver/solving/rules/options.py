"""Multiple choice, by putting each option to the test."""

import re
from collections.abc import Sequence
from dataclasses import replace

from solver.core.messages import Message, message
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.answers import read_option
from solver.language.folding import HAN
from solver.solving.rules.blanks import context_of
from solver.solving.rules.phrases.discourse import Outcome, spelt
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.truth import judge

_BELOW = "(?:下面|下列|以下)"
_THINGS = "(?:数|算式|式子|式|小数|分数|比|年份|线段|小棒|选项|答案|时间|图形"
_THINGS += "|(?:生活中的|运动)?现象|物体的运动|运动)"
_LEAD_IN = regex(
    rf"[在读]?{_BELOW}(?:长度)?的?[各几三四4]?[个组道]?的?(?:{_THINGS}(?:[中里时]的?,?|,|的?(?=计算|结果|得数|[与和])))?"
    "|^有?[三四34]个数四舍五入后都?得到了?[0-9.]+[万亿]?,其中|^算式的"
)
_VERDICT = "(?:(?P<wrong>不正确|错误|不对|不成立|有误)|正确|对|成立)"
_SAYINGS = "(?:说法|叙述|描述|句子|各句话?|算式|等式|式子|计算|运算|结论|各式|比例)"
_WHICH_HOLDS = [
    regex(
        rf"(?:(?P<premise>.+?)[,。.])??(?:那么|则)?在?{_BELOW}?(?:[有关]+[于关][^,]+?)?的?(?:[三四]种)?{_SAYINGS}?中?,?{ending}"
    )
    for ending in (f"{_VERDICT}的(?:一项|一个)?是_", f"_(?:{_SAYINGS})?是?{_VERDICT}的?")
] + [
    regex(f"(?:(?P<premise>.+?),)?(?:那么|则)?{_BELOW}?(?:选出)?{_VERDICT}的{_SAYINGS}[:是]?_?"),
    regex(f"(?P<premise>){_BELOW}?_{_SAYINGS}是?{_VERDICT}的?"),
]
_IS_ONE = regex("(?P<no>不)?(?:是|属于)(?P<kind>.+?)(?:的是|的有)?_")
_WHICH_VARY = regex(
    rf"在?{_BELOW}[^_不]{{0,12}}?(?:(?P<how>不成比例|成[正反]比例)(?:关系)?的(?:量)?是_|_[^_不]{{0,6}}(?P<late>不成比例|成[正反]比例)(?:关系)?)"
)
_ALL = regex("以上(?:皆是|都对|都正确|都是|均正确)|都可以")
_NONE = regex("以上.*(?:皆非|都不|均不)")
_NOTES = regex(r"\(单位:[^()]*\)|^(?:估一估|不计算|不用计算),|^(?:选择|精挑细选)[^(]{0,4}(?:\([^()]*\))+")


def stem_of(query: Query) -> str:
    """With one kind of blank, and without the brackets that are only for the option's letter."""
    text = query.text
    if "_" not in spelt(text):
        # Copying often leaves only spaces where the blank was.
        gapped, gaps = re.subn(rf"(?<={HAN})\s+(?={HAN})", "_", query.item.body)
        text = query.about(gapped).text if gaps == 1 else text + "_"
    text = re.sub("(?<=是)[.:。]_", "_", _NOTES.sub("", text)).strip(",.。")
    text = re.sub("(?<=[是为])$", "_", text)
    for brackets in ("[?。.:]_$", "^_"):
        if "_" in spelt(bare := re.sub(brackets, "", text)):
            text = bare
    text = re.sub("(?<=[是为])$", "_", text.rstrip("?"))
    return re.sub("哪一?[道个]算式的?(?=[结得积商和差])", "_的", text)


def solve(query: Query) -> Finding | None:
    if not query.is_whole or not query.item.choices:
        return None
    stem, texts = stem_of(query), [query.about(option.text).text for option in query.item.choices]
    at = context_of(query)
    if asked := next(filter(None, (each.fullmatch(spelt(stem)) for each in _WHICH_HOLDS)), None):
        premise = f"{asked['premise']}," if asked["premise"] else ""
        outcomes = [judge(premise + text, at) for text in texts]
        if finding := choose(query, outcomes, wanted=not asked["wrong"]):
            return finding
    if asked := _WHICH_VARY.fullmatch(stem):
        return choose(query, [judge(text + (asked["how"] or asked["late"]), at) for text in texts])
    stem, among = _LEAD_IN.subn("", re.sub(f"^{_BELOW}(?=[三四34]个数四舍)", "", spelt(stem)))
    values = [value for text in texts if (value := at.sole("n", spelt(text)))]
    if len(values) < sum(bool(re.search("[0-9]", text)) for text in texts):
        values = []

    # Circles are compared by their radii.
    if size := re.fullmatch("_圆最([大小])|最([大小])的圆是_", stem):
        radii = [at.sole("radius", text) for text in texts]
        best = (max if "大" in size.groups() else min)(each.size for each in radii) if all(radii) else None
        return choose(query, [Outcome(is_true=each.size == best) for each in radii]) if best else None
    at = replace(at, options=tuple(values), given=tuple(values) * bool(among))

    def tried(claim: str) -> list[Outcome | None]:
        filled = (_filled(claim, text) for text in texts)
        return [judge(each, at) if each else None for each in filled]

    outcomes = tried(stem)
    if not any(outcomes) and (turned := _IS_ONE.fullmatch(stem)):
        return choose(query, tried(f"_是{turned['kind']}"), wanted=not turned["no"])
    # Of 四位数, 五位数 and 四位数或五位数, the last is meant.
    if "可能" in stem and sum(bool(each and each.is_true) for each in outcomes) > 1:
        return choose(query, tried(stem.replace("可能", "一定"))) or choose(query, outcomes)
    return choose(query, outcomes)


def _filled(stem: str, option: str) -> str | None:
    """An option may repeat the unit that follows its blank."""
    first, *rests = stem.split("_")
    parts = [option] if len(rests) == 1 else re.split("[、,; ]", option)
    if len(parts) != len(rests):
        return None
    for part, rest in zip(parts, rests, strict=True):
        shared = next((size for size in range(4, 0, -1) if rest[:size] and part.endswith(rest[:size])), 0)
        first += part + (rest[shared:] if not rest[:1].isdigit() else rest)
    return first


def choose(query: Query, outcomes: Sequence[Outcome | None], *, wanted: bool = True) -> Finding | None:
    """One option known to fit is enough. The last one left, when the others fail, needs checking."""
    texts = [query.about(option.text).text for option in query.item.choices]
    verdicts = {place: each.is_true == wanted for place, each in enumerate(outcomes) if each}
    plain = [place for place, text in enumerate(texts) if not _ALL.fullmatch(text) and not _NONE.match(text)]
    places = [place for place, fits in verdicts.items() if fits]
    unknown = [place for place in range(len(texts)) if place not in verdicts]
    doubts: list[Message] = []
    if every := [place for place, text in enumerate(texts) if _ALL.fullmatch(text)]:
        if len(places) > 1:
            places = every
        elif all(verdicts.values()):
            return None
    if not places and len(unknown) == 1 and len(verdicts) > 1:
        places = unknown
        doubts += [message("phrases.by_elimination")] * (unknown[0] in plain or unknown == every)
    if not places:
        return None
    chosen = outcomes[places[0]] or Outcome()
    steps = tuple(dict.fromkeys(step for each in outcomes if each for step in each.steps if "＝" in step))
    return Finding(
        tuple(read_option(query.item, place) for place in places),
        Working(steps=tuple(dict.fromkeys(steps + chosen.steps))),
        (*doubts, *chosen.doubts),
        "、".join(query.item.choices[place].text for place in places),
    )
