"""Equations for a row that gives only its answer.

Many trees reach a number by luck, so these are candidates for a network to choose among. Only
`surest_equation` names one that can be trusted as it is.
"""

from collections.abc import Collection, Sequence
from fractions import Fraction
from math import sin

from solver.core.canonical import gather_powers
from solver.core.expression import (
    APPLY,
    COMMUTATIVE,
    FOUR_OPERATORS,
    Expression,
    Number,
    Operation,
    is_defined,
    leaves,
    operations,
)
from solver.core.problem import Problem, QuantityKind
from solver.language.constants import grounded_constants, implied_constants
from solver.research.data.equation_search.enumeration import Enumeration, Leaf, Tree
from solver.research.data.equation_search.plausibility import implausibility
from solver.research.data.grounding import allowed_operators, reaches, rounded_places

_MOST_NUMBERS = 9
_MOST_CONSTANTS = 6
_FORMS_KEPT = 3
_SURE_LEAD = 1.5
_MOST_IMPLAUSIBLE = {1: 1.7, 2: 1.7, 3: 1.1, 4: 0.5}
"""What is forgiven, by the count of operations: the longer a tree, the more of its kind are lucky."""


def find_equations(
    problem: Problem,
    answer: Fraction,
    kinds: Collection[QuantityKind],
    constants: Sequence[Number],
    limit: int = 24,
) -> list[Expression]:
    """Expressions of up to five operations over the pool that reach `answer`, the most natural first.

    Every step is positive. The first three formulas come in up to three forms each, and the others in one.
    """
    numbers = [number for number in problem.numbers(kinds) if 0 < number.value < 10**12]
    if not 0 < answer < 10**12 or not 0 < len(numbers) <= _MOST_NUMBERS:
        return []
    grounded = grounded_constants(problem) - {number.value for number in numbers}
    pool = numbers + [constant for constant in constants if constant.value in grounded][:_MOST_CONSTANTS]
    if all(number.quantity is None or number.value == 1 for number in pool):
        return []
    places = rounded_places(answer, problem.text)
    margin = 0 if places is None else 0.5 / 10**places
    operators = allowed_operators(problem.text)
    entries = list(map(_leaf, range(len(pool)), pool))
    first_of_each = {entry.value: entry.uses for entry in reversed(entries)}
    enumeration = Enumeration(entries, sum(first_of_each.values()), operators)
    may_gather = "^" in operators and len({number.value for number in numbers}) == len(numbers)
    built: dict[Tree, Expression | None] = dict(enumerate(pool))
    formulas = []
    for trees in enumeration.search(float(answer), margin):
        forms = {len(trees) > 1 and _shape(form): form for tree in trees if (form := _build(tree, built))}
        scored = [
            (implausibility(form, problem), form)
            for form in forms.values()
            if reaches(form.value, answer, problem.text)
        ]
        if scored:
            formulas.append(sorted(scored, key=lambda each: each[0]))
    formulas.sort(key=lambda scored: scored[0][0])
    found = [
        form for rank, scored in enumerate(formulas) for _, form in scored[: _FORMS_KEPT if rank < 3 else 1]
    ][:limit]
    return list(dict.fromkeys(map(gather_powers, found))) if may_gather else found


def surest_equation(problem: Problem, answer: Fraction, equations: Sequence[Expression]) -> Expression | None:
    """The first of `find_equations`' list, where it is safe to train on with no second opinion.

    It must use every number of the text, have at most four operations and hardly an oddity, and lead every
    other formula by more than an operation's worth. The answer must not be 1, 2 or a number of the text,
    which too many trees reach.
    """
    if not equations:
        return None
    best, *others = equations
    stated = {q.working_value for q in problem.quantities if q.kind != "incidental"}
    if answer in {1, 2, *stated} or not stated - {1} <= {leaf.value for leaf in leaves(best)}:
        return None
    score, steps = implausibility(best, problem), operations(best)
    if score - len(steps) > _MOST_IMPLAUSIBLE.get(len(steps), -1) or not _needs_no_excuse(steps, problem):
        return None
    rivals = (
        other for other in others[: 4 * _FORMS_KEPT] if implausibility(other, problem) < score + _SURE_LEAD
    )
    return best if all(same_formula(best, rival) for rival in rivals) else None


