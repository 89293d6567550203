"""Gold equations as post-order steps over pool positions (thesis 3.1.2)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.arithmetic.canonical import bind, multiply_out_powers, normalise
from solver.arithmetic.expression import Expression, Number, leaves
from solver.model.config import GeneratorConfig
from solver.model.trace import StepOperator

Obstacle = Literal["unreadable_equation", "wrong_answer", "no_numbers", "outside_number", "too_many_steps"]
OBSTACLES: dict[Obstacle, str] = {
    "unreadable_equation": "has no equation that can be computed with + − × ÷",
    "wrong_answer": "its equation doesn't give its answer",
    "no_numbers": "no number in its text can enter the pool",
    "outside_number": "its equation needs a number that is neither in the text nor a constant",
    "too_many_steps": "its equation has more operations than the generator may take",
}


class Inexpressible(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


class GoldStep(NamedTuple):
    """An operand is every pool position that holds it: an equation can't say which 3 it means."""

    operator: StepOperator
    front: tuple[int, ...]
    back: tuple[int, ...] = ()


def gold_steps(equation: Expression, numbers: Sequence[Number], config: GeneratorConfig) -> list[GoldStep]:
    """The steps that build `equation`, ending in `=`. A repeated subtree is computed once."""
    if not numbers:
        raise Inexpressible("no_numbers")
    tree = bind(multiply_out_powers(equation), numbers)
    if config.equation_normalisation:
        tree = normalise(tree)
    pool: list[Expression] = [*numbers, *config.constant_numbers()]
    if any(leaf not in pool for leaf in leaves(tree)):
        raise Inexpressible("outside_number")
    steps: list[GoldStep] = []

    def positions(node: Expression) -> tuple[int, ...]:
        if not isinstance(node, Number) and node not in pool:
            steps.append(GoldStep(node.operator, positions(node.front), positions(node.back)))
            pool.append(node)
        return tuple(index for index, entry in enumerate(pool) if entry == node)

    answer = positions(tree)
    if len(steps) > config.max_operations:
        raise Inexpressible("too_many_steps")
    return [*steps, GoldStep("=", answer)]
