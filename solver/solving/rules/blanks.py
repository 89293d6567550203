"""Blanks that the grammar of number phrases can fill."""

import re
from dataclasses import replace
from itertools import pairwise

from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.script import fold, has_chinese
from solver.language.units import convertible_pair
from solver.solving.rules.headings import unmet
from solver.solving.rules.phrases.discourse import Outcome, spelt, understand
from solver.solving.rules.phrases.grammar import Context
from solver.solving.rules.rule import Finding, Query

_LEADING = regex("[^0-9_]{2,40}?[。:]")
_BARE = regex("([^=≈_]+?)(?:[=≈]_?|(?:[读写]作:?)?_?)(?P<scale>[万亿]?)")
_TASKS = {
    "分解质因数": "{}分解质因数是_",
    "化简.*比|最简.*比": "化简比{}是_",
    "比值": "{}的比值是_",
    "约分|最简分数": "{}约分是_",
    "最大公[因约]数.*最小公倍数": "{}的最大公因数是_,最小公倍数是_",
    "最大公[因约]数": "{}的最大公因数是_",
    "最小公倍数": "{}的最小公倍数是_",
    "倒数": "{}的倒数是_",
    "读出|读一读": "{}读作_",
    "^$|写一写": "{}写作_",  # nothing is left of 写出下面各数
    "[化写]成(小数|百分数|分数|假分数|带分数)": "{}化成{}是_",
    "((?:用|省略|保留|精确|改写|四舍|无条件|取概数).*)": "{}{}是_",
}
_FILLER = regex("[把将]?下[面列]的?各?[个组]?小?数的?|写出|求出?|它们的|各数|[,。:]")
_COMMAND = regex(
    "(?:求出?|写出|找出|列出)(.+)|(.+(?:[化写][成为].+|分解质因数|化简|约分|[概似]数|小数|位|尾数))"
)


def context_of(query: Query) -> Context:
    return Context(is_traditional=query.is_traditional)


def as_finding(outcome: Outcome | None) -> Finding | None:
    if outcome is None or not outcome.answers or outcome.is_true is False:
        return None
    written = outcome.answers[0].printed
    for before, answer in pairwise(outcome.answers):
        pair = convertible_pair(before.unit, answer.unit) if before.unit and answer.unit else None
        written += "；" * (not pair or pair[0].size <= pair[1].size) + answer.printed
    return Finding(outcome.answers, Working(steps=outcome.steps), outcome.doubts, written)


def solve(query: Query) -> Finding | None:
    text = spelt(query.text)
    text = re.sub("^(?:写出|列出)(.+?)[:。]_$", r"\1是_", text)
    if "_" not in text:
        if text.endswith(("=", "≈", "读作", "写作", "读作:", "写作:")):
            text = text.removesuffix(":") + "_"
        elif command := _COMMAND.fullmatch(text):
            text = f"{command[1] or command[2]}是_"
        else:
            return None
    # A later clause may lean on what the grammar couldn't read before it.
    if query.before and re.match("最|其中|质数|合数|[奇偶]数", text):
        return None
    # Arithmetic alone has rules of its own, which show its working.
    if not has_chinese(text) and not re.search("[a-z]", text):
        return None
    finding = as_finding(understand(re.sub("(?<=[读写]作):", "", text), context_of(query)))
    # 12的因数有多少 asks for a number, and not for the factors.
    wants_numbers = "_" not in query.text and re.search("多少|(?<![期周拜哪])几(?!位)", query.text)
    words = [each.plain for each in finding.answers if each.kind == "text"] if finding else []
    return (
        None if wants_numbers and any(not re.fullmatch("[无無].|[上下]", each) for each in words) else finding
    )


def as_instructed(query: Query) -> Finding | None:
    """Bare numbers, ratios or pairs, after words that say what to do with them."""
    heading, text = "".join(query.item.instructions[-1:]), query.text
    # The splitter repeats a heading's 保留一位小数 in brackets.
    text = text.removesuffix(f"({fold(heading)})")
    if own := _LEADING.match(text):
        heading, text = own[0], text[own.end() :]
    if not query.is_whole or not heading:
        return None
    instruction = _FILLER.sub("", spelt(fold(heading)))
    asked = [(found, task) for words, task in _TASKS.items() if (found := re.search(words, instruction))]
    if not asked or re.search("化简.*比值|比值.*化简", instruction):
        return None
    (found, task), findings = asked[0], []
    for drill in re.split("(?<=[≈=_万亿])(?=[0-9])(?<![0-9][万亿])", spelt(text)):
        bare = _BARE.fullmatch(drill)
        if not bare or not re.fullmatch("[-0-9./:%又和与、,() ]+|[^0-9]+|.+:.+", bare[1]):
            return None
        if "写作" in task and re.search("[0-9]", bare[1]):
            return None
        claim = task.format(bare[1].strip("()").replace(",", "、"), *found.groups()) + bare["scale"]
        if not (finding := as_finding(understand(claim, context_of(query)))):
            return None
        findings.append(replace(finding, doubts=finding.doubts + unmet(query, finding, is_sum=False)))
    return Finding.joined(findings)
