"""Bare numbers, ratios or pairs, after words that say what to do with them."""

import re
from dataclasses import replace
from fractions import Fraction
from math import lcm

from solver.core.answers import Answer
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.script import fold
from solver.papers.sheets.instructions import clauses_of
from solver.solving.rules.blanks import as_finding, context_of
from solver.solving.rules.headings import unfollowed_orders, unmet_rounding
from solver.solving.rules.phrases.discourse import spelt, understand
from solver.solving.rules.rule import Finding, Query

_LEADING = regex(r"[^0-9_]{2,60}(?:[。:]|(?<=[。:)])(?=[0-9]))|[^0-9_]{2,60}\)(?=[0-9])")
_BARE = regex("([^=≈_]+?)(?:[=≈]_?|(?:[读写]作:?)?_?)(?P<scale>[万亿]?)")
_COMMON = "最大公[因约]数"
_TASKS = {
    "分解质因数": "{}分解质因数是_",
    "化简.*比值|最简.*比.*比值|比值.*化简": "{}化成最简整数比是_,比值是_",
    "化简.*比|(?:[化写]成)?最简.*比": "化简比{}是_",
    "比值": "{}的比值是_",
    "约分|(?:[化约][成为至])?最简分数": "{}约分是_",
    f"{_COMMON}.*最小公倍数": "{}的最大公因数是_,最小公倍数是_",
    _COMMON: "{}的最大公因数是_",
    "最小公倍数": "{}的最小公倍数是_",
    "倒数": "{}的倒数是_",
    "读出|读一读": "{}读作_",
    "^$|写一写": "{}写作_",  # nothing is left of 写出下面各数
    "((?:用|省略|保留|精确|改写|四舍|无条件|取概数).*)": "{}{}是_",
}
_FILLER = regex("[把将]?下[面列]的?各?[个组]?小?数的?|写出|求出?|它们的|各数|[,。:]")
# How a number in each form is written.
_FORMS = {"百分数": ".+%", "小数": r"\d+\.\d+", "带分数": ".+[又 ].+", "假分数": r"\d+/\d+", "分数": ".+/.+"}
_FORM = "|".join(_FORMS)
_CONVERSION = regex(f"(?:({_FORM})的?[要就]?)?改?[化写][成为作](?:整数或)?({_FORM})(?:或整数)?")
_WHERE_ENDLESS = regex(r"\(?(?:除不尽|不能化成有限小数)的?时?,?(保留.位小数)\)?")
_FRACTION = regex("([0-9]+)/([1-9][0-9]*)")
_COMPARES = regex("比较.{0,4}大小|比大小|比较")


def solve(query: Query) -> Finding | None:
    heading, text = "".join(query.item.instructions[-1:]), query.text
    # The splitter repeats a heading's 保留一位小数 in brackets.
    text = text.removesuffix(f"({fold(heading)})")
    if own := _LEADING.match(text):
        heading, text = query.quote(own.span()), text[own.end() :]
    if not query.is_whole or not heading:
        return None
    findings = []
    for drill in re.split("(?<=[≈=_万亿])(?=[0-9])(?<![0-9][万亿])", spelt(text)):
        bare = _BARE.fullmatch(drill)
        if not bare or not re.fullmatch("[-0-9./:%又和与、,() ]+|[^0-9]+|.+:.+", bare[1]):
            return None
        given = bare[1].strip("()").replace(",", "、")
        finding, obeyed = _done(query, fold(heading), given, bare["scale"])
        if finding is None:
            return None
        doubts = unfollowed_orders(clauses_of(heading), obeyed) if obeyed else ()
        doubts += () if _WHERE_ENDLESS.search(fold(heading)) else unmet_rounding(query, finding, is_sum=False)
        findings.append(replace(finding, doubts=finding.doubts + doubts))
    return Finding.joined(findings)


def _done(query: Query, heading: str, given: str, scale: str) -> tuple[Finding | None, str]:
    """With a pattern for the heading's words that it obeys, unless the grammar has read them all."""
    if "通分" in heading:
        return _over_one_denominator(given, is_compared=bool(_COMPARES.search(heading))), (
            f"通分|{_COMPARES.pattern}"
        )
    instruction = _FILLER.sub("", spelt(heading))
    tasks = (
        (found, words, task) for words, task in _TASKS.items() if (found := re.search(words, instruction))
    )
    if claim := _conversion(heading, given):
        obeyed = f"{_CONVERSION.pattern}|约分|除不尽|不能化成有限小数"
    elif asked := next(tasks, None):
        found, words, task = asked
        if "写作" in task and re.search("[0-9]", given):
            return None, ""
        claim = task.format(given, *found.groups())
        obeyed = "" if found.groups() else f"{words.replace('.*', '|')}|{_CONVERSION.pattern}|读作|写作"
    else:
        return None, ""
    return as_finding(understand(claim + scale, context_of(query))), obeyed


def _conversion(heading: str, given: str) -> str | None:
    """Of 假分数化成带分数，带分数化成假分数, the one that speaks of this number."""
    fraction = _FRACTION.fullmatch(given)
    number = Fraction(given) if fraction else None
    for source, form in _CONVERSION.findall(heading):
        is_proper = number is not None and number < 1
        if (source and not re.fullmatch(_FORMS[source], given)) or (is_proper and form == "带分数"):
            continue
        if number is not None and decimal_places(number) is None and (rule := _WHERE_ENDLESS.search(heading)):
            return f"{given}{rule[1]}是_" if form == "小数" else f"{given}化成{form}{rule[1]}是_"
        if number is not None and form == "带分数":
            form = "整数" if number.denominator == 1 else form
            given = str(number) if re.search("约分|最简", heading) else given
        return f"{given}化成{form}是_"
    return None


def _over_one_denominator(given: str, *, is_compared: bool) -> Finding | None:
    written = re.split("[和与、]", given)
    parts = [(int(each[1]), int(each[2])) for text in written if (each := _FRACTION.fullmatch(text))]
    if len(parts) != len(written) or len(parts) < 2 or (is_compared and len(parts) > 2):
        return None
    common = lcm(*(below for _, below in parts))
    answers = [
        Answer(value=Fraction(above, below), written=f"{above * common // below}/{common}")
        for above, below in parts
    ]
    steps = [f"{text}＝{answer.printed}" for text, answer in zip(written, answers, strict=True)]
    if is_compared:
        first, second = (Fraction(*each) for each in parts)
        steps.append(
            f"{written[0]}{'＞' if first > second else '＜' if first < second else '＝'}{written[1]}"
        )
    return Finding(tuple(answers), Working(steps=tuple(steps)), written="，".join(steps))
