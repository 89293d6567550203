"""An equation in one unknown, solved by doing the same to both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from solver.core.expression import INVERSE, PRECEDENCE, Number, Operation, Operator, leaves, operations
from solver.core.polynomials import Polynomial
from solver.language.terms import (
    Joined,
    Sides,
    Term,
    as_quotient,
    number_like,
    polynomial,
    substituted,
    symbol,
    symbols,
    value,
    without_times,
    write_term,
)

_MOST_MOVES = 24


def root_of(front: Term, back: Term) -> Fraction | None:
    """Where there is exactly one that isn't negative, or else exactly one at all."""
    if len(names := symbols(front, back)) != 1:
        return None
    difference = Operation("-", front, back)
    roots = [
        root for root in as_quotient(difference)[0].roots() or [] if value(difference, {names[0]: root}) == 0
    ]
    roots = [root for root in roots if root >= 0] or roots
    return roots[0] if len(roots) == 1 else None


def equation_steps(front: Term, back: Term) -> list[Sides] | None:
    """From the line after the equation down to `x＝3`. None where it is beyond these moves."""
    steps = [*operations(front), *operations(back)]
    if any(step.operator not in PRECEDENCE for step in steps) or root_of(front, back) is None:
        return None
    lines: list[Sides] = [(without_times(front), without_times(back))]
    for _ in range(_MOST_MOVES):
        left, right = lines[-1]
        if isinstance(left, Number) and left.is_unknown and isinstance(right, Number):
            return lines[1:] or lines
        if not (moved := list(_move(left, right, (front, back)))):
            return None
        lines += moved
    return None


def equation_lines(front: Term, back: Term) -> list[str] | None:
    steps = equation_steps(front, back)
    return None if steps is None else list(dict.fromkeys(map(write_equation, steps)))


def write_equation(sides: Sides) -> str:
    return "＝".join(map(write_term, sides))


def checked_sides(front: Term, back: Term, root: Number) -> tuple[str, str]:
    """Each side with the root put in, and its value: `4×3－2.4＝9.6`."""
    filled = [substituted(side, dict.fromkeys(symbols(side), root)) for side in (front, back)]
    first, second = (
        write_term(side) + ("" if isinstance(side, Number) else f"＝{write_term(_worked(side, filled))}")
        for side in filled
    )
    return first, second


def isolated(front: Term, back: Term) -> Term | None:
    """The arithmetic that finds an unknown which stands in one place: 120÷8 for □×8＝120."""
    if _count(front) + _count(back) != 1:
        return None
    if _count(back):
        return isolated(back, front)
    if isinstance(front, Number):
        return None if value(back) is None else back
    if front.operator not in INVERSE:
        return None
    if _count(front.front):
        return isolated(front.front, Operation(INVERSE[front.operator], back, front.back))
    if front.operator in "+*":
        return isolated(front.back, Operation(INVERSE[front.operator], back, front.front))
    return isolated(front.back, Operation(front.operator, front.front, back))


def _count(term: Term) -> int:
    return sum(leaf.is_unknown for leaf in leaves(term))


def _move(front: Term, back: Term, like: Sequence[Term]) -> Iterator[Sides]:
    if crossed := _crossed(front, back):
        yield crossed
    elif (worked := (_worked(front, like), _worked(back, like))) != (front, back):
        yield worked
    elif not _count(front):
        yield back, front
    elif _count(front) + _count(back) > 1:
        yield from _collect(front, back, like)
    elif isinstance(front, Operation) and front.operator in INVERSE:
        yield from _undo(front, back, like)


def _worked(term: Term, like: Sequence[Term]) -> Term:
    """With whatever has no unknown in it worked out."""
    if isinstance(term, Number):
        return term
    if not _count(term):
        return number_like(term.value, like)
    return replace(term, front=_worked(term.front, like), back=_worked(term.back, like))


def _crossed(front: Term, back: Term) -> Sides | None:
    """In a proportion the outer terms and the inner terms have the same product."""
    first, second = _ratio_terms(front), _ratio_terms(back)
    if not first or not second:
        return None
    outer, inner = _times(first[0], second[1]), _times(first[1], second[0])
    return (outer, inner) if _count(outer) else (inner, outer)


