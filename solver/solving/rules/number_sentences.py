"""列式计算: sentences about bare numbers, such as 一个数的4倍比它的1.5倍多12.5,求这个数."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from solver.core.expression import Number, Operation, operations
from solver.core.patterns import regex
from solver.core.program import Program
from solver.core.solution import Working
from solver.language.lexicon import HOW_MANY
from solver.language.terms import (
    Sides,
    Term,
    as_solved,
    substituted,
    symbol,
    symbols,
    without_times,
    write_term,
)
from solver.solving.methods.balancing import isolated, write_equation
from solver.solving.rules.equations import work_equation
from solver.solving.rules.letters import as_answer
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.spoken_sums import ASKED, RESULTS, UNKNOWN, VERB, Phrases, applied, changed
from solver.solving.rules.systems import settled, solutions
from solver.solving.rules.unknowns import OPEN, Ask, Form, System, answer

_IS = "(?:正好|刚好|恰好)?(?:是|等于|(?<!所)得(?![的数到])|为|相当于|=)"
_RESULT = rf"(?:所得的?|得到的)?(?P<result>{'|'.join(RESULTS)}|结果|得数)"
_SHARES: dict[str, Form] = {"几分之几": "fraction", "_/_": "fraction", "百分之几": "percent", "_%": "percent"}
_SHARE = f"(?P<share>{'|'.join(_SHARES)})"
_AS_SUM = regex(r"[,?。](?:下面)?(?:正确的)?(?:列式|算式)(?:正确的)?[是为]?_$")
_METHOD = regex(r"^(?:列式计算|列方程(?:解答?|求解)?)[:,。]?|[?。]?\((?:用|列)(?:方程|综合算式)解?答?\)$")
_WORDS = regex("[的比个倍份加减乘除]")
_QUESTION = regex(f"几分之几|_/_|_|(?:求[^,。]*?)?{HOW_MANY}|求|什么数|哪个数")
_REWORDINGS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?<![0-9])\(([0-9]+/[0-9]+)\)": r"\1",
    r"\.(?![0-9])": ",",
    "多少": "_",
    "([0-9a-z./]+)[与和]([0-9a-z./]+)的比等于([0-9a-z./]+)[与和]([0-9a-z./]+)的比": r"\1除以\2等于\3除以\4",
    "(?<=[0-9])(?=[和差积商]是)|(?<![,后])(?=再)": ",",
    "从([^,]+?)[里中]面?(?:连续)?减去": r"\1减去",
    ",还剩下?": ",结果是",
    "甲、?乙两个?数(?:的|之)": "甲与乙的",
    "^([^,]*[^,数]数?是[^,]+),(?=[是比])": lambda said: f"{said[0]}{said[1].partition('是')[0]}",
    "^两个?数的和是([^,]+),差是([^,]+),较?([大小])的?数": lambda said: (
        f"甲与乙的和是{said[1]},甲与乙的差是{said[2]},{'甲' if said[3] == '大' else '乙'}"
    ),
}
_LONGEST = 70
_MOST_READINGS = 12


class _Reading(NamedTuple):
    equations: tuple[Sides, ...] = ()
    ask: Ask | None = None
    subject: Term | None = None
    """What the clauses so far have computed, and the next may go on with."""


def solve(query: Query) -> Finding | None:
    """Only where every reading comes to the same answer."""
    text = _METHOD.sub("", _AS_SUM.sub("", query.text)).rstrip("?。")
    if len(text) > _LONGEST or not _WORDS.search(text) or len(_QUESTION.findall(text)) != 1:
        return None
    for pattern, plainly in _REWORDINGS.items():
        text = re.sub(pattern, plainly, text)
    # Named numbers may come in either order: their 差 is the larger less the smaller.
    turned = re.sub("([甲乙丙]数?)[与和]([甲乙丙]数?)(?=的差(?![是为]))", r"\2与\1", text)
    return _solve(query, text) or (_solve(query, turned) if turned != text else None)


def _solve(query: Query, text: str) -> Finding | None:
    phrases = Phrases(text, lambda words: _named_number(query, words))
    readings = [_Reading()]
    for clause in re.split(f"[,。;](?!的|(?:所得)?的[和差积商](?:{VERB}))", text):
        clause = re.sub("^(?:已知|如果|那么|则|请问)", "", clause)
        readings = list(
            islice((new for old in readings for new in _read(clause, old, phrases)), _MOST_READINGS)
        )
    findings = [_answer(query, reading) for reading in readings if reading.ask]
    # Hong Kong says 12除3 for 12÷3.
    is_regional = re.search("(?<!去)除(?!以)", text) and query.is_traditional
    if not findings or is_regional or len({each and each.answers[0].plain for each in findings}) > 1:
        return None
    return findings[0]


def _named_number(query: Query, words: str) -> Fraction | None:
    finding = query.solve(f"{words}是( )") if f"{words}是_" != query.text else None
    return finding.answers[0].number if finding and not finding.doubts else None


def _read(clause: str, before: _Reading, phrases: Phrases) -> Iterator[_Reading]:
    def stating(front: Term, back: Term, form: Form = "number") -> _Reading:
        if isinstance(back, Number) and back.written == ASKED:
            return _Reading(before.equations, Ask(front, form))
        ask = Ask(symbol(ASKED), form) if ASKED in symbols(front, back) else before.ask
        return _Reading((*before.equations, (front, back)), ask)

    def subjects(text: str) -> list[Term]:
        """A phrase, or words that go on from the clause before."""
        if before.subject is None:
            return phrases.whole(text)
        if not text or (named := re.fullmatch(_RESULT, text)):
            operator = RESULTS.get(named["result"]) if text and named else None
            is_fitting = operator is None or getattr(before.subject, "operator", None) == operator
            return [before.subject] * is_fitting
        step = re.fullmatch(rf"(?:{_RESULT})?(?:然后|最后)?再?(?P<verb>{VERB})(?P<operand>.+)", text)
        return (
            [applied(step["verb"], before.subject, each) for each in phrases.closed(step["operand"])]
            if step
            else []
        )

    asked = symbol(ASKED)
    if clause.startswith("求") and before.subject is None:
        yield from (
            stating(term, asked) for term in phrases.whole(re.sub(f"(?:是{OPEN}|的值)$", "", clause[1:]))
        )
    elif parts := re.fullmatch("把?(.+)平均分成(.+)份", clause):
        for whole, count in product(phrases.closed(parts[1]), phrases.closed(parts[2])):
            yield before._replace(subject=Operation("/", whole, count))
    elif re.fullmatch(f"每份是?{OPEN}", clause) and before.subject:
        yield stating(before.subject, asked)
    elif inside := re.fullmatch(f"(.+?)里面?(?:有|包含|含有){OPEN}个(.+)", clause):
        for whole, each in product(phrases.closed(inside[1]), phrases.closed(inside[2])):
            yield stating(Operation("/", whole, each), asked, "whole")
    elif share := re.fullmatch(f"(.+)(?:是|占|相当于)(.+)的{_SHARE}", clause):
        for part, whole in product(phrases.whole(share[1]), phrases.closed(share[2])):
            yield stating(Operation("/", part, whole), asked, _SHARES[share["share"]])
    elif more := re.fullmatch(f"(?!比.*的数)(.*?)比(.+?)还?(?<!最)([多少大小])(?:{_SHARE}|(.+))", clause):
        for first, base in product(subjects(more[1]), phrases.closed(more[2])):
            gap = Operation("-", *((first, base) if more[3] in "多大" else (base, first)))
            # Between two fractions, 多几分之几 may ask for the plain difference.
            if more["share"] and not (_SHARES[more["share"]] == "fraction" and "/" in more[1] + more[2]):
                yield stating(Operation("/", gap, base), asked, _SHARES[more["share"]])
            for amount in phrases.closed(more[5] or ""):
                if re.fullmatch(OPEN, more[5]) or (
                    symbols(first) and symbols(base) and not re.search("[%/]", more[5])
                ):
                    yield stating(gap, amount)
                else:
                    yield from (stating(each, first) for each in changed(base, more[3], amount))
    elif equal := re.fullmatch(f"(.*?){_IS}(.+)|(.+)[与和](.+)相等", clause):
        for front, back in product(subjects(equal[3] or equal[1]), phrases.whole(equal[4] or equal[2])):
            yield (
                stating(back, front)
                if isinstance(front, Number) and front.written == ASKED
                else stating(front, back)
            )
    else:
        yield from (before._replace(subject=term) for term in subjects(clause))


def _answer(query: Query, reading: _Reading) -> Finding | None:
    assert reading.ask is not None
    if reading.subject is not None:
        return None
    term, system = reading.ask.term, System(list(reading.equations), [reading.ask])
    names = symbols(*system.sides, term)
    if not system.equations and names:
        is_in_letters = all(name in query.text and name.isascii() for name in names)
        formula = as_answer(term) if is_in_letters and isinstance(term, Operation) else None
        return Finding((formula,)) if formula else None
    if not system.equations and isinstance(term, Number):
        return None
    # 甲与乙的差 was taken as 甲－乙, which is wrong if 乙 turns out to be the larger.
    samples = solutions(system.equations, [term])
    steps = [step for side in (*system.sides, term) for step in operations(side)]
    if "差" in query.text and any((settled(step, samples) or 0) < 0 for step in steps):
        return None
    if len(system.equations) == len(names) == 1 and isinstance(term, Number):
        return _of_one_equation(query, system, names[0])
    finding = answer(query, system)
    if finding is None or names:
        return finding
    return _with_program(query, finding, term)


def _with_program(query: Query, finding: Finding, tree: Term) -> Finding | None:
    """A division that isn't exact may want its remainder, which the rule for sums knows about."""
    if (
        re.fullmatch("[0-9]+÷[0-9]+", write_term(tree))
        and tree.value.denominator > 1
        and tree.value > 1
        and (query.item.grade or 0) < 5
    ):
        is_share = finding.answers[0].written or re.search("倍", query.text)
        return finding if is_share and not finding.doubts else None
    return replace(finding, program=Program(outputs=(as_solved(tree, {}),)))


def _of_one_equation(query: Query, system: System, name: str) -> Finding | None:
    """By arithmetic where the unknown stands in one place and no equation is asked for."""
    front, back = system.equations[0]
    arithmetic = isolated(front, back)
    if isinstance(arithmetic, Number):
        return None
    if arithmetic is not None and "equation" not in query.item.methods and "方程" not in query.text:
        finding = answer(query, System(asks=[Ask(arithmetic, system.asks[0].form)]))
        return finding and _with_program(query, finding, arithmetic)
    letter = name if name.isascii() and name.isalpha() else UNKNOWN
    front, back = (without_times(substituted(side, {name: symbol(letter)})) for side in (front, back))
    if (finding := work_equation(query, front, back)) is None:
        return None
    first, *others = finding.working.steps
    lines = (
        query.say("rules.let_it_be", letter=letter),
        write_equation((front, back)),
        first.partition("：")[2],
        *others,
    )
    return replace(finding, working=Working(steps=lines), written="")
