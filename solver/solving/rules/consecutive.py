"""Numbers in a row: 三个连续偶数的和是48,最大的是_, and 与n相邻的两个自然数是_和_."""

import re
from fractions import Fraction

from solver.core.expression import Number, Operation
from solver.core.patterns import regex
from solver.language.lexicon import COUNTS_TO_TEN
from solver.language.quantities.numerals import numeral_value
from solver.language.terms import Term, polynomial, read_term, symbols, write_term
from solver.solving.rules.letters import as_answer
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.unknowns import OPEN

_KIND = "(?P<kind>自然|整|奇|偶|单|双)数"
_ROW = regex(rf"(?:已知|如果)?有?(?P<count>[{COUNTS_TO_TEN}2-9])个(?:连续|相邻)的?{_KIND}(?:中(?!间))?,?")
_PAIR = regex(rf"(?:大、?小两个?数是|有?两个)(?:连续|相邻)的?{_KIND},?")
_NEIGHBOURS = regex(rf"[与和](?P<middle>[0-9]+|[a-z])相邻的两个{_KIND}(?:分别)?是_[和、,]_")
_CLAUSE = regex(
    r"(?:那么|则|其中|如果|若)*(?:它们|这.个.{0,2}数)?的?"
    r"(?P<role>和|平均数|最大|最小|中间|另外|其余|)的?(?:那?[一两二]?个)?(?:自然|奇|偶)?数?(?:分别|各)?[是为]"
    rf"(?P<value>{OPEN}(?:[和、,]_)*|[0-9a-z]+)"
)


def solve(query: Query) -> Finding | None:
    text = query.text
    if near := _NEIGHBOURS.fullmatch(text):
        text = f"三个连续{near['kind']}数,中间是{near['middle']},另外是_和_"
    if pair := _PAIR.match(text):
        rest = re.sub("较?([大小])的?数", r"最\1的数", text[pair.end() :]).replace("两数", "它们")
        text = f"两个连续{pair['kind']}数,{rest}"
    if not (row := _ROW.match(text)):
        return None
    count, step = int(numeral_value(row["count"]) or 0), 1 if row["kind"] in "自然整" else 2
    clauses = [_CLAUSE.fullmatch(clause) for clause in re.split("[,;。](?!_)", text[row.end() :])]
    if None in clauses or len(clauses) < 2:
        return None
    given, *asks = filter(None, clauses)
    if (amount := read_term(given["value"].replace("_", "?"))) is None:
        return None
    # Each is told by its distance from the mean.
    offsets = [(place - Fraction(count - 1, 2)) * step for place in range(count)]
    places = {"最小": offsets[0], "最大": offsets[-1], "平均数": Fraction(0)} | (
        {"中间": Fraction(0)} if count % 2 else {}
    )
    if given["role"] == "和":
        amount = Operation("/", amount, Number(Fraction(count)))
    elif given["role"] not in places:
        return None
    start = places.get(given["role"], Fraction(0))
    members = {offset: _shifted(amount, offset - start) for offset in (*offsets, Fraction(0))}
    first = members[offsets[0]]
    if not symbols(first) and (
        first.value % 1 or first.value < 0 or (step == 2 and first.value % 2 != (row["kind"] in "奇单"))
    ):
        return None
    terms: list[Term] = []
    wanted: list[Term]
    for ask in asks:
        role, blanks = ask["role"], ask["value"].count("_")
        if role == "和":
            wanted = [Operation("*", members[Fraction(0)], Number(Fraction(count)))]
        elif role in places:
            wanted = [members[places[role]]]
        else:
            wanted = [members[offset] for offset in offsets if not role or offset != start]
        if not re.match(OPEN, ask["value"]) or blanks not in (0, len(wanted)):
            return None
        terms += wanted
    answers = [answer for term in terms if polynomial(term) is not None and (answer := as_answer(term))]
    lines = [
        f"{write_term(t)}＝{a.printed}"
        for t, a in zip(terms, answers, strict=True)
        if write_term(t) != a.printed
    ]
    return found(answers, *lines)


def _shifted(term: Term, by: Fraction) -> Term:
    return Operation("+" if by > 0 else "-", term, Number(abs(by))) if by else term
