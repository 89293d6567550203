"""What headings ask of an item, and its answer doesn't give. An order is unmet until it is seen to be met."""

import re
from collections.abc import Iterable, Iterator

from solver.core.messages import Message, message
from solver.core.numbers import decimal_places
from solver.core.patterns import regex
from solver.core.solution import Solution
from solver.language.folding import fold
from solver.language.terms import write_term
from solver.papers.sheets.instructions import asks_more, clauses_of
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.story_methods import with_diagram_checked

ROUNDS_FIRST = regex("先[^。]*(?:概数|近似|四舍五入|无条件)[^。]*再(?!验|保留)[^,。()]*")
_ROUNDING = regex("(?:除不尽的?时?,?)?(?:保留|精确到|准确[到至]|取至)[^,。()]*")
_AS = "(?:[化改]?[写化][成为作]|[用以]|填[上入写]?(?:(?:合适|适当)的)?)"
# Orders about the answer's form, and what an answer in that form looks like.
_FORMS = {
    f"{_AS}百分数(?:表示)?": "%",
    f"{_AS}(?:循环)?小数(?:表示|作答)?": "^[^/]*$",
    f"{_AS}(?:最简)?分数(?:表示|作答)?": "^[^.%]*$",
    f"{_AS}[分小整]数或[分小整]数(?:表示)?": "",
    "除到.{0,3}(?:除尽|整除)(?:为止)?": "^[^.…≈/]*$|^[0-9]+[.][0-9]+$",
    f"{_AS}假分数(?:表示)?": "^[^.%又]*$",
    f"{_AS}(?:整数或)?带分数(?:或整数)?(?:表示)?": "又|^[^./]*$",
    "(?:不是最简分数的)?要?(?:[化约][成为至到]最简(?:分数)?|约分)": "^[^.%]*$",
    f"(?:改写成)?{_AS}?\\W?[万亿]\\W?(?:或\\W?[万亿]\\W?)?[作为做]+单位": "[万亿]",
    "用含?有?字母.{0,3}表示|省略乘号|化简": "[a-z]",
    "比较?.{0,8}大小|比较|比比看|[大小等]于号?": "^[<>=]",
    "从[大小]到[大小]|由[大小][到至][大小]|排[列序一]排?": "[<>].+[<>]",
    "四舍五入法?|近似[数值]|概数|省略.{1,3}后面的尾数": "≈",
}
_SETS_OUT = "[用列写成]+(?:一个)?(?:综合算式|一个算式)"
_ONLY_SETS_OUT = regex("只列出?(?:综合)?算?式(?:或方程)?")
_OWN_NOTE = regex(r"^[^\d:]{2,20}(?=:)|(?<=\()[^\d()]{2,30}(?=\)[.。]?$)|(?<=[?。])[^\d()?。]{2,30}(?=。?$)")
_NAMES_A_FORM = regex("[分小]数(?:表示|作答)|化成.{1,3}数")
_SAYS_HOW = regex("方法|[算列]式|[画作].{0,2}图|理由|解答")


def unfollowed_orders(clauses: Iterable[str], obeyed: str = "") -> tuple[Message, ...]:
    """A doubt that names those which order more than the pattern `obeyed` covers."""
    left = [each for each in clauses if asks_more(each, obeyed=obeyed)]
    return (message("rules.unfollowed", method="，".join(dict.fromkeys(left))),) if left else ()


def with_orders_checked(solution: Solution) -> Solution:
    solution, item = with_diagram_checked(solution), solution.question
    if not solution.answers:
        return solution
    notes = [item.text[slice(*note.span())] for note in _OWN_NOTE.finditer(fold(item.text))]
    if solution.source == "rule":  # A rule accounts for its item's words, but a sum skips a last note.
        clauses = [each for each in item.instructions if each not in item.text]
        clauses += [each for each in notes if solution.program and _NAMES_A_FORM.search(fold(each))]
    else:
        clauses = [*item.instructions, *(each for each in notes if _SAYS_HOW.search(fold(each)))]
    if not clauses:
        return solution
    obeyed = list(_met(solution))
    if _ONLY_SETS_OUT.search(fold("".join(clauses))) and (set_out := _as_its_sum(solution)):
        solution, obeyed = set_out, [*obeyed, _ONLY_SETS_OUT.pattern]
    if not (doubts := unfollowed_orders((c for each in clauses for c in clauses_of(each)), "|".join(obeyed))):
        return solution
    return solution.model_copy(update={"doubts": (*doubts, *solution.doubts), "status": "check"})


def _met(solution: Solution) -> Iterator[str]:
    """Patterns for the orders that the solution can be seen to meet."""
    working = solution.workings["mainland"]
    shown = fold(solution.written_answer).partition("(约")[0]
    beside = "".join(re.findall("[万亿≈]", fold("".join([solution.question.text, *working.steps]))))
    yield from (order for order, form in _FORMS.items() if re.search(form, shown + beside))
    if 0 < (solution.answers[0].number or 0) < 1 and "/" in shown:
        yield f"{_AS}带分数(?:或整数)?(?:表示)?"
    if working.combined or len(working.steps) == 1:
        yield _SETS_OUT


def _as_its_sum(solution: Solution) -> Solution | None:
    """Under 只列式 the sum is the answer."""
    program = solution.program
    if not program or program.equations or len(program.outputs) != 1 or solution.question.choices:
        return None
    written = f"{write_term(program.outputs[0])}（{solution.written_answer}）"
    return solution.model_copy(update={"written_answer": written})


def unmet_rounding(query: Query, finding: Finding, *, is_sum: bool = True) -> tuple[Message, ...]:
    heading = query.item.section or ""
    folded = fold(heading)
    if not heading or len(finding.answers) > 2 or not finding.answers:
        return ()
    missed = [ROUNDS_FIRST.search(folded)] * bool(re.search("[-+×÷]", query.text))
    if rounding := _ROUNDING.search(folded):
        is_rounded = "≈" in "".join((*finding.working.steps, *finding.working.combined))
        exact = finding.program.outputs[0].value if finding.program else finding.answers[0].number
        ends = exact is not None and decimal_places(exact) is not None
        if rounding[0].startswith("除不尽"):
            missed += [rounding] * (is_rounded == ends)
        elif is_sum and not is_rounded and not _ROUNDING.search(query.text):
            missed.append(rounding)
    words = (heading[each.start() : each.end()] for each in missed if each)
    return tuple(message("rules.unfollowed", method=each) for each in words)[:1]
