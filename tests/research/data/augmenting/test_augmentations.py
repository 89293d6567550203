from fractions import Fraction
from random import Random

import pytest

from solver.core.canonical import bind
from solver.core.expression import leaves
from solver.core.parser import parse
from solver.core.printer import write_school
from solver.language.quantities.numerals import chinese_numeral
from solver.language.reader import read_problem
from solver.research.data.augmenting import AUGMENTATIONS

ORCHARD = ("山坡上有桃树48棵，梨树比桃树多13棵，梨树有多少棵？", "48+13")


def variants(kind, text, equation):
    problem = read_problem(text)
    bound = bind(parse(equation), problem.numbers())
    found = (AUGMENTATIONS[kind](problem, bound, Random(seed)) for seed in range(40))
    return {variant.text: variant.equation for variant in found if variant}


def answers(kind, text, equation):
    return {text.split("，")[-1]: tree.value for text, tree in variants(kind, text, equation).items()}


@pytest.mark.parametrize("kind", sorted(AUGMENTATIONS.keys() - {"missing_fact", "equation"}))
def test_variants_repeat_with_the_seed_and_state_their_numbers(kind):
    found = variants(kind, *ORCHARD)
    assert found and found == variants(kind, *ORCHARD)
    for text, equation in found.items():
        assert {leaf.value for leaf in leaves(equation)} <= {q.value for q in read_problem(text).quantities}


@pytest.mark.parametrize("kind", ["distractor", "numerals", "rewording"])
def test_the_answer_stays_where_the_question_does(kind):
    assert {equation.value for equation in variants(kind, *ORCHARD).values()} == {61}


def test_a_distractor_adds_one_number():
    assert {len(read_problem(text).quantities) for text in variants("distractor", *ORCHARD)} == {3}


def test_no_parallel_fact_joins_a_total_over_everything():
    assert not variants("distractor", "山坡上有桃树48棵，梨树13棵，一共有多少棵果树？", "48+13")


def test_another_question_asks_for_the_total():
    assert answers("other_question", *ORCHARD) == {"桃树和梨树一共有多少棵？": 109}


def test_another_question_asks_for_the_rest_in_place_of_the_part():
    assert answers("other_question", "一袋猫粮重40千克，吃了35%，吃了多少千克？", "40*35%") == {
        "还剩多少千克？": 26
    }


def test_a_swap_asks_for_each_known():
    assert {e.value for e in variants("swap", *ORCHARD).values()} == {48, 13}


def test_a_swapped_increase_is_the_gap_over_the_base():
    found = variants("swap", "山坡上有桃树40棵，梨树比桃树多15%，梨树有多少棵？", "40*(1+15%)")
    (equation,) = {tree for text, tree in found.items() if text.endswith("梨树比桃树多百分之几？")}
    assert (write_school(equation), equation.value) == ("(46－40)÷40", Fraction(15, 100))


def test_a_bound_is_not_swapped():
    assert not variants("swap", "有48个陶杯，每盒装6个，至少要几个盒子？", "48/6")


@pytest.mark.parametrize(
    ("number", "words"), [(10, "十"), (12, "十二"), (110, "一百一十"), (205, "两百零五"), (2100, "两千一百")]
)
def test_numerals_are_written_as_read_aloud(number, words):
    assert chinese_numeral(number) == words
