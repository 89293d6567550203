from fractions import Fraction

import pytest

from solver.core.canonical import bind, gather_powers, multiply_out_powers, normalise
from solver.core.expression import APPLY, Number, amounts, is_defined, leaves, size
from solver.core.messages import SuanshuError
from solver.core.parser import parse
from solver.core.printer import SCHOOL_SIGNS, write_plain, write_school
from solver.language.calls import spell_as_calls
from solver.language.script import fold

FORMS = [
    ("floor(26/4)", "⌊26÷4⌋", "6"),
    ("ceil((20+6)/4)*3", "⌈(20＋6)÷4⌉×3", "21"),
    ("ceil(2.5/0.4)", "⌈2.5÷0.4⌉", "7"),
    ("4-mod(26,4)", "4－(26 mod 4)", "2"),
    ("mod(2.5,0.4)", "2.5 mod 0.4", "0.1"),
    ("3*(6/2)^2", "3×(6÷2)²", "27"),
    ("6^2/4", "6²÷4", "9"),
    ("(2^3)^2", "(2³)²", "64"),
    ("gcd(gcd(24,36),60)", "(24, 36, 60)", "12"),
    ("lcm(4,6)+1", "[4, 6]＋1", "13"),
]


@pytest.mark.parametrize(("plain", "school", "value"), FORMS)
def test_each_operation_is_worked_and_written_both_ways(plain, school, value):
    tree = parse(plain)
    assert (write_plain(tree), write_school(tree), tree.value) == (plain, school, Fraction(value))
    assert parse(spell_as_calls(fold(school))) == tree


def test_a_whole_division_can_be_put_in_words():
    written = write_school(parse("ceil((20+6)/4)*3"), in_words=lambda name, division: f"{division} {name}")
    assert written == "[(20＋6)÷4 ceil]×3"


def test_every_operator_has_a_sign_of_its_own():
    assert len({SCHOOL_SIGNS[operator] for operator in APPLY}) == len(APPLY)


def test_a_fraction_bar_does_not_swallow_a_rounded_division_or_a_power():
    assert write_plain(parse("ceil(26/4)×3", fractions=True)) == "ceil(26/4)*3"
    assert write_plain(parse("ceil(43×3/20)", fractions=True)) == "ceil(43*3/20)"
    assert parse("6²/4", fractions=True).value == 9
    assert write_school(parse("(3/4)²", fractions=True)) == "(3/4)²"


@pytest.mark.parametrize("text", ["floor(6.5)", "gcd(4)", "mod(9,4,2)", "ceil 9/4", "lcm(4,"])
def test_a_malformed_call_is_refused(text):
    with pytest.raises(SuanshuError):
        parse(text)


@pytest.mark.parametrize(
    ("operator", "front", "back"),
    [("^", 2, 4), ("gcd", "1/2", 4), ("lcm", 0, 4), ("floor", -1, 4), ("mod", 4, 0), ("/", 4, 0)],
)
def test_what_a_school_gives_no_meaning_is_undefined(operator, front, back):
    assert not is_defined(operator, Fraction(front), Fraction(back))


def stated(text, *values):
    return bind(parse(text), [Number(Fraction(value), "", index) for index, value in enumerate(values)])


@pytest.mark.parametrize(
    ("product", "power"),
    [("3.14*5*5", "3.14*5^2"), ("5*5*5", "5^3"), ("2*3.14*2", "2*3.14*2"), ("5*100*100", "5*100*100")],
)
def test_only_a_repeated_amount_becomes_a_power(product, power):
    assert write_plain(gather_powers(stated(product, 5, 2))) == power


def test_powers_multiply_out():
    assert write_plain(multiply_out_powers(parse("5^3+2^2"))) == "5*5*5+2*2"
    assert size(parse("(1+2)^3")) == 6


def test_an_exponent_is_no_amount_of_the_story():
    tree = stated("5^2", 5, 2)
    assert [leaf.quantity for leaf in leaves(tree)] == [0, None]
    assert amounts(tree) == [Number(Fraction(5))]


def test_common_factors_take_text_order_and_divisions_do_not():
    assert write_plain(normalise(stated("gcd(18,12)+mod(18,12)", 12, 18))) == "gcd(12,18)+mod(18,12)"
