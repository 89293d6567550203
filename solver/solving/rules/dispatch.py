"""Trying the rules on an item: whole, and then clause by clause."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from solver.core.answers import Answer
from solver.core.messages import SuanshuError, message
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.solution import Solution
from solver.language.lexicon import INTERROGATIVE
from solver.papers.sheets import questions_in
from solver.solving.rules import calculation
from solver.solving.rules.conclusion import conclude
from solver.solving.rules.rule import Finding, Query, Rule
from solver.solving.rules.story_methods import as_asked

_CLAUSE_END = regex(r"(?:[;。?]|,(?![0-9]{3}(?![0-9]))|(?<![0-9]),|(?<=_)\.)(?![^(]*\))")
_ASKS = regex(f"_/_|[_□○]|{INTERROGATIVE}")
_BARE_SUM = regex("[-+×÷*/.()0-9]+=_?")
_MOST_CLAUSES = 12
_LONGEST = 1000
_DEEPEST = 3
_UNANSWERED = Answer(kind="text", value="？")


@dataclass(frozen=True)
class Rules:
    ask_model: Callable[[Item], Solution]
    depth: int = 0
    """How many rules are waiting for this answer."""

    def solve(self, item: Item) -> Solution | None:
        """Where several rules answer, the first whose answer is among the options."""
        if len(item.body) > _LONGEST:
            return None
        query = Query.of(item, self._deeper)
        solutions = []
        for finding in self._findings(query):
            solutions.append(conclude(query, finding))
            if not item.choices or any(answer.choice for answer in solutions[-1].answers):
                return solutions[-1]
        return next(iter(solutions), None)

    def as_asked(self, attempt: Solution) -> Solution:
        """The model's solution, by the method that its item asks for."""
        is_plain = not attempt.question.methods or not attempt.answers
        return attempt if is_plain else as_asked(Query.of(attempt.question, self._deeper), attempt)

    def solve_in_part(self, attempt: Solution) -> Solution | None:
        """Where the model's attempt leaves blanks open or in doubt, each blank as a question of its own."""
        item = attempt.question
        if len(item.body) > _LONGEST:
            return None
        query = Query.of(item, self._deeper)
        if len(_ASKS.findall(query.text)) < 2:
            return None
        questions = questions_in(item.body)
        is_complete = len(attempt.answers) >= len(questions)
        if not 1 < len(questions) <= _MOST_CLAUSES or (is_complete and attempt.status == "confident"):
            return None
        parts = [self._part(Item(text=text, body=text, grade=item.grade)) for text in questions]
        if not any(part.answers for part in parts) or (is_complete and any(part.doubts for part in parts)):
            return None
        unanswered = Finding((_UNANSWERED,), doubts=(message("rules.in_part"),), confidence=0)
        whole = Finding.joined([Finding.of(part) if part.answers else unanswered for part in parts])
        is_read = any(part.answers and part.source == "model" for part in parts)
        return conclude(query, whole).model_copy(update={"source": "model" if is_read else "rule"})

    def _part(self, item: Item) -> Solution:
        return self.solve(item) or self.ask_model(item)

    def by_model(self, item: Item) -> Solution:
        return self.ask_model(item)

    def by_rule(self, query: Query) -> Finding | None:
        if self.depth > _DEEPEST:
            return None
        findings = self._findings(replace(query, solvers=self._deeper))
        return next((finding for finding in findings if finding.answers), None)

    @property
    def _deeper(self) -> "Rules":
        return replace(self, depth=self.depth + 1)

    def _findings(self, query: Query) -> Iterator[Finding]:
        yield from _of_each_rule(query)
        if findings := _by_clause(query):
            yield Finding.joined(findings)


def _rules(query: Query) -> Iterator[Rule]:
    """A bare sum doesn't wait for the other rules' patterns to compile."""
    item = query.item
    if _BARE_SUM.fullmatch(query.text) and not (
        item.choices or item.instructions or item.methods or item.type
    ):
        yield calculation.solve
    from solver.solving.rules.catalogue import RULES

    yield from RULES


def _of_each_rule(query: Query) -> Iterator[Finding]:
    for rule in _rules(query):
        with suppress(SuanshuError, ZeroDivisionError):
            if finding := rule(query):
                yield finding


def _by_clause(query: Query) -> list[Finding]:
    """From the left, each time the longest run of clauses that a rule answers. All of them, or none."""
    edges = [0, *(end.end() for end in _CLAUSE_END.finditer(query.text)), len(query.text)]
    last = len(edges) - 1
    if not 1 < last <= _MOST_CLAUSES or len(_ASKS.findall(query.text)) < 2:
        return []
    first, findings = 0, []
    while first < last:
        for end in range(last - (first == 0), first, -1):
            clause = query.clause(edges[first], edges[end])
            if finding := next((each for each in _of_each_rule(clause) if each.answers), None):
                break
        else:
            return []
        findings.append(finding)
        first = end
    return findings
