"""简便计算: rewrite a sum by each law that applies, and keep the way that takes the least effort."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from solver.core.expression import INVERSE, PRECEDENCE, Number, Operation, Operator, leaves, operations
from solver.core.numbers import round_half_up
from solver.language.terms import Bracketed, Term, number_like, value
from solver.solving.methods.effort import effort, figures, significand

_MOST_NUMBERS = 8
_PARTNERS = {25: 4, 125: 8, 5: 2, 75: 4, 15: 2, 35: 2, 45: 2}
"""By their digits, the factors that make something round together."""


class Shortcut(NamedTuple):
    laws: tuple[str, ...]
    """Keys of `assets/translations/laws.toml`."""
    lines: tuple[Term, ...]
    """Each equal to the sum. The last is worked out in the ordinary order."""


class _Part(NamedTuple):
    term: Term
    is_inverse: bool = False
    """Subtracted, or divided by."""


def find_shortcut(term: Term) -> Shortcut | None:
    """None where no law saves a fifth of the work."""
    if len(leaves(term)) > _MOST_NUMBERS or any(step.operator not in PRECEDENCE for step in operations(term)):
        return None
    ways = [way for way in _ways(term) if _is_workable(way.lines[-1])]
    best = min(ways, key=lambda way: effort(way.lines[-1]) + len(way.lines) / 10, default=None)
    return best if best and effort(best.lines[-1]) <= 0.8 * effort(term) else None


def _is_workable(term: Term) -> bool:
    return value(term) is not None and all(step.value >= 0 for step in operations(term))


def _ways(term: Term) -> Iterator[Shortcut]:
    if isinstance(term, Number):
        return
    if term.operator in "+-":
        yield from _regrouped(_parts(term, "+"), "+")
        yield from _factored(term)
        yield from _rounded_addends(term)
    elif term.operator in "*/":
        yield from _regrouped(_parts(term, "*"), "*")
        yield from _split_factor(term)
        yield from _distributed(term)
    # A product's own factors have all been tried together.
    is_continued = term.operator in "*/" and len(_parts(term.front, "*")) > 1
    for way in () if is_continued else _ways(term.front):
        yield Shortcut(way.laws, tuple(replace(term, front=line) for line in way.lines))
    for way in _ways(term.back):
        yield Shortcut(way.laws, tuple(replace(term, back=line) for line in way.lines))


def _parts(term: Term, operator: Operator, is_inverse: bool = False) -> list[_Part]:
    """The addends or the factors, with the brackets between them opened."""
    if isinstance(term, Number) or term.operator not in (operator, INVERSE[operator]):
        return [_Part(term, is_inverse)]
    back = _parts(term.back, operator, is_inverse != (term.operator != operator))
    return _parts(term.front, operator, is_inverse) + back


def _joined(parts: list[_Part], operator: Operator) -> Term:
    """The first that isn't inverse leads."""
    first = next(place for place, part in enumerate(parts) if not part.is_inverse)
    return reduce(
        lambda term, part: Operation(INVERSE[operator] if part.is_inverse else operator, term, part.term),
        parts[:first] + parts[first + 1 :],
        parts[first].term,
    )


def _paired(first: _Part, second: _Part, operator: Operator) -> _Part:
    if first.is_inverse == second.is_inverse:
        return _Part(Bracketed(operator, first.term, second.term), first.is_inverse)
    kept, taken = (second, first) if first.is_inverse else (first, second)
    if operator == "+" and kept.term.value < taken.term.value:
        return _Part(Bracketed("-", taken.term, kept.term), True)
    return _Part(Bracketed(INVERSE[operator], kept.term, taken.term))


def _pairings(places: list[int]) -> Iterator[list[tuple[int, ...]]]:
    if len(places) < 2:
        yield [(place,) for place in places]
        return
    first, *rest = places
    for other in rest:
        for groups in _pairings([place for place in rest if place != other]):
            yield [(first, other), *groups]
    yield from ([(first,), *groups] for groups in _pairings(rest))


