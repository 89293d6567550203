from fractions import Fraction

import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from solver.arithmetic.expression import APPLY, Number, Operation
from solver.arithmetic.parser import parse
from solver.model.batch import Batch, Example
from solver.model.config import GeneratorConfig
from solver.model.gold import GoldStep, Inexpressible, gold_steps

CONFIG = GeneratorConfig()
NUMBERS = [Number(Fraction(text), text, index) for index, text in enumerate(["3", "12", "50", "3", "2/7"])]
POOL = NUMBERS + CONFIG.constant_numbers()
TREES = st.recursive(
    st.sampled_from(POOL),
    lambda below: st.builds(Operation, st.sampled_from("+-*/"), below, below),
    max_leaves=10,
)


@given(TREES, st.booleans(), st.randoms())
def test_steps_evaluate_to_the_gold_value_from_any_acceptable_position(tree, normalises, rng):
    try:
        gold = tree.value
    except ZeroDivisionError:
        assume(False)
    *steps, last = gold_steps(tree, NUMBERS, GeneratorConfig(equation_normalisation=normalises))
    values = [number.value for number in POOL]
    for step in steps:
        values.append(APPLY[step.operator](values[rng.choice(step.front)], values[rng.choice(step.back)]))
    assert (last.operator, values[rng.choice(last.front)]) == ("=", gold)


def test_normalisation_is_a_switch():
    first = [
        gold_steps(parse("50*12"), NUMBERS, GeneratorConfig(equation_normalisation=on))[0]
        for on in (True, False)
    ]
    assert first == [GoldStep("*", (1,), (2,)), GoldStep("*", (2,), (1,))]


def test_a_repeated_subtree_is_computed_once():
    assert gold_steps(parse("(50-3)*(50-3)"), NUMBERS, CONFIG) == [
        GoldStep("-", (2,), (0, 3)),
        GoldStep("*", (7,), (7,)),
        GoldStep("=", (8,)),
    ]


@pytest.mark.parametrize(
    ("equation", "numbers", "obstacle"),
    [
        ("3*60", NUMBERS, "outside_number"),
        ("1+1", [], "no_numbers"),
        ("3" + "+12" * 17, NUMBERS, "too_many_steps"),
    ],
)
def test_an_inexpressible_equation_says_why(equation, numbers, obstacle):
    with pytest.raises(Inexpressible, match=obstacle):
        gold_steps(parse(equation), numbers, CONFIG)


def test_the_loss_accepts_any_position_of_a_repeated_number(untrained):
    generator = untrained()

    def front_probability(positions):
        batch = Batch.of(
            [Example([2, 3, 2, 4, 2], [(0, 8)] * 3, [GoldStep("=", positions)])], 2, torch.device("cpu")
        )
        return (-generator(batch)[1]).exp().item()

    assert front_probability((0, 2)) == pytest.approx(front_probability((0,)) + front_probability((2,)))
