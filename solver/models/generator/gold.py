"""Gold equations as post-order steps over pool positions (thesis 3.1.2)."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.core.canonical import bind, multiply_out_powers, normalise
from solver.core.expression import COMMUTATIVE, Expression, Number, Operation, leaves, operations
from solver.models.generator.config import GeneratorConfig
from solver.models.trace import StepOperator

Obstacle = Literal[
    "unreadable_equation",
    "wrong_answer",
    "no_numbers",
    "outside_number",
    "outside_operator",
    "too_many_steps",
]
OBSTACLES: dict[Obstacle, str] = {
    "unreadable_equation": "has no equation that can be computed",
    "wrong_answer": "its equation doesn't give its answer",
    "no_numbers": "no number in its text can enter the pool",
    "outside_number": "its equation needs a number that is neither in the text nor a constant",
    "outside_operator": "its equation needs an operation that the generator lacks",
    "too_many_steps": "its equation has more operations than the generator may take",
}


class Inexpressible(Exception):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle


class GoldChoice(NamedTuple):
    """An operand is every pool position that holds it: an equation can't say which 3 it means."""

    operator: StepOperator
    front: tuple[int, ...]
    back: tuple[int, ...] = ()


class GoldStep(NamedTuple):
    choices: tuple[GoldChoice, ...]
    """Those that lead to the gold tree from here, in another order perhaps. The equation's own is first."""
    taken: int = 0
    result: float = 0.0


def gold_steps(
    equation: Expression, numbers: Sequence[Number], config: GeneratorConfig, rng: random.Random | None = None
) -> list[GoldStep]:
    """The steps that build `equation`, ending in `=`. A repeated subtree is computed once.

    With `rng`, and with equivalent orders on, independent subtrees are built in a random order.
    """
    tree = _gold_tree(equation, numbers, config)
    pending = list(dict.fromkeys(operations(tree)))
    if len(pending) > config.max_operations:
        raise Inexpressible("too_many_steps")
    places = _leaf_positions(tree, pending, numbers, config)
    constants = [constant.value for constant in config.constant_numbers()]

    def choice(node: Operation) -> GoldChoice:
        if node.operator == "^":
            return GoldChoice("^", places[node.front], (len(numbers) + constants.index(node.back.value),))
        return GoldChoice(node.operator, places[node.front], places[node.back])

    steps: list[GoldStep] = []
    while pending:
        ready = [node for node in pending if node.front in places and node.back in places]
        choices = [choice(node) for node in (ready if config.equivalent_orders else ready[:1])]
        taken = rng.randrange(len(choices)) if rng else 0
        if config.equivalent_orders:
            choices += [GoldChoice(o, b, f) for o, f, b in choices if o in COMMUTATIVE and f != b]
        places[ready[taken]] = (len(numbers) + len(constants) + len(steps),)
        steps.append(GoldStep(tuple(dict.fromkeys(choices)), taken, float(ready[taken].value)))
        pending.remove(ready[taken])
    return [*steps, GoldStep((GoldChoice("=", places[tree]),))]


def _gold_tree(equation: Expression, numbers: Sequence[Number], config: GeneratorConfig) -> Expression:
    if not numbers:
        raise Inexpressible("no_numbers")
    has_powers = "^" in config.operators and {"2", "3"} <= set(config.constants)
    tree = bind(equation if has_powers else multiply_out_powers(equation), numbers)
    if any(node.operator not in config.operators for node in operations(tree)):
        raise Inexpressible("outside_operator")
    return normalise(tree) if config.equation_normalisation else tree


def _leaf_positions(
    tree: Expression, steps: Sequence[Operation], numbers: Sequence[Number], config: GeneratorConfig
) -> dict[Expression, tuple[int, ...]]:
    """A stated 2 is not the constant 2, unless the equation uses more 2s than the text states."""
    pool = [entry.value.as_integer_ratio() for entry in (*numbers, *config.constant_numbers())]
    uses = Counter(
        side for node in steps for side in (node.front, node.back)[: 1 if node.operator == "^" else 2]
    )
    places: dict[Expression, tuple[int, ...]] = {}
    for leaf in set(leaves(tree)):
        ratio = leaf.value.as_integer_ratio()
        holders = [index for index, entry in enumerate(pool) if entry == ratio]
        if not holders:
            raise Inexpressible("outside_number")
        stated = [index for index in holders if index < len(numbers)]
        is_surely_stated = leaf.value != 1 and len(stated) >= max(1, uses[leaf])
        places[leaf] = tuple(stated if is_surely_stated else holders)
    return places
