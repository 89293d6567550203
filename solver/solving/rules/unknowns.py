"""What the rules that set up equations share: givens, the forms of an answer, and the working."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from solver.core.answers import Answer
from solver.core.expression import Number, Operation
from solver.core.messages import Message, message
from solver.core.numbers import decimal_places, write_exact
from solver.core.patterns import regex
from solver.core.printer import spell
from solver.core.solution import Working
from solver.language.lexicon import HOW_MANY, ZERO_TO_NINE
from solver.language.terms import (
    SHAPES,
    Sides,
    Term,
    number_like,
    read_term,
    substituted,
    symbol,
    symbols,
    write_term,
)
from solver.solving.methods.balancing import isolated, write_equation
from solver.solving.methods.stepwise import in_one_line
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.systems import Values, settled, solutions

Form = Literal[
    "number", "whole", "decimal", "fraction", "mixed", "terms", "ratio", "percent", "discount", "tenths"
]
"""`terms` is the two terms of the simplest ratio, and `mixed` a whole number and a fraction."""

OPEN = rf"(?:_|{HOW_MANY}|\?)"
"""Where an answer goes."""
NAME = f"[a-z{SHAPES}]"
_NAMES = r"(?:(?<=\()[a-z](?:,[a-z])+|(?<![-+×÷/=<>○_0-9a-z])[a-z甲乙丙](?:[、和与]?[a-z甲乙丙])*)"
_POSITIVE = regex(
    rf"\(?(?:且|其中)?{_NAMES}(?:[都均]?(?:不[为是]|不等于|≠|大于|>)[0零](?![.0-9/])|[都均]?[是为](?:非[0零]|不[为是]0|不等于0|大于0)的?"
    r"(?:自然|整)?数)\)?"
)
_LEAD_IN = regex(
    "^(?:[^0-9,]{0,12}写下|想一想|填一填|算一算|填空|我们知道|已知|如果|假如|假设|若|当|因为|根据|由|利用此算式|那么|则|所以|这时|且|"
    '也?可以?(?:知道|知|得出?|推出)|直接写出(?:得数|结果)?|算式|在?[_□][里中内]?填[上入]?[合适当]{2}的数|[:「“"])+'
)
_TAIL = regex('(?:中|[」”"])+$')
_BREAK = regex(r"[,;。](?![^(]*\))|(?<=[0-9])、(?=[a-z]=)|(?=那么|则)")
# Where a space was all that stood between two equations.
_RUN_ON = regex(rf"(?<=[0-9_{SHAPES}])(?=[{SHAPES}][^=]*=)|(?<==)[0-9./]+(?=[a-z]=[0-9./]+(?![0-9a-z]))")


class Ask(NamedTuple):
    term: Term
    form: Form = "number"
    denominator: int = 0
    """Of a mixed number, where the item gives it."""


@dataclass
class System:
    equations: list[Sides] = field(default_factory=list)
    asks: list[Ask] = field(default_factory=list)
    blanks: int = 0

    def read(self, text: str) -> Term | None:
        """A term whose blanks are numbered on from the last."""
        term = read_term(text, self.blanks + 1)
        self.blanks += text.count("_")
        return term

    def blank(self, form: Form, denominator: int = 0) -> Term:
        self.blanks += 1
        self.asks.append(Ask(symbol(f"_{self.blanks}"), form, denominator))
        return self.asks[-1].term

    @property
    def sides(self) -> list[Term]:
        return [side for sides in self.equations for side in sides]


def clauses(text: str) -> tuple[list[str], bool]:
    """Without words such as 如果 and 那么; and whether the text said that its letters aren't zero."""
    text, conditions = _POSITIVE.subn(",", re.sub("(?<=[甲乙丙])两?数", "", text))
    text = re.sub(rf"({NAME}[=<>][0-9./%又_]+)时", r"\1,", text)
    if text.count("=") > 1:
        text = re.sub("[^,;。]*=[^,;。]*=[^,;。]*", lambda run: _parted(run[0]), text)
    pieces = (_TAIL.sub("", _LEAD_IN.sub("", piece)) for piece in _BREAK.split(text))
    return list(filter(None, pieces)), conditions > 0


