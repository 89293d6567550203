"""Unknowns in equalities: `□×8=120`, `3÷_=0.75=_%`, `当x=2.5时,4x+6=_`, `△+○=19,△-○=5`."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from solver.core.answers import Answer
from solver.core.expression import Number, Operation, leaves
from solver.core.messages import message
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.language.terms import TERM, Term, read_term, symbol, symbols
from solver.language.units import unit_at
from solver.solving.rules.rule import Finding, Query, found
from solver.solving.rules.sizes import discount_value, read_sizes
from solver.solving.rules.unknowns import NAME, OPEN, Ask, Form, System, answer, clauses

_FORMS: dict[str, Form] = {
    "_%": "percent",
    "_折": "discount",
    "_成": "tenths",
    "_/_": "fraction",
    "_又_/_": "mixed",
    "_:_": "terms",
}
_NAMED_FORMS: dict[str, Form] = {"小": "decimal", "分": "fraction", "百分": "percent", "成": "tenths"}
_NAMES_FORM = regex(r"_[(\[]?(?:此空|最后一空)?[填用]?(?:最简)?(小|分|百分|成)数(?:表示)?[)\]]?")
_IS = "(?:等于|是|为|代表|表示|[里中内]?(?:应该?|要)?填)"
_ASKS_VALUE = regex(
    rf"(?:式子)?(?P<term>{TERM}?)(?:的(?:值|结果|积|商|和|差)|[里中内]的数)?{_IS}{OPEN}"
    rf"|(?:求|计算)(?:式子)?(?P<sought>{TERM}?)(?:的值)?"
)
_ASKS_EACH = regex(rf"(?P<names>{NAME}(?:[、和与]{NAME})+)(?:分别|各){_IS}{OPEN}(?:[、和]_)*")
_LONGEST_CHAIN = 8


def solve(query: Query) -> Finding | None:
    if "=" not in query.text:
        return None
    system, pieces = System(), clauses(query.text)[0]
    if not all(_read_clause(piece, system) for piece in pieces):
        return None
    if system.asks:
        # Sums that merely stand side by side are each worked by their own method.
        are_sums = all(
            re.fullmatch(rf"[^_=\u0307]+={OPEN}?", piece) and not re.search(NAME, piece) for piece in pieces
        )
        return None if are_sums else answer(query, system)
    names = symbols(*system.sides)
    if len(names) == 1 and (len(pieces) > 1 or re.match("[a-z]=", pieces[0])):
        return None
    system.asks = [Ask(symbol(name)) for name in names]
    finding = answer(query, system)
    if finding is None:
        return None
    written = "，".join(f"{name}＝{each.printed}" for name, each in zip(names, finding.answers, strict=True))
    boxes = sum(leaf.written == "□" for side in system.sides for leaf in leaves(side))
    is_open = boxes > 1 and names == ["□"] and not re.search("相同|一样|同一", query.context)
    return replace(
        finding, written=written, doubts=finding.doubts + (message("rules.same_number"),) * is_open
    )


def _read_clause(text: str, system: System) -> bool:
    if each := _ASKS_EACH.fullmatch(text):
        system.asks += [Ask(symbol(name)) for name in re.findall(NAME, each["names"])]
        return True
    if asked := _ASKS_VALUE.fullmatch(text):
        written = asked["term"] or asked["sought"]
        if written == "_":
            return system.blanks == 1
        term = read_term(written)
        system.asks += [Ask(term)] if term else []
        return term is not None and "_" not in written
    if ratio := re.fullmatch(rf"({NAME}):({NAME})={OPEN}?", text):
        system.asks.append(Ask(Operation("/", symbol(ratio[1]), symbol(ratio[2])), "ratio"))
        return True
    text = re.sub("^(.+)[与和](.+?)(?:的值)?相等$", r"\1=\2", text)
    members = re.sub(rf"={OPEN}?$", "=_", text).split("=")
    if not 1 < len(members) <= _LONGEST_CHAIN:
        return False
    terms = [term for member in members if (term := _read_member(member, system, len(members))) is not None]
    if len(terms) < len(members):
        return False
    # Each is held against a member that is known, where there is one.
    known = next((term for term in terms if not symbols(term)), None)
    pairs = [(term, known) for term in terms if term is not known] if known else combinations(terms, 2)
    system.equations += pairs
    return True


def _read_member(text: str, system: System, members: int) -> Term | None:
    if named := _NAMES_FORM.fullmatch(text):
        return system.blank(_NAMED_FORMS[named[1]])
    if text in _FORMS or (text == "_÷_" and members > 2):
        return system.blank(_FORMS.get(text, "terms"))
    if mixed := re.fullmatch("_又_/([1-9][0-9]?)", text):
        return system.blank("mixed", int(mixed[1]))
    if text == "_":
        return system.blank("decimal" if members > 2 and system.blanks else "number")
    if (discount := discount_value(text)) is not None:
        return Number(discount)
    forms: list[Form] = [
        "fraction" if blank[0] == "_/_" else "whole" if "/" in blank[0] else "number"
        for blank in re.finditer("_/_|_/|/_|_", text)
    ]
    if (term := system.read(text.replace("_/_", "_"))) is not None:
        blanks = [leaf for leaf in leaves(term) if leaf.written.startswith("_")]
        system.asks += map(Ask, blanks, forms)
    return term


def among_measures(query: Query) -> Finding | None:
    """`1米-_厘米=40厘米`: two trial values give the line, and its root is tried in turn."""
    if (
        query.text.count("_") != 1
        or query.text.count("=") != 1
        or not re.search("[-+][^=]*_|_[^=]*[-+]", query.text)
    ):
        return None

    def gap(trial: Fraction) -> Fraction | None:
        sizes = read_sizes(query.text.replace("_", write_exact(trial)).split("="), query.item.text)
        return sizes.values[0] - sizes.values[1] if sizes and sizes.unit else None

    first, second = gap(Fraction(1)), gap(Fraction(2))
    if first is None or second is None or (root := 1 - first / (second - first)) < 0 or gap(root) != 0:
        return None
    start = query.text.index("_") + 1
    unit = query.quote((start, start + len(unit_at(query.text, start))))
    return found([Answer(value=root, unit=unit)], query.written.replace("_", write_exact(root)))