def _regrouped(parts: list[_Part], operator: Operator) -> Iterator[Shortcut]:
    if not 2 < len(parts) <= 6:
        return
    name = "addition" if operator == "+" else "multiplication"
    for groups in _pairings(list(range(len(parts)))):
        grouped = [
            _paired(parts[group[0]], parts[group[1]], operator) if group[1:] else parts[group[0]]
            for group in groups
        ]
        if all(part.is_inverse for part in grouped):
            continue
        order = [place for group in groups for place in group]
        if all(part.is_inverse for part in parts[1:]):
            laws = ["subtraction" if operator == "+" else "division"]
        else:
            laws = [f"{name}_commutes"] * (order != sorted(order))
            laws += [f"{name}_associates"] * (not laws or any(group[1:] for group in groups[1:]))
        yield Shortcut(tuple(laws), (_joined(grouped, operator),))
    if len(parts) > 3 and all(part.is_inverse for part in parts[1:]):
        taken = _joined([_Part(part.term) for part in parts[1:]], operator)
        law = "subtraction" if operator == "+" else "division"
        yield Shortcut((law,), (Operation(INVERSE[operator], parts[0].term, taken),))


def _split_factor(term: Operation) -> Iterator[Shortcut]:
    """25×32 is 25×(4×8), 630÷35 is 630÷7÷5, and 700÷25 is (700×4)÷(25×4)."""
    parts = _parts(term, "*")
    if len(parts) > 4 or any(not isinstance(part.term, Number) or "/" in part.term.written for part in parts):
        return
    if len(parts) == 2 and term.operator == "/" and significand(term.back.value) in (25, 125):
        scale = Number(Fraction(_PARTNERS[significand(term.back.value)]))
        scaled = Operation("/", Bracketed("*", term.front, scale), Bracketed("*", term.back, scale))
        yield Shortcut(("same_quotient",), (scaled,))
    partners = {_PARTNERS.get(significand(part.term.value)) for part in parts}
    partners -= {2} if len(parts) > 2 and 4 not in partners and 8 not in partners else set()
    for place, part in enumerate(parts):
        digits = significand(part.term.value)
        for factor in range(2, 10):
            if digits > 9 and digits % factor == 0 and (part.is_inverse or factor in partners):
                pieces = Number(Fraction(factor)), Number(part.term.value / factor)
                before, after = parts[:place], parts[place + 1 :]
                shown = _joined([*before, _Part(Bracketed("*", *pieces), part.is_inverse), *after], "*")
                for way in _regrouped(
                    [*before, *(_Part(each, part.is_inverse) for each in pieces), *after], "*"
                ):
                    yield Shortcut(way.laws, (shown, *way.lines))


def _near_round(number: Term, others: list[Fraction]) -> Iterator[Operation]:
    """99 as 100－1, 10.1 as 10＋0.1, and beside 3/86, 87 as 86＋1."""
    if (
        not isinstance(number, Number)
        or "/" in number.written
        or figures(number.value) < 2
        or number.value <= 0
    ):
        return
    unit = number.value / significand(number.value)
    rounded = round_half_up(number.value / unit, 1 - figures(number.value)) * unit
    nearby = [Fraction(other.denominator) for other in others if abs(other.denominator - number.value) == 1]
    is_near = abs(rounded - number.value) <= unit * (8 if figures(number.value) > 2 else 4)
    for whole in [rounded] * is_near + nearby:
        yield Bracketed(
            "+" if whole < number.value else "-", Number(whole), Number(abs(number.value - whole))
        )


