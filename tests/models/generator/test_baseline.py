from fractions import Fraction

import pytest

from solver.core.expression import Number
from solver.core.parser import parse
from solver.models.baseline.postfix import Postfix
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import gold_steps

CONFIG = GeneratorConfig()
TOKENS = ["end", "+", "-", "*", "/", "1", "π", "a", "b", "c", "d"]


def numbers(*values):
    return [Number(Fraction(value), str(value), index) for index, value in enumerate(values)]


def read(written, *values):
    return Postfix(CONFIG).read([TOKENS.index(token) for token in written.split()], numbers(*values))


@pytest.mark.parametrize(
    ("equation", "values", "postfix"),
    [
        ("50-3*12", (3, 12, 50), "c a b * - end"),
        ("12*3", (3, 12), "a b * end"),
        ("3.14*5/(1-7)", (5, 7), "π a * 1 b - / end"),
        ("(3+4)*(3+4)", (3, 4), "a b + a b + * end"),
        ("8-3", (3, 8, 3), "b a|c - end"),
        ("8", (3, 8), "b end"),
    ],
)
def test_the_target_is_the_generators_tree_in_postfix(equation, values, postfix):
    target = Postfix(CONFIG).target(gold_steps(parse(equation), numbers(*values), CONFIG), len(values))
    assert " ".join("|".join(TOKENS[token] for token in place) for place in target) == postfix


def test_postfix_is_read_up_to_its_end():
    assert read("c a b * - end + +", 3, 12, 50) == parse("50-3*12")
    assert read("1 a / end", 4).value == Fraction(1, 4)


@pytest.mark.parametrize(
    "written", ["end", "a b end", "a + end", "+ a b end", "a b +", "a c + end", "a b b - / end"]
)
def test_postfix_that_is_not_one_computable_tree_is_invalid(written):
    assert read(written, 3, 12) is None
