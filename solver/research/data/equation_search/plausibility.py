"""How far an equation is from one that a teacher would write, judged without understanding the story."""

import re

from solver.core.expression import FOUR_OPERATORS, PRECEDENCE, Expression, Number, Operation, operations
from solver.core.problem import SHARE_KINDS, Problem
from solver.research.data.equation_search.enumeration import REUSE_COST, ROUNDING_COST, UNUSED_COST

_SHARE, _UNKNOWN = "%", ""
_NAMES_A_COMMON_MEASURE = re.compile("公[因约約倍][数數]")


def implausibility(equation: Expression, problem: Problem) -> float:
    """One for each operation, and more for each sign of luck.

    The signs are a number left out or used again, a constant, a sum of unlike things, a step that changes
    nothing, and a recurring decimal in a problem without fractions.
    """
    pooled = [quantity for quantity in problem.quantities if quantity.kind != "incidental"]
    unused = [quantity.working_value.as_integer_ratio() for quantity in pooled]
    is_tidy = equation.value.denominator in (1, 2, 4, 5, 10) and all(q.kind != "fraction" for q in pooled)
    used: set[tuple[int, int]] = set()
    score = 0.0

    def unit(node: Expression) -> str:
        nonlocal score
        if isinstance(node, Operation):
            return step_unit(node)
        ratio = node.value.as_integer_ratio()
        used.add(ratio)
        if ratio in unused:
            unused.remove(ratio)
        elif ratio == (1, 1):
            score += 0.2
        else:
            score += 0.4 if node.quantity is None else REUSE_COST
        if node.quantity is None or ratio == (1, 1):
            return _UNKNOWN
        quantity = problem.quantities[node.quantity]
        return quantity.working_unit or (_SHARE if quantity.kind in SHARE_KINDS else _UNKNOWN)

    def step_unit(step: Operation) -> str:
        nonlocal score
        score += 1 + 0.7 * (is_tidy and 10**6 % step.value.denominator != 0)
        front = unit(step.front)
        if step.operator == "^":
            return _UNKNOWN
        back = unit(step.back)
        # Of two forms of one formula, 32－9＋13 is likelier than 32＋(13－9).
        is_nested = isinstance(step.back, Operation) and PRECEDENCE.get(
            step.back.operator, 0
        ) == PRECEDENCE.get(step.operator)
        score += 0.05 * is_nested
        if step.operator in ("+", "-"):
            if front and back and front != back:
                score += 2 if _SHARE in (front, back) else 1
            # Of the constants, only 1 and the angles are commonly added or taken away.
            score += sum(map(_is_factor, (step.front, step.back)))
            return front or back
        if step.operator not in FOUR_OPERATORS:
            score += ROUNDING_COST + 2 * (_SHARE in (front, back))
        score += step.back.value == 1 or (step.operator == "*" and step.front.value == 1)
        if back == _SHARE or (step.operator == "*" and front == _SHARE):
            return front if back == _SHARE else back
        return _UNKNOWN

    unit(equation)
    if _NAMES_A_COMMON_MEASURE.search(problem.text):
        score += 3 * all(step.operator not in ("gcd", "lcm") for step in operations(equation))
    # A number is often stated twice for one thing.
    missed = set(unused) - used - {(1, 1)}
    return score + UNUSED_COST * len(missed) + 0.4 * sum(ratio in used for ratio in unused)


def _is_factor(node: Expression) -> bool:
    return isinstance(node, Number) and node.quantity is None and node.value not in (1, 90, 180, 360)
