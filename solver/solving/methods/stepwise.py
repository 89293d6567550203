"""脱式: a sum worked down the page, with ＝ before each line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.core.expression import Number
from solver.language.terms import Term, number_like, write_term


def rounds(term: Term, like: Sequence[Term] = ()) -> Iterator[Term]:
    """The term after each round, in which every step that waits for no other is done."""
    like = like or [term]
    while not isinstance(term, Number):
        term = _round(term, like)
        yield term


def _round(term: Term, like: Sequence[Term]) -> Term:
    if isinstance(term, Number):
        return term
    if isinstance(term.front, Number) and isinstance(term.back, Number):
        return number_like(term.value, like)
    return replace(term, front=_round(term.front, like), back=_round(term.back, like))


def down_the_page(terms: Sequence[Term]) -> tuple[str, ...]:
    first, *others = dict.fromkeys(map(write_term, terms))
    return (first, *(f"＝{line}" for line in others))


def in_one_line(term: Term) -> str:
    """`(135＋45)÷9＝180÷9＝20`"""
    return "".join(down_the_page([term, *rounds(term)]))
