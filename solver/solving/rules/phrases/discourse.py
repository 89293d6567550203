"""A whole item through the grammar, clause by clause. Every word must be accounted for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from solver.core.answers import Answer
from solver.core.messages import Message
from solver.core.patterns import regex
from solver.language.lexicon import HOW_MANY, NUMERALS
from solver.solving.rules.phrases import (  # noqa: F401  (each adds its templates)
    cards,
    clocks,
    composition,
    dates,
    directions,
    equalities,
    facts,
    figures,
    forms,
    formulas,
    generalities,
    negatives,
    places,
    qualities,
    rounding,
    searches,
    shares,
    sizes,
    statements,
    wholes,
    zeros,
)
from solver.solving.rules.phrases.claims import Said
from solver.solving.rules.phrases.grammar import Context, Prospects, TooInvolvedError, is_familiar
from solver.solving.rules.phrases.values import Value

_SPELLINGS = {
    r"[“”「」『』\"'‘’]|(?<=[0-9])┊|^(?:想一想|填一填|填填看|算算看|请问|请|试|完成[^:_]*:)[:,]?": "",
    r"(?<![0-9.,、])[0-9]{1,3}(?: [0-9]{3})+(?![0-9/])": lambda found: found[0].replace(" ", ""),
    r"(?<=[0-9%]),(?=[0-9][0-9./%]*(?:[,、和与及中这里。;]|的[最公倍平]|[组排]成|[三四五六]个|$))": "、",
    "(?<![大节])约数(?!是_?[0-9.]+$)|因子": "因数",
    r"h\.?c\.?f\.?": "最大公因数",
    r"l\.?c\.?m\.?": "最小公倍数",
    "[做作]质因数分解": "分解质因数",
    "素数": "质数",
    "单数": "奇数",
    "双数": "偶数",
    "乘以|乘上": "乘",
    "≥": "大于或等于",
    "≤": "小于或等于",
    ">": "大于",
    "<": "小于",
    "≠": "不等于",
    "几分之几": "_/_",
    f"百分之{HOW_MANY}": "_%",
    "哪一?(?=位)|哪一?[个组道](?:[分小]?数|算式|时间|长度|重量)?": "_",
    "哪些(?:数)?|何者|(?<!数量的)(?<!数量)多少|(?<![茶案])几(?![乎何])|什么(?:数$)?": "_",
}
_RESPELLINGS = [(regex(pattern), spelling) for pattern, spelling in _SPELLINGS.items()]
_ANSWER_LINE = regex(r"[?。.](?:答案?:)?[^?。_]{0,3}(?:_[^?。_,]{0,3})+$")
_ASKS = regex(f"{HOW_MANY}|哪|什么|何者")
_BREAK = regex(r"[,;。?!]+|(?<=_)\.|\.(?![0-9.])(?<![0-9.]\.)")
_JOINER = regex("^(?:如果|那么|已知|因为|所以|其中(?!的?[0-9])|则|若|而且|并且|而|但是?|也就是说)")
_BETWEEN_FIGURES = regex("(?<=[0-9]),(?=[0-9])")
_STORY_NUMBER = regex(r"(?<![0-9.])[0-9]{5,}(?![0-9.年])|[0-9]+\.[0-9]+")
_OTHER_AMOUNT = regex(f"[0-9_]|[{NUMERALS}](?:倍|半|成|折|分之)|[比增减万亿]")
_ABOUT_THE_FIGURE = regex("读作|改写|省略|四舍五入|保留|精确|概数|[作为]单位")
_MOST_JOINED = 8
_LONGEST_CLAUSE = 90


class Outcome(NamedTuple):
    answers: tuple[Answer, ...] = ()
    is_true: bool | None = None
    steps: tuple[str, ...] = ()
    doubts: tuple[Message, ...] = ()


def spelt(text: str) -> str:
    """One spelling for each term, and `_` for each question word."""
    if (line := _ANSWER_LINE.search(text)) and _ASKS.search(text[: line.start()]):
        text = text[: line.start()]
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)  # type: ignore[call-overload]
    return text


def understand(text: str, at: Context) -> Outcome | None:
    """`text` is as `spelt` gives it."""
    clauses = [each for each in _BREAK.split(text) if each]
    if not clauses or len(clauses) > 16:
        return None
    try:
        outcome = None if _is_story(clauses, at) else next(_outcomes(clauses, at), None)
        return outcome or _after_story(clauses, at)
    except TooInvolvedError:
        return None


def _joined(clauses: list[str]) -> str:
    return _JOINER.sub("", _run_together(clauses))


def _run_together(clauses: list[str]) -> str:
    return _BETWEEN_FIGURES.sub("、", ",".join(clauses)).replace(",", "")


def _is_story(clauses: list[str], at: Context) -> bool:
    """A quick test: some clause has strange words, and no fact starts at or before it."""
    strange = next((place for place, each in enumerate(clauses) if not is_familiar(_joined([each]))), None)
    if strange is None:
        return False
    runs = (
        _joined(clauses[start:end])
        for start in range(strange + 1)
        for end in range(start + 1, len(clauses) + 1)
    )
    within = Prospects(_run_together(clauses))
    return not any(len(run) <= _LONGEST_CLAUSE and at.read("fact", run, within) for run in runs)


def _outcomes(clauses: list[str], at: Context) -> Iterator[Outcome]:
    """A comma may fall inside a clause, so neighbours are tried together too, the most first."""
    if not clauses:
        yield Outcome()
        return
    if clauses[0].startswith("其中") and at.found:
        at = replace(at, given=at.found)
    for count in range(min(len(clauses), _MOST_JOINED), 0, -1):
        if len(text := _joined(clauses[:count])) > _LONGEST_CLAUSE:
            continue
        readings = at.read("fact", text) or (at.read("clause", text) if is_familiar(text) else [])
        if len(readings) > 1 and any(each.meaning == Said() for each in readings):
            # 一个数是3的倍数 sets the scene where more follows, and is a claim where nothing does.
            readings = [each for each in readings if (each.meaning == Said()) == (count < len(clauses))]
        if len(readings) != 1:
            continue
        said: Said = readings[0].meaning
        is_named = isinstance(said.subject, Value) and [a.number for a in said.answers] == [
            said.subject.number
        ]
        named = [said.subject] if is_named and isinstance(said.subject, Value) else []
        after = replace(
            at,
            subject=said.subject or at.subject,
            given=said.given or at.given,
            found=said.listed or (*at.found, *named),
            lead=said.lead,
            names={**at.names, **said.names},
        )
        for rest in _outcomes(clauses[count:], after):
            verdicts = [each for each in (said.is_true, rest.is_true) if each is not None]
            steps = tuple(dict.fromkeys(readings[0].steps + rest.steps))
            is_true = all(verdicts) if verdicts else None
            yield Outcome(said.answers + rest.answers, is_true, steps, said.doubts + rest.doubts)


def _after_story(clauses: list[str], at: Context) -> Outcome | None:
    """A story that only brings in one long number, to be read, rewritten or rounded."""
    first = next((place for place, each in enumerate(clauses) if _ABOUT_THE_FIGURE.search(each)), 0)
    story = re.sub("[0-9]{4}年(?:[0-9]+月)?(?:[0-9]+日)?", "", ",".join(clauses[:first]))
    long = _STORY_NUMBER.findall(story)
    if len(long) != 1 or _OTHER_AMOUNT.search(story.replace(long[0], "")):
        return None
    subject: Value | None = at.sole("figure", long[0])
    unit = re.match(r"[^,]{0,4}", story.partition(long[0])[2])
    bare = [each.removesuffix(unit[0] if unit else "") for each in clauses[first:]]
    rest = [re.sub("横线上的数", "这个数", each) for each in bare]
    return next(_outcomes(rest, replace(at, subject=subject)), None)
