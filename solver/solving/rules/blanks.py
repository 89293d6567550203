"""Blanks that the grammar of number phrases can fill."""

import re
from itertools import pairwise

from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.script import has_chinese
from solver.language.units import convertible_pair
from solver.solving.rules.phrases.discourse import Outcome, spelt, understand
from solver.solving.rules.phrases.grammar import Context
from solver.solving.rules.rule import Finding, Query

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
    # A sum is not read as its result.
    if re.search("[0-9][-+×÷][0-9.]+(?:=[0-9._]+)?,?读作", query.before + text):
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
