"""Variants for a wide language: a needed fact left out, a second question, and 列方程."""

import re
from random import Random

from solver.core.expression import Expression, Number, Operation, Operator, leaves, operations
from solver.core.problem import Problem
from solver.models.formulation import UNKNOWNS, Formulation
from solver.research.data.augmenting.clauses import Variant, is_plainly_stated, read_story, tell, unbound

_DEMANDS = ("（列方程解）", "（用方程解）", "（列方程解答）", "(用方程解答)", "（列方程）")
_INVERSES: dict[Operator, Operator] = {"+": "-", "-": "+", "*": "/", "/": "*"}
_VAGUE = ("一些", "若干{}", "几{}", "很多{}")


def leave_out_a_fact(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    """Without an amount that is added or taken away, a story is often only a shorter story.

    So that one stays and turns vague, and only a rate, a count or the opening amount goes altogether.
    """
    story, used = read_story(problem), {leaf.value for leaf in leaves(equation) if leaf.quantity is not None}
    values = [quantity.working_value for quantity in problem.quantities]
    if story is None or len(used) < 2 or len(set(values)) < len(values):
        return None
    alone = [(at, f.quantities[0][1]) for at, f in enumerate(story.facts) if len(f.quantities) == 1]
    needed = [(at, quantity) for at, quantity in alone if quantity.working_value in used - {1}]
    if not needed:
        return None
    place, quantity = rng.choice(needed)
    facts, fact = list(story.facts), story.facts[place]
    factors = [
        s for step in operations(equation) if step.operator in ("*", "/") for s in (step.front, step.back)
    ]
    is_factor = Number(quantity.working_value) in factors and quantity.kind in ("digits", "numeral")
    if (is_factor or (place == 0 and quantity.kind == "digits")) and facts[1:] and rng.random() < 0.8:
        del facts[place]
    elif quantity.kind == "digits" and quantity.unit and "每" not in fact.text:
        facts[place] = fact._replace(
            text=rng.choice(_VAGUE).format(quantity.unit).join(fact.around(quantity))
        )
    else:
        return None
    return Variant(tell(facts, story.question.text), Formulation(()))


def demand_an_equation(problem: Problem, equation: Expression, rng: Random) -> Variant | None:
    """Working backwards, undone, is the story's own relation: (72＋16)÷2 becomes 2x－16＝72."""
    if (
        read_story(problem) is None
        or not is_plainly_stated(problem)
        or re.search("几分之|百分之|几倍|率", problem.text)
    ):
        return None
    unknown: Expression = UNKNOWNS["x"]
    undone: list[Operator] = []
    known = unbound(equation)
    while isinstance(known, Operation) and known.operator in ("+", "-", "/"):
        # A sum is a total, unless it makes up for what is said to be fewer.
        if known.operator == "+" and undone and not re.search("倍[还]?少|少[0-9]", problem.text):
            break
        undone.append(known.operator)
        is_coefficient = known.operator == "/" and isinstance(unknown, Number)
        sides = (known.back, unknown) if is_coefficient else (unknown, known.back)
        unknown, known = Operation(_INVERSES[known.operator], *sides), known.front
    if undone.count("/") != 1 or (undone[0] == "+" and isinstance(known, Operation)) or len(undone) > 2:
        return None
    return Variant(problem.text + rng.choice(_DEMANDS), Formulation((UNKNOWNS["x"],), ((unknown, known),)))


def ask_both(
    problem: Problem, equation: Expression, other: str, target: Expression, rng: Random
) -> Variant | None:
    """`other` is another question about the story, which `target` answers."""
    story = read_story(problem)
    if story is None or re.search("[0-9，]|假如|如果", other + story.question.text):
        return None
    asked = [(other.rstrip("？"), unbound(target)), (story.question.text, unbound(equation))]
    questions, outputs = zip(*(asked if rng.random() < 0.8 else asked[::-1]), strict=True)
    return Variant(tell(story.facts, rng.choice("？？？，").join(questions)), Formulation(outputs))
