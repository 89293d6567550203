"""True or false: by computing, by a counterexample, or from the syllabus's facts."""

import re

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.answers import compare
from solver.solving.explain import unsolved
from solver.solving.rules.blanks import context_of
from solver.solving.rules.phrases.discourse import Outcome, spelt, understand
from solver.solving.rules.phrases.grammar import Context
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.statements import holds

_MARKED = regex(r"(?:_?(?:判断|是非)题?[:.、]|_(?=[^-+×÷=:]))?(?P<claim>[^_]+?)(?:[。.…]+_|,?对吗\??_?)?")
_LAST_NUMBER = regex(r"(?P<story>.+[^0-9./:])(?P<number>[0-9][0-9./]*%?)(?P<unit>[^0-9,]{0,4})")
_HEDGED = regex("[不没]|一定|可能|都|大于|小于|约|商")


def judge(claim: str, at: Context) -> Outcome | None:
    """`claim` is spelt as `Query.text` is."""
    if (verdict := holds(claim)) is not None:
        return Outcome(is_true=verdict)
    outcome = understand(spelt(claim), at)
    return outcome if outcome and outcome.is_true is not None and not outcome.answers else None


def solve(query: Query) -> Finding | None:
    if not query.is_whole or query.item.choices:
        return None
    is_declared = query.item.type == "truth"
    marked = _MARKED.fullmatch(query.text.removesuffix("_") if is_declared else query.text)
    if not marked or re.search("(?<!数量的)(?<!数量)多少|几(?![何个])|[?]", marked["claim"]):
        return None
    claim = marked["claim"].rstrip("。.…")
    if not is_declared and not re.search("^_?(?:判断|是非)|[。.…]_$|对吗", query.text):
        outcome = judge(claim, context_of(query)) if query.text.startswith("_") else None
        return outcome and _finding(query, outcome)
    if outcome := judge(claim, context_of(query)) or _by_solving(query, claim):
        return _finding(query, outcome)
    return Finding.of(unsolved(query.item, [message("phrases.concept_claim")]))


def _finding(query: Query, outcome: Outcome) -> Finding:
    mark = ("○" if query.is_traditional else "√") if outcome.is_true else "×"
    return Finding((Answer.truth(bool(outcome.is_true), mark),), Working(steps=outcome.steps), outcome.doubts)


def _by_solving(query: Query, claim: str) -> Outcome | None:
    """A story that ends in its own answer is asked as a question. Such claims often hide a trap."""
    if not (found := _LAST_NUMBER.fullmatch(claim)) or _HEDGED.search(claim):
        return None
    blank = "（ ）%" if found["number"].endswith("%") else "（ ）"
    asked = query.about(f"{found['story']}{blank}{found['unit']}。")
    finding = query.solvers.by_rule(asked)
    if finding is None and re.search("[0-9]", found["story"]):
        finding = Finding.of(query.solvers.by_model(asked.item))
    verdict = finding and compare(finding.answers, found["number"], asked.item)
    if finding is None or verdict is None:
        return None
    doubt = message("phrases.by_solving", answer=finding.printed)
    return Outcome(is_true=bool(verdict), steps=finding.working.steps, doubts=(doubt,))
