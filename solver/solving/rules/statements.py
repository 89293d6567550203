"""Whether a statement in signs is true: `804÷4=21`, `a+a=2a`, `47÷5=9……2`, `x=3是方程4x-5=7的解`."""

import operator
import re
from collections.abc import Callable
from fractions import Fraction

from solver.core.expression import Operation
from solver.core.patterns import regex
from solver.language.lexicon import DOTS
from solver.language.terms import TERM, Term, read_term, symbols, value
from solver.solving.rules.systems import settled, solutions

Chain = tuple[list[Term], list[str]]
RELATIONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
REMAINDER = rf"(?:{DOTS}|,?余数?是?)"
_SIGN = regex(f"([{''.join(RELATIONS)}])")
_ROOT = rf"(?P<letter>[a-z])=(?P<root>{TERM})"
_EQUATION = rf"(?:方程|比例)?(?P<equation>{TERM}={TERM})的解"
_SOLVES = [regex(f"{_ROOT}是{_EQUATION}"), regex(f"{_EQUATION}[是为]{_ROOT}")]


def read_chain(text: str) -> Chain | None:
    """Two terms or more, and the signs between them."""
    pieces, terms, first_blank = _SIGN.split(text), [], 1
    for piece in pieces[::2]:
        if (term := read_term(piece, first_blank)) is None:
            return None
        terms.append(term)
        first_blank += piece.count("_")
    return (terms, pieces[1::2]) if len(terms) > 1 else None


def holds(text: str) -> bool | None:
    """`text` is spelt as `Query.text` is. None unless it is such a statement, and can be decided."""
    if claim := next(filter(None, (pattern.fullmatch(text) for pattern in _SOLVES)), None):
        chain, root = read_chain(claim["equation"]), read_term(claim["root"])
        if not chain or root is None or symbols(*chain[0]) != [claim["letter"]] or symbols(root):
            return None
        return are_related(*chain, {claim["letter"]: root.value})
    if len(parts := re.split(REMAINDER, text)) == 2:
        return _leaves_remainder(*parts)
    if (chain := read_chain(text)) is None:
        return None
    terms, signs = chain
    if not (names := symbols(*terms)):
        return are_related(terms, signs, {})
    # With a letter on one side only, it is an equation and claims nothing.
    if set(signs) != {"="} or not all(name.isalpha() for name in names) or not symbols(terms[0]):
        return None
    samples = solutions([], terms)
    if all(settled(Operation("-", terms[0], term), samples) == 0 for term in terms[1:]):
        return True
    return False if all(set(symbols(term)) == set(names) for term in terms) else None


def are_related(terms: list[Term], signs: list[str], values: dict[str, Fraction]) -> bool | None:
    amounts = [amount for term in terms if (amount := value(term, values)) is not None]
    if len(amounts) < len(terms):
        return None
    return all(RELATIONS[sign](*amounts[place : place + 2]) for place, sign in enumerate(signs))


def _leaves_remainder(division: str, rest: str) -> bool | None:
    """In 130÷20=13÷2=6……1 every division has to leave that remainder."""
    chain, remainder = read_chain(division), read_term(rest)
    if not chain or remainder is None or set(chain[1]) != {"="} or symbols(*chain[0], remainder):
        return None
    *divisions, quotient = chain[0]
    verdicts = []
    for each in divisions:
        if not isinstance(each, Operation) or each.operator != "/" or value(each) is None:
            return None
        left = each.front.value - each.back.value * quotient.value
        if quotient.value.denominator > 1:
            return None
        verdicts.append(left == remainder.value and 0 <= left < each.back.value)
    return all(verdicts)