def _rounded_addends(term: Operation) -> Iterator[Shortcut]:
    parts = _parts(term, "+")
    nears = [next(_near_round(part.term, []), None) for part in parts]
    nears = [near if near and near.back.value * 20 <= near.front.value else None for near in nears]
    if parts[0].term.value == 9 and all(nears[1:]):
        nears[0] = Bracketed("-", Number(Fraction(10)), Number(Fraction(1)))
    for chosen in (nears, [*[None] * (len(parts) - 1), nears[-1]])[: 1 if all(nears) and nears[2:] else 2]:
        shown = [_Part(near or part.term, part.is_inverse) for near, part in zip(chosen, parts, strict=True)]
        opened = [_parts(each.term, "+", each.is_inverse) for each in shown]
        ordered = [each[0] for each in opened] + [part for each in opened for part in each[1:]]
        if any(chosen):
            yield Shortcut(("round_numbers",), (_joined(shown, "+"), _joined(ordered, "+")))


def _distributed(term: Operation) -> Iterator[Shortcut]:
    for is_back in (False, True) if term.operator == "*" else (False,):
        inner, other = (term.back, term.front) if is_back else (term.front, term.back)

        def times(each: Term, other: Term = other, is_back: bool = is_back) -> Term:
            return Operation(term.operator, *((other, each) if is_back else (each, other)))

        splits = _near_round(inner, [other.value]) if term.operator == "*" else ()
        for total in (inner, *splits):
            if len(parts := _parts(total, "+")) > 1:
                spread = _joined([_Part(times(part.term), part.is_inverse) for part in parts], "+")
                yield Shortcut(("distributes",), (spread,) if total is inner else (times(total), spread))
    # (1/5＋1/7)×5×7
    first, *others = _parts(term, "*")
    if len(others) == 2 and len(parts := _parts(first.term, "+")) > 1:
        spread = _joined([_Part(_joined([_Part(p.term), *others], "*"), p.is_inverse) for p in parts], "+")
        yield Shortcut(("distributes",), (spread,))


def _factored(term: Operation) -> Iterator[Shortcut]:
    addends = _parts(term, "+")
    products = [_parts(addend.term, "*") for addend in addends]
    commons = [factor for product in products[:2] for factor in product if isinstance(factor.term, Number)]
    for common in commons:
        rests = [_without(product, common, term) for product in products]
        for count in range(len(addends), 1, -1):
            for chosen in combinations([place for place, rest in enumerate(rests) if rest], count):
                if not addends[chosen[0]].is_inverse:
                    yield _gathered(addends, {place: rests[place] or common.term for place in chosen}, common)


def _gathered(addends: list[_Part], rests: dict[int, Term], common: _Part) -> Shortcut:
    def with_common(rest: Term, is_first: bool) -> Term:
        pair = [common, _Part(rest)]
        return _joined(pair if is_first else pair[::-1], "*")

    first = addends[min(rests)].term
    leads = isinstance(first, Number) or first.front == common.term
    others = [addend for place, addend in enumerate(addends) if place not in rests]
    inside = [_Part(rest, addends[place].is_inverse) for place, rest in rests.items()]
    alike = _joined(
        [*(_Part(with_common(part.term, leads), part.is_inverse) for part in inside), *others], "+"
    )
    gathered = _joined([_Part(with_common(_joined(inside, "+"), leads)), *others], "+")
    is_shown = sorted(leaf.value for leaf in leaves(alike)) != sorted(
        leaf.value for addend in addends for leaf in leaves(addend.term)
    )
    return Shortcut(("distributes",), (alike, gathered) if is_shown else (gathered,))


def _without(product: list[_Part], common: _Part, whole: Term) -> Term | None:
    """What multiplies the common factor, which may be there as 46 for 4.6, or as ÷5 for ×1/5."""

    def size(part: _Part) -> Fraction:
        return 1 / part.term.value if part.is_inverse else part.term.value

    if not common.term.value or len(product) > 2:
        return None
    for place, factor in enumerate(product):
        scale = size(factor) / size(common)
        if significand(scale) == 1 and (scale == 1 or figures(common.term.value) > 1):
            rest = product[:place] + product[place + 1 :]
            if scale == 1 and rest and not rest[0].is_inverse:
                return rest[0].term
            if all(isinstance(part.term, Number) for part in rest):
                return number_like(scale * (size(rest[0]) if rest else 1), [whole])
    return None
