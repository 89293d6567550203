from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from solver.core.canonical import bind, normalise
from solver.core.expression import Number, Operation, leaves
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.core.printer import write_plain, write_school


def trees(values):
    return st.recursive(
        values.map(Number),
        lambda below: st.builds(Operation, st.sampled_from("+-*/"), below, below),
        max_leaves=10,
    )


DECIMALS = st.integers(-999, 9999).map(lambda hundredths: Fraction(hundredths, 100))
FRACTIONS = st.fractions(-20, 20, max_denominator=12)


@given(trees(DECIMALS))
def test_plain_text_parses_back_to_the_same_tree(tree):
    assert parse(write_plain(tree)) == tree


@given(trees(FRACTIONS))
def test_school_notation_parses_back_to_the_same_tree(tree):
    assert parse(write_school(tree), fractions=True) == tree


@given(trees(FRACTIONS))
def test_plain_text_keeps_the_value_of_fractions(tree):
    try:
        value = tree.value
    except ZeroDivisionError:
        assume(False)
    assert parse(write_plain(tree)).value == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("125×8－360÷（４＋５）", "960"),
        ("[1-(1/3)]*1(1/2)", "1"),
        ("2又1/3*3", "7"),
        ("3½×2", "7"),
        ("80*20%", "16"),
        ("π*2^2", "12.56"),
        ("5²-2³", "17"),
        ("-2^2", "-4"),
        ("840/4/6", "35"),
    ],
)
def test_written_forms_have_their_school_value(text, value):
    assert parse(text).value == Fraction(value)


def test_on_a_worksheet_a_slash_is_a_fraction_bar():
    assert parse("12÷3/4", fractions=True).value == 16


@pytest.mark.parametrize(
    "text",
    [
        "",
        "3+",
        "(3",
        "3)",
        "3 4",
        "__import__('os')",
        "2^0.5",
        "9^9^9",
        "((9^9)^9)^9",
        "(" * 300 + "1",
        "1又1/0",
    ],
)
def test_what_is_no_expression_gets_a_message(text):
    with pytest.raises(SuanshuError):
        parse(text)


def test_school_brackets_grow_outwards():
    assert write_school(parse("((1+2)*3-4)*5")) == "[(1＋2)×3－4]×5"


def numbers_of(*written):
    return [Number(Fraction(text), text, index) for index, text in enumerate(written)]


def test_normalisation_orders_only_text_numbers_under_plus_and_times():
    numbers = numbers_of("3", "12", "50")
    assert write_plain(normalise(bind(parse("50/3-12*3+(50+1)*3"), numbers))) == "50/3-3*12+(50+1)*3"


def test_a_fraction_in_the_text_is_one_leaf():
    assert [leaf.quantity for leaf in leaves(bind(parse("20*(3/4)"), numbers_of("20", "3/4")))] == [0, 1]


def test_a_division_of_stated_numbers_is_not_mistaken_for_a_fraction():
    assert [leaf.quantity for leaf in leaves(bind(parse("6/12"), numbers_of("6", "12", "1/2")))] == [0, 1]
