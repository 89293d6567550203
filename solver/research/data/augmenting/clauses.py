"""A problem as clauses of fact and one closing question, and the way back to a text."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from solver.core.expression import Expression, Number, Operation
from solver.core.numbers import decimal_places
from solver.core.problem import Problem, Quantity
from solver.language.lexicon import HOW_MANY
from solver.language.script import is_traditional
from solver.models.formulation import Formulation
from solver.research.data.formulations import row_of
from solver.research.data.rows import Row

ASK = re.compile(f"几分之几|百分之几|百分之多少|{HOW_MANY}")
PRONOUN = re.compile("[他她它这那其此该]")
CONDITION = re.compile("如果|若(?!干)|假如|要是|照这样|照此|按这样|同样的|要使|要想")
_CLAUSE = re.compile(
    r"((?:[^，,。．.？?；;！!]|(?<=\d)[.．](?=\d)|(?<=\d),(?=\d{3}))+)([，,。．.？?；;！!]*)"
)
_NO_SUBJECT = re.compile(
    "[比是占为有又再还也就才正恰刚相已共用每平其而但却且并后剩余现结于可能要需长宽高重把给从到按打这那他她它照先最"
    "行走运卖买吃看读修做花付找放倒装分增减降提节超实原当]|一共|总共|[\\d(]"
)


class Variant(NamedTuple):
    text: str
    equation: Expression | Formulation
    """Over the new text's values. Its leaves carry no quantity indices, since those have moved."""

    def row(self, name: str) -> Row:
        return row_of(name, self.text, Formulation.of(self.equation))


class Clause(NamedTuple):
    text: str
    mark: str = "，"
    start: int = 0
    quantities: tuple[tuple[int, Quantity], ...] = ()
    """Those that can be computed with, each with its index in the problem."""

    def around(self, quantity: Quantity) -> tuple[str, str]:
        """The words before the number, and those after its unit."""
        before, after = self.text[: quantity.start - self.start], self.text[quantity.end - self.start :]
        if before.endswith("(") and after.startswith(")"):
            before, after = before[:-1], after[1:]
        return before, after.removeprefix(quantity.unit)

    @property
    def has_subject(self) -> bool:
        """Whether it can be understood without the clause before it."""
        return not _NO_SUBJECT.match(self.text)


class Clauses(NamedTuple):
    facts: list[Clause]
    question: Clause


def read_story(problem: Problem) -> Clauses | None:
    """None unless the text is simplified and its only question comes last."""
    clauses = [
        Clause(
            found[1],
            found[2][:1],
            found.start(),
            tuple(
                (index, quantity)
                for index, quantity in enumerate(problem.quantities)
                if found.start() <= quantity.start < found.end() and quantity.kind != "incidental"
            ),
        )
        for found in _CLAUSE.finditer(problem.text.rstrip())
    ]
    if len(clauses) < 2 or is_traditional(problem.text):
        return None
    *facts, question = clauses
    if any(ASK.search(fact.text) or fact.mark in ("？", "?") for fact in facts):
        return None
    question = question._replace(text=plain_question(question.text))
    is_one_question = len(ASK.findall(question.text)) == 1 and not question.text.endswith(("）", ")"))
    return Clauses(facts, question) if is_one_question else None


def plain_question(text: str) -> str:
    """Math23K writes `长=多少米` and `长=` for `长是多少米`."""
    return re.sub("(?<=[\u4e00-\u9fff])(?:[是为]?=(?:多少|$)|是$)", "是多少", text)


def tell(facts: Iterable[Clause], question: str) -> str:
    return "".join(fact.text + fact.mark for fact in facts) + question + "？"


def unbound(expression: Expression) -> Expression:
    if isinstance(expression, Number):
        return Number(expression.value, expression.written)
    return Operation(expression.operator, unbound(expression.front), unbound(expression.back))


def is_plainly_stated(problem: Problem) -> bool:
    """Whether every number is worked with as it stands, so that new sentences can mix them."""
    is_converted = any(q.conversion or q.kind == "compound" or q.start == q.end for q in problem.quantities)
    return not (is_converted or problem.unsettled_units or re.search("[万亿]|\\*|\\^|:|：", problem.text))


def is_tidy(value: Fraction, places: int = 2) -> bool:
    found = decimal_places(value)
    return value > 0 and found is not None and found <= places


def is_share(quantity: Quantity) -> bool:
    return quantity.kind in ("fraction", "percent") and not quantity.unit