def same_formula(first: Expression, second: Expression) -> bool:
    """Whether two expressions over one pool would still agree if the text had other numbers."""
    stated = {leaf.value for tree in (first, second) for leaf in leaves(tree) if leaf.quantity is not None}
    stated -= {1}

    def value(node: Expression, step: int) -> Fraction:
        if isinstance(node, Number):
            return node.value + step * (node.value * 1009 % 101 + 1) if node.value in stated else node.value
        back = node.back.value if node.operator == "^" else value(node.back, step)
        return APPLY[node.operator](value(node.front, step), back)

    try:
        return all(value(first, step) == value(second, step) for step in (0, 7, 30))
    except ZeroDivisionError:
        return False


def _needs_no_excuse(steps: list[Operation], problem: Problem) -> bool:
    """Rounding midway, or a 1 or 2 that the text doesn't imply, can bend a wrong tree to the answer."""
    if any(step.operator not in (*FOUR_OPERATORS, "^", steps[-1].operator) for step in steps):
        return False
    operands = [each for step in steps if step.operator != "^" for each in (step.front, step.back)]
    outside = {each.value for each in operands if isinstance(each, Number) and each.quantity is None}
    return not outside or outside <= set(implied_constants(problem))


def _leaf(place: int, number: Number) -> Leaf:
    value = float(number.value)
    # A stated 1 is rarely told apart from the constant, so it too may be left out or used again.
    if number.quantity is None or value == 1:
        return Leaf(value, value, 0, 0.2 if value == 1 else 0.4)
    return Leaf(value, value * (1.2 + sin(1 + 12.9898 * value) / 7), 1 << place, 0)


def _build(tree: Tree, built: dict[Tree, Expression | None]) -> Expression | None:
    """The exact expression, or None where a step is one that nobody would write."""
    if tree in built or isinstance(tree, int):
        return built[tree]
    operator, front = tree[0], _build(tree[1], built)
    if operator == "^":
        back: Expression | None = Number(Fraction(2 if tree[2] is None else 3))
    else:
        back = None if tree[2] is None or tree[1] == tree[2] else _build(tree[2], built)
    node = None
    if front and back and is_defined(operator, front.value, back.value):
        node = Operation(operator, front, back)
        if operator in COMMUTATIVE and _place(back) < _place(front):
            node = Operation(operator, back, front)
    built[tree] = node if node and node.value > 0 and not _is_idle(node) else None
    return built[tree]


def _is_idle(step: Operation) -> bool:
    """×1, or a step between two constants, which would smuggle in a third."""
    front, back = step.front, step.back
    if isinstance(front, Number) and isinstance(back, Number) and front.quantity is back.quantity is None:
        return step.operator != "*" or 1 in (front.value, back.value)
    operands = {"*": (front, back), "/": (back,), "^": (front,)}.get(step.operator, ())
    return any(isinstance(operand, Number) and operand.value == 1 for operand in operands)


def _place(node: Expression) -> float:
    """Operands go in text order, after a 1 (as in 1＋20%) and before any other constant."""
    if isinstance(node, Operation):
        return min(_place(node.front), _place(node.back)) if node.front.value != 1 else _place(node.back)
    if node.quantity is None:
        return -1 if node.value == 1 else float("inf")
    return node.quantity


def _shape(node: Expression) -> object:
    """Equal for two trees that differ only in the order of a sum's or a product's operands."""
    if isinstance(node, Number):
        return node.value.as_integer_ratio()
    operands = _shape(node.front), _shape(node.back)
    return node.operator, frozenset(operands) if node.operator in COMMUTATIVE else operands