def _ratio_terms(term: Term) -> Sides | None:
    if isinstance(term, Number):
        parts = term.written.split("/")
        is_fraction = len(parts) == 2 and all(part.isdecimal() for part in parts)
        return (Number(Fraction(parts[0])), Number(Fraction(parts[1]))) if is_fraction else None
    is_ratio = isinstance(term, Joined) or _count(term.back)
    return (term.front, term.back) if term.operator == "/" and is_ratio else None


def _times(first: Term, second: Term) -> Term:
    """`4x` and `4(x＋1)`, but `12×5`."""
    number, other = (second, first) if _count(first) else (first, second)
    is_sum = isinstance(other, Operation) and other.operator in "+-"
    if isinstance(number, Number) and not _count(number) and _count(other):
        if number.value == 1:
            return other
        if is_sum or isinstance(other, Number):
            return Joined("*", number, other)
    return Operation("*", first, second)


def _undo(front: Operation, back: Term, like: Sequence[Term]) -> Iterator[Sides]:
    inverse = INVERSE[front.operator]
    if _count(front.back) and front.operator in "-/":
        yield Operation(inverse, front, front.back), Operation(inverse, back, front.back)
        yield _times(back, front.back) if inverse == "*" else Operation("+", back, front.back), front.front
        return
    kept, known = (front.front, front.back) if _count(front.front) else (front.back, front.front)
    if not (inverse == "/" and known.value == 1):
        yield Operation(inverse, front, known), (back := Operation(inverse, back, known))
    yield kept, _worked(back, like)


def _collect(front: Term, back: Term, like: Sequence[Term]) -> Iterator[Sides]:
    """Open the brackets and join like terms; then take the smaller multiple of x from both sides."""
    first, second = polynomial(front), polynomial(back)
    if first is None or second is None or max(first.degree, second.degree) > 1:
        return
    [name] = symbols(front, back)
    opened = _opened(front, name, like), _opened(back, name, like)
    tidied = _linear(first, name, like), _linear(second, name, like)
    if write_equation(tidied) != write_equation((front, back)):
        if factored := _factored(front, name, like):
            yield factored, back
        elif write_equation(opened) != write_equation((front, back)):
            yield opened
        yield tidied
        return
    smaller = min(first.coefficient(name), second.coefficient(name))
    taken = _multiple(abs(smaller), name, like)
    sign: Operator = "-" if smaller > 0 else "+"
    yield Operation(sign, front, taken), Operation(sign, back, taken)
    change = Polynomial([((name,), smaller)])
    yield _linear(first - change, name, like), _linear(second - change, name, like)


def _addends(term: Term, sign: int = 1) -> Iterator[Polynomial]:
    if isinstance(term, Operation) and term.operator in "+-":
        yield from _addends(term.front, sign)
        yield from _addends(term.back, -sign if term.operator == "-" else sign)
    else:
        form = (polynomial(term) or Polynomial()) * Polynomial.of(sign)
        yield from (Polynomial([each]) for each in form.terms.items())


def _opened(term: Term, name: str, like: Sequence[Term]) -> Term:
    return _added([each for form in _addends(term) for each in form.terms.items()], name, like)


def _linear(form: Polynomial, name: str, like: Sequence[Term]) -> Term:
    return _added(sorted(form.terms.items(), key=lambda each: (each[1] < 0, not each[0])), name, like)


def _added(terms: list[tuple[tuple[str, ...], Fraction]], name: str, like: Sequence[Term]) -> Term:
    total: Term | None = None
    for monomial, factor in terms:
        size = factor if total is None else abs(factor)
        part = _multiple(size, name, like) if monomial else number_like(size, like)
        total = part if total is None else Operation("+" if factor > 0 else "-", total, part)
    return total or Number(Fraction(0))


def _multiple(factor: Fraction, name: str, like: Sequence[Term]) -> Term:
    return _times(number_like(factor, like), symbol(name))


def _factored(term: Term, name: str, like: Sequence[Term]) -> Term | None:
    """`(7－2.5)x`"""
    forms = list(_addends(term))
    if len(forms) < 2 or not all(form.degree for form in forms):
        return None
    return Joined("*", _added([((), form.coefficient(name)) for form in forms], name, like), symbol(name))
