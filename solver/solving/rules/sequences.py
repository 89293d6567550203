"""找规律: the missing terms of a simple sequence. Where two patterns fit and differ, it needs checking."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from math import prod

from solver.core.answers import Answer
from solver.core.messages import message
from solver.core.numbers import write_exact
from solver.core.patterns import regex
from solver.core.solution import Working
from solver.solving.rules.rule import Finding, Query

Terms = list[Fraction | None]
_TERM = r"[0-9]{1,12}(?:\.[0-9]{1,6}|/[1-9][0-9]{0,5})?|_/_|[_□]"
_SEQUENCE = regex(
    rf"(?:[^0-9_]*(?:规律|顺序|数列|数一数|接着[写数])[^0-9_]{{0,12}})?"
    rf"(?P<terms>(?:{_TERM})(?:(?:[,、 →]|(?<=_)|(?=_))(?:{_TERM})){{3,19}}+)[,、]?…*"
)


def solve(query: Query) -> Finding | None:
    if not query.is_whole or not (found := _SEQUENCE.fullmatch(query.text)):
        return None
    written = re.findall(_TERM, found["terms"])
    terms: Terms = [Fraction(each) if each[0].isdigit() else None for each in written]
    # A list and then one blank may be a question of another kind.
    is_asked = re.search("规律|顺序|数列|接着|数一数", query.context) or re.search("[,、→]_", query.text)
    fits = list(_fits(terms)) or list(_as_fractions(written))
    if None not in terms or not fits or not is_asked:
        return None
    has_fractions = "/" in found["terms"]
    spelt = [str(each) if has_fractions else write_exact(each) for each in fits[0]]
    answers = [Answer(value=fits[0][at], written=spelt[at]) for at, each in enumerate(terms) if each is None]
    is_sure = all(each == fits[0] for each in fits) and len(terms) - len(answers) > 2
    # 1, 2, 4 may go on 8 or 7.
    is_sure &= len(terms) - len(answers) > 3 or fits[0][1:3] != [fits[0][0] * 2, fits[0][0] * 4]
    return Finding(
        tuple(answers), Working(steps=("，".join(spelt),)), () if is_sure else (message("phrases.pattern"),)
    )


def _fits(terms: Terms) -> Iterator[list[Fraction]]:
    """The simplest first. Each pattern must be borne out by a term that wasn't needed to find it."""
    simple = [each for each in _candidates(terms) if _agrees(terms, each)]
    yield from simple
    if simple or len(terms) < 6 or sum(each is not None for each in terms) < 5:
        return
    odd, even = ([fit for fit in _candidates(terms[at::2]) if _agrees(terms[at::2], fit)] for at in (0, 1))
    if odd and even:
        yield [(odd[0], even[0])[at % 2][at // 2] for at in range(len(terms))]


def _agrees(terms: Terms, fit: list[Fraction]) -> bool:
    return all(term in (None, each) and each >= 0 for term, each in zip(terms, fit, strict=True))


def _candidates(terms: Terms) -> Iterator[list[Fraction]]:
    known = [(at, each) for at, each in enumerate(terms) if each is not None]
    for degree, least in ((1, 2), (2, 4), (3, 5)):
        if len(known) >= least:
            yield [_interpolated(known[: degree + 1], at) for at in range(len(terms))]
    neighbours = [(at, a, b) for (at, a), (after, b) in pairwise(known) if after == at + 1 and a and b]
    if len(known) >= 3 and neighbours:
        start, first, second = neighbours[0]
        yield [first * (second / first) ** (at - start) for at in range(len(terms))]
    if len(known) >= 4 and known[2][0] == 2:
        a, b, c = (each for _, each in known[:3])
        yield _continued([a, b], len(terms), lambda run: run[-1] + run[-2])
        if a != b and ((c - b) / (b - a)).denominator == 1:
            yield _continued([a, b], len(terms), lambda run: b + (run[-1] - a) * (c - b) / (b - a))


def _interpolated(points: list[tuple[int, Fraction]], at: int) -> Fraction:
    weights = (prod(Fraction(at - other, x - other) for other, _ in points if other != x) for x, _ in points)
    return sum((y * weight for (_, y), weight in zip(points, weights, strict=True)), Fraction(0))


def _continued(
    run: list[Fraction], length: int, step: Callable[[list[Fraction]], Fraction]
) -> list[Fraction]:
    while len(run) < length:
        run.append(step(run))
    return run


def _as_fractions(written: list[str]) -> Iterator[list[Fraction]]:
    """The numerators and the denominators each have their own pattern."""
    if all("/" in each or not each[0].isdigit() for each in written):
        above, below = (
            next(
                _fits([Fraction(each.split("/")[part]) if each[0].isdigit() else None for each in written]),
                None,
            )
            for part in (0, 1)
        )
        if above and below:
            yield [top / bottom for top, bottom in zip(above, below, strict=True)]
