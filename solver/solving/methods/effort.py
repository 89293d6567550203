"""How hard a sum is to work in the ordinary order: about the count of single-digit facts that it takes."""

from fractions import Fraction

from solver.core.expression import Expression, Operation, leaves, operations
from solver.core.numbers import decimal_places


def significand(number: Fraction) -> int:
    """125 for 1.25 and for 12500; 0 where the decimal never ends."""
    places = decimal_places(number)
    return 0 if places is None else int(str(abs(int(number * 10**places))).rstrip("0") or 0)


def figures(number: Fraction) -> int:
    return len(str(significand(number) or 999)) if number else 0


def effort(term: Expression) -> float:
    has_fractions = any("/" in leaf.written for leaf in leaves(term))
    return sum(map(_with_fractions if has_fractions else _with_decimals, operations(term)))


def _with_fractions(step: Operation) -> float:
    front, back, result = step.front.value, step.back.value, step.value
    if step.operator not in "+-":
        return 0.3 if 1 in (front, back) else 0.8 if result.denominator == 1 else 1.5 + len(str(result)) / 3
    if result.denominator == 1 or (step.operator == "+" and 1 in (front.denominator, back.denominator)):
        return 0.6
    return 1.5 if front.denominator == back.denominator or 1 in (front.denominator, back.denominator) else 4


def _with_decimals(step: Operation) -> float:
    front, back, result = step.front.value, step.back.value, step.value
    sizes = figures(front), figures(back)
    if step.operator in "+-":
        if min(*sizes, figures(result)) <= 1:
            return 0.3 + figures(result) / 10
        if not (significand(front) and significand(result)):
            return 4
        # How many times coarser the result's last place is than the operands'.
        cleared = abs(result / significand(result) / (front / significand(front)))
        return 0.6 if cleared >= 100 else 1.7 if cleared > 1 else 2 + min(sizes) / 2
    if significand(back) == 1 or (step.operator == "*" and significand(front) == 1):
        return 0.2
    if step.operator == "/":
        return sizes[1] ** 2 * figures(result) if significand(result) != 1 else 0.5
    if min(sizes) == 1 and figures(result) == 1:
        return 0.5
    return sizes[0] * sizes[1] * (1.5 if min(sizes) > 1 else 1)