def _parted(run: str) -> str:
    parted = _RUN_ON.sub(r"\g<0>,", run)
    return parted if all("=" in piece for piece in parted.split(",")) else run


def answer(query: Query, system: System, steps: Sequence[str] | None = None) -> Finding | None:
    """None unless the equations settle everything that is asked."""
    terms = [ask.term for ask in system.asks]
    samples = solutions(system.equations, terms)
    amounts = [amount for term in terms if (amount := settled(term, samples)) is not None]
    if not terms or len(amounts) < len(terms):
        return None
    like = [*system.sides, *terms]
    answers: list[Answer] = []
    doubts: list[Message] = []
    for ask, amount in zip(system.asks, amounts, strict=True):
        if (formed := in_form(amount, ask.form, like, query.is_traditional)) is None:
            return None
        if ask.denominator:
            formed[1] = Answer(value=amount % 1 * ask.denominator)
        answers += formed
        is_low_grade = (query.item.grade or 6) <= 3 and ask.form == "number" and _are_whole(like)
        if amount < 0 or (amount.denominator > 1 and (ask.form == "whole" or is_low_grade)):
            doubts = [message("rules.unlikely_value", value=write_exact(amount))]
    lines = _working(system, samples) if steps is None else steps
    return Finding(tuple(answers), Working(steps=tuple(dict.fromkeys(lines))), tuple(doubts))


def in_form(amount: Fraction, form: Form, like: Sequence[Term], is_traditional: bool) -> list[Answer] | None:
    """None where the amount has no such form: a third is no 折."""
    hundredths = amount * 100
    if form == "terms":
        return [Answer(value=Fraction(amount.numerator)), Answer(value=Fraction(amount.denominator))]
    if form == "ratio":
        return [Answer(kind="ratio", value=f"{amount.numerator}:{amount.denominator}")]
    if form == "mixed":
        return [Answer(value=Fraction(amount // 1)), Answer(value=amount % 1, written=str(amount % 1))]
    if form in ("discount", "tenths"):
        if hundredths.denominator > 1 or not 10 <= hundredths < 100:
            return None
        digits = "0123456789" if is_traditional and form == "discount" else ZERO_TO_NINE
        tens, ones = digits[int(hundredths) // 10], digits[int(hundredths) % 10].strip("0零")
        return [Answer(value=amount, written=f"{tens}{ones}折" if form == "discount" else f"{tens}成{ones}")]
    if form in ("percent", "decimal") and decimal_places(amount) is None:
        return None
    written = {"percent": write_exact(hundredths) + "%", "decimal": "", "fraction": str(amount)}.get(
        form, spell(number_like(amount, like))
    )
    return [Answer(value=amount, written="" if written == write_exact(amount) else written)]


def _are_whole(terms: Sequence[Term]) -> bool:
    return not re.search("[./%]", "".join(map(write_term, terms)))


def _working(system: System, samples: Sequence[Values]) -> list[str]:
    """The arithmetic for each unknown that one equation gives; for the others, the equations filled in."""
    known: dict[str, Term] = {}
    lines, like = [], system.sides
    for _ in system.equations:
        for front, back in system.equations:
            sides = substituted(front, known), substituted(back, known)
            if (found := isolated(*sides)) is not None:
                [name] = symbols(*sides)
                known[name] = found if isinstance(found, Number) else number_like(found.value, like)
                if isinstance(found, Operation):
                    lines.append(("" if name.startswith("_") else f"{name}＝") + in_one_line(found))
    for name in symbols(*like):
        if name not in known and (amount := settled(symbol(name), samples)) is not None:
            known[name] = number_like(amount, like)
            lines += [
                write_equation((substituted(front, known), substituted(back, known)))
                for front, back in system.equations
                if name in symbols(front, back)
                and isinstance(front, Operation) | isinstance(back, Operation)
                and set(symbols(front, back)) <= set(known)
            ]
    asked = (substituted(ask.term, known) for ask in system.asks)
    return lines + [in_one_line(term) for term in asked if isinstance(term, Operation) and not symbols(term)]
