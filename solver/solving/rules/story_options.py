"""Options that are ways to work a story: 列式正确的是, 下面方程正确的是, and 算式15×2求的是."""

import re
from dataclasses import replace
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.solution import Solution
from solver.language.lexicon import INTERROGATIVE
from solver.language.terms import TERM, read_term, value
from solver.solving.explain import unsolved
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.conclusion import conclude
from solver.solving.rules.options import choose
from solver.solving.rules.phrases.discourse import Outcome
from solver.solving.rules.rule import Finding, Query

_HOW = regex(
    r"(?P<story>.+?)[,。.?]?(?P<how>(?:则|那么|这个问题|根据题意,?|下[面列]|以下|所|可以?|应|正确|不正确|错误|的|哪一?个"
    r"|列式|算式|列出?|列成|方程|计算|解答|式子|中|,|是|为)+)(?:_|\?_?)?"
)
_MEANING = regex(
    rf"(?P<story>.+?)[,。.?]?(?:那么)?(?:算式|式子)[“「\"‘]?(?P<sum>{TERM})[”」\"’‘]?(?:求的|解决的问题|表示的?|可以解决的问题)是?_"
)
_WITH_ITS_SUM = regex(r"(?P<story>[^_]*[0-9][^_]*(?:_[^_,。]{0,4}|(?=\?)))[,。?](?:可以?)?[列算]式[是为:]*_")
_LET = regex("[,。.]?(?:若|如果)?设(?P<what>[^,。]+?)[为是有]?x(?P<unit>[^,。]{0,4})$")


def solve(query: Query) -> Finding | None:
    if not query.is_whole or not query.item.choices:
        return None
    if meaning := _MEANING.fullmatch(query.text):
        return _by_question(query, meaning)
    asked = _HOW.fullmatch(query.text)
    if not asked or not re.search("列式|算式|方程|式子", asked["how"]):
        return None
    texts = [option.text for option in query.item.choices]
    if "方程" in asked["how"]:
        texts = [text if "=" in query.about(text).text else "" for text in texts]
    results = [_result(query, text) for text in texts]
    if sum(each is not None for each in results) < 2:
        return None
    if re.search("(?<![0-9a-z])[a-z](?![a-z])", _LET.sub("", asked["story"])):
        finding = query.solve(f"{asked['story']},求x")
    else:
        finding = _solved(query, _as_question(asked["story"]))
    if finding is None or not (values := _values(finding)):
        return None
    outcomes = [None if each is None else Outcome(is_true=each in values) for each in results]
    is_wanted = not re.search("不正确|错误", asked["how"])
    all_fail = all(not each.is_true if each else not text for each, text in zip(outcomes, texts, strict=True))
    if is_wanted and all_fail and "方程" in asked["how"]:
        reason = message("explaining.no_matching_choice", answer=finding.printed)
        return Finding.of(unsolved(query.item, [reason]))
    return _chosen(query, choose(query, outcomes, wanted=is_wanted), finding)


def with_its_sum(query: Query) -> Finding | None:
    """每只分_个，列式是_"""
    asked = _WITH_ITS_SUM.fullmatch(query.text)
    if not asked or not query.is_whole or query.item.choices:
        return None
    story = query.clause(*asked.span("story"))
    finding = Finding.of(query.solvers.by_model(story.as_item()))
    if not finding.program or finding.program.equations or len(finding.answers) != 1:
        return None
    if (tree := finding.program.outputs[0]).value != finding.answers[0].number:
        return None
    answers = (*finding.answers * ("_" in story.text), Answer(kind="text", value=in_one_line(tree)))
    written = "；".join(answer.printed for answer in answers)
    solution = conclude(query, replace(finding, answers=answers, written=written, solution=None))
    return Finding.of(solution.model_copy(update={"source": "model"}))


def _as_question(story: str) -> str:
    if let := _LET.search(story):
        story = story[: let.start()]
        if not re.search(INTERROGATIVE, story):
            story += f",{let['what']}是多少{let['unit']}"
    story = re.sub("要?求(?=[^,。]+$)", "", story)
    return story + ("?" if re.search(INTERROGATIVE, story) else "是多少?")


def _solved(query: Query, question: str) -> Finding:
    return query.solve(question) or Finding.of(query.solvers.by_model(Item(text=question, body=question)))


def _values(finding: Finding) -> list[Fraction]:
    """The answer, and the sum's own value before any rounding."""
    if len(finding.answers) != 1 or (number := finding.answers[0].number) is None:
        return []
    return [number, *(tree.value for tree in (finding.program.outputs[:1] if finding.program else ()))]


def _result(query: Query, option: str) -> Fraction | None:
    """Of a sum, or the root of an equation."""
    text = query.about(option).text
    if "=" not in text:
        return value(term) if (term := read_term(text)) else None
    finding = query.solve(option)
    return finding.answers[0].number if finding and len(finding.answers) == 1 else None


def _by_question(query: Query, asked: re.Match[str]) -> Finding | None:
    term = read_term(asked["sum"])
    facts = re.sub(f"(?:^|(?<=[。.?]))(?:如果)?[^。.?]*(?:{INTERROGATIVE})[^。.?]*$", "", asked["story"])
    if term is None or (result := value(term)) is None:
        return None
    findings = [
        _solved(query, _as_question(f"{facts}。{query.about(each.text).text}")) for each in query.item.choices
    ]
    fitting = [each for each in findings if result in _values(each)]
    outcomes = [Outcome(is_true=True) if each in fitting else None for each in findings]
    return _chosen(query, choose(query, outcomes), fitting[0]) if fitting else None


def _chosen(query: Query, choice: Finding | None, basis: Finding) -> Finding | None:
    """The choice is as sure as the solution that it rests on."""
    if choice is None:
        return None
    choice = replace(
        choice, working=basis.working, doubts=choice.doubts + basis.doubts, confidence=basis.confidence
    )
    solution: Solution = conclude(query, choice)
    source = basis.solution.source if basis.solution else "rule"
    return Finding.of(solution.model_copy(update={"source": source}))
