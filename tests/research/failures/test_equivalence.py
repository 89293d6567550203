import pytest

from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.research.failures.equivalence import Algebra


def equivalent(numbers, predicted, gold):
    return Algebra(read_problem(f"有{numbers}，求结果。")).equivalent(parse(predicted), parse(gold))


@pytest.mark.parametrize(
    ("numbers", "predicted", "gold"),
    [
        ("7个、9个、4个", "7*4+9*4", "(7+9)*4"),
        ("90个、3个、5个", "90/3/5", "90/(5*3)"),
        ("80个、25%", "80-80*25%", "80*(1-25%)"),
        ("80个、25%、1个", "80-80*25%", "80*(1-25%)"),
        ("5个", "5^2*3.14", "3.14*5*5"),
        ("3个、3个、8个", "8*3+3", "3+3*8"),
        ("24个、6个", "floor(24/6)", "24/6"),
        ("6米，是全长的一半", "6/(1-0.5)", "6*2"),
    ],
)
def test_equations_that_agree_for_any_numbers_are_equivalent(numbers, predicted, gold):
    assert equivalent(numbers, predicted, gold)
    assert equivalent(numbers, gold, predicted)


@pytest.mark.parametrize(
    ("numbers", "predicted", "gold"),
    [
        ("2个、2个", "2*2", "2+2"),
        ("4个、2个", "4-2", "4/2"),
        ("156个、78个、45个", "156-78+45", "78+45"),
        ("80个、50%", "80*50%", "80*(1-50%)"),
        ("5个、6个", "lcm(5,6)", "5*6"),
        ("7个、1个", "7", "7*1"),
        ("6个、3个、3个", "6", "3+3"),
    ],
)
def test_an_equal_value_by_luck_is_not_equivalence(numbers, predicted, gold):
    assert parse(predicted).value == parse(gold).value
    assert not equivalent(numbers, predicted, gold)


def test_a_division_by_zero_is_equivalent_to_nothing():
    assert not equivalent("4个", "4/(4-4)", "4/(4-4)")


def test_many_equal_numbers_are_still_compared():
    terms = ["3"] * 12
    assert equivalent("3个、" * 12 + "5个", "+".join([*terms, "5"]), "+".join(["5", *terms]))
