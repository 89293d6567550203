"""Values that make several equations true at once."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.core.expression import Operation
from solver.core.polynomials import Polynomial
from solver.language.terms import Sides, Term, as_quotient, symbols, value

Values = dict[str, Fraction]

# Small and large, and with no relation between them that a worksheet would set.
_TRIALS = [Fraction(each) for each in ("37/11", "3/101", "1009/7", "53/59", "71/67", "1e12", "1e-9")]


def solutions(equations: Sequence[Sides], others: Sequence[Term] = ()) -> list[Values]:
    """A sample of the solutions, with values for the symbols of `others` too.

    What the equations leave free takes different positive values in each, so whatever is the same in all
    of them follows from the equations. Empty where there is no solution, or none can be found.
    """
    names = symbols(*(side for sides in equations for side in sides), *others)
    forms = [as_quotient(Operation("-", *sides))[0] for sides in equations]
    found = []
    for start in range(len(_TRIALS)):
        trials = (_TRIALS[(start + step * (1 + start % 3)) % len(_TRIALS)] + step // 7 for step in range(99))
        values = _solve(forms, names, trials)
        if values is not None and all(_holds(sides, values) for sides in equations) and values not in found:
            found.append(values)
    return found


def settled(term: Term, samples: Sequence[Values]) -> Fraction | None:
    """The term's value, where it is the same in every solution."""
    values = {value(term, sample) for sample in samples}
    return values.pop() if len(values) == 1 else None


def _holds(sides: Sides, values: Values) -> bool:
    front = value(sides[0], values)
    return front is not None and front == value(sides[1], values)


def _solve(forms: list[Polynomial], names: list[str], trials: Iterator[Fraction]) -> Values | None:
    known: list[tuple[str, Polynomial]] = []
    while forms := list(filter(None, forms)):
        if not all(form.degree for form in forms):
            return None
        name, form = _eliminate(forms) or (forms[0].symbols[0], None)
        if form is None and len(forms[0].symbols) == 1:
            return None
        known.append((name, Polynomial.of(next(trials)) if form is None else form))
        forms = [each.substituted(dict(known[-1:])) for each in forms]
    values = {name: next(trials) for name in names if name not in dict(known)}
    for name, form in reversed(known):
        values[name] = form.value(values)
    return values


def _eliminate(forms: list[Polynomial]) -> tuple[str, Polynomial] | None:
    """A symbol, and what one equation says that it equals. Of two roots, only one may be positive."""
    for form in forms:
        for name in form.symbols:
            if (factor := form.coefficient(name)) and sum(name in monomial for monomial in form.terms) == 1:
                return name, Polynomial.of(name) - form * Polynomial.of(1 / factor)
    for form in forms:
        roots = form.roots() or []
        if len(roots := [root for root in roots if root >= 0]) == 1:
            return form.symbols[0], Polynomial.of(roots[0])
    return None
