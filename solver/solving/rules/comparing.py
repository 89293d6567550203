"""＞, ＜ or ＝: `420÷6○420÷7`, `8公分_80毫米`, and between letters, `如果a×3=b×2(a、b都不为0),那么a○b`."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from solver.core.answers import Answer
from solver.core.expression import Operation
from solver.core.messages import message
from solver.core.numbers import decimal_places, write_decimal, write_exact
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.language.script import fold
from solver.language.terms import read_term, symbols, value
from solver.solving.rules.rule import Finding, Query
from solver.solving.rules.sizes import read_sizes
from solver.solving.rules.statements import Chain, are_related, read_chain
from solver.solving.rules.systems import solutions
from solver.solving.rules.unknowns import clauses

FULL_WIDTH = {">": "＞", "<": "＜", "=": "＝"}
_SIGN_LIST = r"[“\"「]?[<>=][”\"」]?(?:[、,或和]?[“\"「]?[<>=][”\"」]?){1,2}"
_INSTRUCTION = regex(
    rf"比较?大小|比比看|比一比|不计算|\(填{_SIGN_LIST}\)|(?:在?[○□_][里中内]?)?填[上入]?{_SIGN_LIST}"
)
_SPEAKS_OF_SIGNS = regex("[<>]|比较|比大小|比比看|比一比|大于|小于")
_BOUND = regex(r"\(([^()]*[<>≥≤][^()]*)\)$")
_PAIR = regex(r"(?:\([0-9]\))?(?P<front>[^○□_]+?)(?:一定)?(?P<gap>[○□_])(?P<back>[^○□_]+)")


def solve(query: Query) -> Finding | None:
    if not re.search("[○□_]", query.text):
        return None
    text = re.sub("^[:,.。]+", "", _INSTRUCTION.sub("", query.text))
    pieces, is_positive = clauses(_BOUND.sub(r",\1", text))
    if len(pieces) == 1 and text.count("○") > 1:
        pieces = pieces[0].split()
    pairs = [pair for piece in pieces if (pair := _PAIR.fullmatch(piece))]
    givens = [chain for piece in pieces if not _PAIR.fullmatch(piece) and (chain := read_chain(piece))]
    if not pairs or len(pairs) + len(givens) < len(pieces):
        return None
    findings = []
    for pair in pairs:
        is_for_sign = pair["gap"] == "○" or _wants_sign(query, pair)
        if not is_for_sign or not (
            finding := _of_amounts(query, pair) or _of_letters(pair, givens, is_positive)
        ):
            return None
        findings.append(finding)
    return Finding.joined(findings)


def sign_between(front: Fraction, back: Fraction) -> str:
    return ">" if front > back else "<" if front < back else "="


def restated(query: Query, texts: Sequence[str], amounts: Sequence[Fraction], unit: str) -> list[str]:
    """Each in the form in which it was compared, unless it was written so: `3/4＝0.75`, `8公分＝80毫米`."""
    lines = []
    for text, amount in zip(texts, amounts, strict=True):
        is_exact = (places := decimal_places(amount)) is not None and places <= 6
        shown = (write_exact(amount) if is_exact else write_decimal(amount, 4)) + query.own(unit)
        if fold(shown) != text:
            lines.append(f"{query.own(text)}{'＝' if is_exact else '≈'}{shown}")
    return lines


def _wants_sign(query: Query, pair: re.Match[str]) -> bool:
    """2（ ）4 may be counting, and the box of 3□5×2 is a digit."""
    if pair["gap"] == "_" and not (pair["front"] + pair["back"]).isdecimal():
        return True
    options = "".join(fold(option.text) for option in query.item.choices)
    return query.item.type == "comparison" or _SPEAKS_OF_SIGNS.search(query.context + options) is not None


def _sign(sign: str) -> Answer:
    return Answer(kind="sign", value=sign, written=FULL_WIDTH[sign])


def _of_amounts(query: Query, pair: re.Match[str]) -> Finding | None:
    texts = [pair["front"], pair["back"]]
    if (sizes := read_sizes(texts, query.item.text)) is None:
        return None
    are_fractions = all(re.fullmatch("[0-9]+/[0-9]+", text) for text in texts)
    lines = [] if are_fractions else restated(query, texts, *sizes)
    return Finding((_sign(sign_between(*sizes.values)),), Working(steps=tuple(lines)))


def _of_letters(pair: re.Match[str], givens: list[Chain], is_positive: bool) -> Finding | None:
    """The sign has to be the same for small values of the letters and for large."""
    front, back = read_term(pair["front"]), read_term(pair["back"])
    if front is None or back is None or not symbols(front, back):
        return None
    difference = Operation("-", front, back)
    equations = [sides for terms, signs in givens if set(signs) == {"="} for sides in pairwise(terms)]
    samples = solutions(equations, [difference, *(term for terms, _ in givens for term in terms)])
    allowed = [
        each
        for each in samples
        if min(each.values()) >= 0 and all(are_related(*given, each) for given in givens)
    ]
    signs = {
        None if (gap := value(difference, each)) is None else sign_between(gap, Fraction(0))
        for each in allowed
    }
    # Where the givens rule out most of the values tried, the rest no longer speak for all.
    if len(signs) != 1 or (sign := signs.pop()) is None or (len(allowed) < 3 and len(samples) > 1):
        return None
    zeros = dict.fromkeys(samples[0], Fraction(0))
    may_be_zero = value(difference, zeros) == 0 and all(are_related(*given, zeros) for given in givens)
    is_doubtful = may_be_zero and not is_positive and sign != "="
    return Finding((_sign(sign),), doubts=(message("rules.may_be_zero"),) * is_doubtful)
