"""What a heading asks of a bare sum or number, and its answer doesn't give."""

import re

from solver.core.messages import Message, message
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.language.script import fold
from solver.solving.rules.rule import Finding, Query

_ROUNDS_FIRST = regex("先[^。]*(?:概数|近似|四舍五入|无条件)[^。]*再(?!验|保留)[^,。()]*")
_OTHER_TASK = regex(
    "不用?计算|几位|最高位|哪一步|[添加]上?小?括号|只写出?(?:余数|商)|化简比|得数的(?:一半|[0-9两]倍)"
)
# Each form, and what an answer in that form shows.
_FORMS = {
    "[用成为]百分数": "%",
    "[万亿][作为做]单位": "[万亿萬億]",
    "[用成为]循环小数": "^[^/]*$",
    "[用成为]带分数": "又|^[^/]*$",
}
_ROUNDING = regex("(?:除不尽的?时?,?)?(?:保留|精确到|准确[到至]|取至)[^,。()]*")


def unmet(query: Query, finding: Finding, *, is_sum: bool = True) -> tuple[Message, ...]:
    heading = query.item.section or ""
    folded, printed = fold(heading), finding.printed
    if not heading or len(finding.answers) > 2 or not finding.answers:
        return ()
    number = finding.answers[0].number
    missed = [_OTHER_TASK.search(folded)] * is_sum
    missed += [_ROUNDS_FIRST.search(folded)] * bool(re.search("[-+×÷]", query.text))
    for form, sign in _FORMS.items():
        is_proper = "带" in form and number is not None and number < 1
        if is_sum and not is_proper and not re.search(sign, printed):
            missed.append(re.search(form, folded))
    if rounding := _ROUNDING.search(folded):
        is_rounded = "≈" in "".join((*finding.working.steps, *finding.working.combined))
        exact = finding.program.outputs[0].value if finding.program else number
        ends = exact is not None and decimal_places(exact) is not None
        if rounding[0].startswith("除不尽"):
            missed += [rounding] * (is_rounded == ends)
        elif is_sum and not is_rounded and not _ROUNDING.search(query.text):
            missed.append(rounding)
    words = (heading[each.start() : each.end()] for each in missed if each)
    return tuple(message("rules.unfollowed", method=each) for each in words)[:1]
