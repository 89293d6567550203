import math
from fractions import Fraction

import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st

from solver.core.expression import APPLY, Number, Operation
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.generator.batch import Batch, Example
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import GoldChoice, GoldStep, Inexpressible, gold_steps

CONFIG = GeneratorConfig()
NUMBERS = [Number(Fraction(text), text, index) for index, text in enumerate(["3", "12", "50", "3", "2/7"])]
POOL = NUMBERS + CONFIG.constant_numbers()
TREES = st.recursive(
    st.sampled_from(POOL),
    lambda below: st.builds(Operation, st.sampled_from("+-*/"), below, below),
    max_leaves=10,
)


def choices(equation, numbers=NUMBERS, **settings):
    return [list(step.choices) for step in gold_steps(parse(equation), numbers, GeneratorConfig(**settings))]


@given(TREES, st.booleans(), st.booleans(), st.randoms())
def test_steps_evaluate_to_the_gold_value_from_any_acceptable_position(tree, normalises, any_order, rng):
    try:
        gold = tree.value
    except ZeroDivisionError:
        assume(False)
    config = GeneratorConfig(equation_normalisation=normalises, equivalent_orders=any_order)
    *steps, last = gold_steps(tree, NUMBERS, config, rng)
    values = [number.value for number in POOL]
    for step in steps:
        operator, front, back = step.choices[step.taken]
        values.append(APPLY[operator](values[rng.choice(front)], values[rng.choice(back)]))
        assert float(values[-1]) == step.result
    assert (last.choices[0].operator, values[rng.choice(last.choices[0].front)]) == ("=", gold)


def test_normalisation_is_a_switch():
    first = [choices("50*12", equation_normalisation=on)[0] for on in (True, False)]
    assert first == [[("*", (1,), (2,))], [("*", (2,), (1,))]]


def test_a_repeated_subtree_is_computed_once():
    assert choices("(50-3)*(50-3)") == [[("-", (2,), (0, 3))], [("*", (7,), (7,))], [("=", (8,), ())]]


def test_equivalent_orders_are_the_other_ready_steps_and_swapped_operands():
    first, second, third, _ = choices("(50-12)/(12+50)", equivalent_orders=True)
    assert first == [("-", (2,), (1,)), ("+", (1,), (2,)), ("+", (2,), (1,))]
    assert (len(second), third) == (2, [("/", (7,), (8,))])


def test_a_stated_number_is_not_its_equal_among_the_constants_until_it_is_used_up(wide):
    numbers = read_problem("底是2米，高是9米").numbers()
    assert choices("9/2", numbers, **wide)[0] == [("/", (1,), (0,))]
    assert choices("2*9/2", numbers, **wide)[1] == [("/", (7,), (0, 3))]
    assert choices("9^2", numbers, **wide)[0] == [("^", (1,), (3,))]


def test_a_generator_without_powers_multiplies_them_out():
    assert choices("12^2")[0] == [("*", (1,), (1,))]


@pytest.mark.parametrize(
    ("equation", "numbers", "obstacle"),
    [
        ("3*60", NUMBERS, "outside_number"),
        ("ceil(50/3)", NUMBERS, "outside_operator"),
        ("1+1", [], "no_numbers"),
        ("3" + "+12" * 17, NUMBERS, "too_many_steps"),
    ],
)
def test_an_inexpressible_equation_says_why(equation, numbers, obstacle):
    with pytest.raises(Inexpressible, match=obstacle):
        gold_steps(parse(equation), numbers, CONFIG)


@pytest.fixture
def loss(untrained, text_of):
    generator = untrained()
    text = text_of(read_problem("有3个，买8个，分3个"), generator.config)

    def of(*steps):
        gold = [GoldStep(tuple(GoldChoice(*choice) for choice in step)) for step in steps]
        return generator, generator(
            Batch.of([Example(text, gold)], generator.config, generator.vocabulary, torch.device("cpu"))
        )

    return of


def test_the_loss_accepts_any_position_of_a_repeated_number(loss):
    both, first, last = (
        math.exp(-loss([("=", positions)])[1][1].item()) for positions in [(0, 2), (0,), (2,)]
    )
    assert both == pytest.approx(first + last)


def test_the_loss_of_equivalent_choices_has_the_gradient_of_their_summed_probability(loss):
    own, other = ("=", (0,)), ("=", (1,))
    generator, together = loss([own, other])
    summed = -torch.logaddexp(-loss([own])[1].sum(), math.log(0.5) - loss([other])[1].sum())
    weight = generator.front_selector.score.weight
    assert torch.allclose(*(torch.autograd.grad(total, weight)[0] for total in (together.sum(), summed)))
