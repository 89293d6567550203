"""Gold equations as post-order steps over pool positions (thesis 3.1.2)."""

import random
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from solver.core.canonical import bind, multiply_out_powers, normalise
from solver.core.expression import COMMUTATIVE, Expression, Number, Operation, leaves, operations
from solver.models.formulation import NO_ANSWER, Comparison, Formulation
from solver.models.generator.config import GeneratorConfig
from solver.models.trace import Statement, StepOperator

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
    equation: Expression | Formulation,
    numbers: Sequence[Number],
    config: GeneratorConfig,
    rng: random.Random | None = None,
) -> list[GoldStep]:
    """The steps that build `equation`, ending in `=`. A repeated subtree is computed once.

    With `rng`, and with equivalent orders on, independent subtrees are built in a random order.
    A formulation's unknowns must not be solved for.
    """
    whole = Formulation.of(equation)
    if not numbers:
        raise Inexpressible("no_numbers")
    if whole.plain is None and not config.wide_language:
        raise Inexpressible("outside_operator")
    whole = whole.map(lambda tree: _gold_tree(tree, numbers, config))
    writer = _Writer(list(whole.trees()), numbers, config, rng)
    for sides in whole.equations:
        writer.state("equals", *map(writer.build, sides))
    for place, output in enumerate(whole.outputs, 1):
        given = writer.compare(output) if isinstance(output, Comparison) else writer.build(output)
        if place < len(whole.outputs):
            writer.state("answer", given[:1], given[:1])
    if len(writer.steps) > config.max_operations:
        raise Inexpressible("too_many_steps")
    return [*writer.steps, GoldStep((GoldChoice("=", given if whole.outputs else (writer.start - 1,)),))]


class _Writer:
    """Each method adds steps, and returns the pool positions of what they make."""

    def __init__(
        self,
        trees: Sequence[Expression],
        numbers: Sequence[Number],
        config: GeneratorConfig,
        rng: random.Random | None,
    ) -> None:
        self._config, self._rng, self._count = config, rng, len(numbers)
        self._places = _leaf_positions(trees, numbers, config)
        self.start = len(numbers) + len(config.fixed_entries())
        self.steps: list[GoldStep] = []

    def build(self, tree: Expression) -> tuple[int, ...]:
        places = self._places
        pending = [node for node in dict.fromkeys(operations(tree)) if node not in places]
        while pending:
            ready = [node for node in pending if node.front in places and node.back in places]
            choices = [
                self._choice(node) for node in (ready if self._config.equivalent_orders else ready[:1])
            ]
            taken = self._rng.randrange(len(choices)) if self._rng else 0
            places[ready[taken]] = self._add(choices, taken, ready[taken].value)
            pending.remove(ready[taken])
        return places[tree]

    def compare(self, comparison: Comparison) -> tuple[int, ...]:
        front, *others = map(self.build, comparison.sides)
        for back in others:
            front = self.state(comparison.relation, front, back)
        return front

    def state(self, operator: Statement, front: tuple[int, ...], back: tuple[int, ...]) -> tuple[int, ...]:
        return self._add([GoldChoice(operator, front, back)], 0, Fraction(0))

    def _choice(self, node: Operation) -> GoldChoice:
        if node.operator != "^":
            return GoldChoice(node.operator, self._places[node.front], self._places[node.back])
        exponent = self._config.constant_numbers().index(Number(node.back.value))
        return GoldChoice("^", self._places[node.front], (self._count + exponent,))

    def _add(self, choices: list[GoldChoice], taken: int, result: Fraction) -> tuple[int, ...]:
        if self._config.equivalent_orders:
            choices += [
                GoldChoice(o, b, f) for o, f, b in choices if o in (*COMMUTATIVE, "equals") and f != b
            ]
        self.steps.append(GoldStep(tuple(dict.fromkeys(choices)), taken, float(result)))
        return (self.start + len(self.steps) - 1,)


def _gold_tree(equation: Expression, numbers: Sequence[Number], config: GeneratorConfig) -> Expression:
    has_powers = "^" in config.operators and {"2", "3"} <= set(config.constants)
    tree = bind(equation if has_powers else multiply_out_powers(equation), numbers)
    if any(node.operator not in config.operators for node in operations(tree)):
        raise Inexpressible("outside_operator")
    return normalise(tree) if config.equation_normalisation else tree


def _leaf_positions(
    trees: Sequence[Expression], numbers: Sequence[Number], config: GeneratorConfig
) -> dict[Expression, tuple[int, ...]]:
    """A stated 2 is not the constant 2, unless the equation uses more 2s than the text states."""
    fixed = [entry for entry in config.fixed_entries() if entry.written != NO_ANSWER]
    pool = [entry.value.as_integer_ratio() for entry in (*numbers, *fixed)]
    steps = {node for tree in trees for node in operations(tree)}
    uses = Counter(
        side for node in steps for side in (node.front, node.back)[: 1 if node.operator == "^" else 2]
    )
    places: dict[Expression, tuple[int, ...]] = {}
    for leaf in {leaf for tree in trees for leaf in leaves(tree)}:
        ratio = leaf.value.as_integer_ratio()
        holders = [index for index, entry in enumerate(pool) if entry == ratio]
        if not holders:
            raise Inexpressible("outside_number")
        stated = [index for index in holders if index < len(numbers)]
        is_surely_stated = leaf.value != 1 and len(stated) >= max(1, uses[leaf])
        places[leaf] = tuple(stated if is_surely_stated else holders)
    return places
