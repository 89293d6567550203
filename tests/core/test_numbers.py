from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.core.numbers import read_exact, round_half_up, write_decimal, write_exact


@pytest.mark.parametrize(
    "written", ["14", "2.5", "7/3", "0.25", "-0.125", "0", "-1/3", "1000000000000000000001"]
)
def test_exact_strings_are_written_as_they_were_read(written):
    assert write_exact(read_exact(written)) == written


@given(st.fractions())
def test_any_fraction_survives_writing(value):
    assert read_exact(write_exact(value)) == value


@pytest.mark.parametrize("written", ["1e999999999", "1/0", "", "nan", 2.5, None])
def test_inexact_input_is_refused(written):
    with pytest.raises(ValueError, match="exact number"):
        read_exact(written)


@pytest.mark.parametrize(
    ("value", "places", "rounded"),
    [("2.5", 0, "3"), ("2.675", 2, "2.68"), ("-2.5", 0, "-3"), ("1250", -2, "1300")],
)
def test_halves_round_away_from_zero(value, places, rounded):
    assert round_half_up(Fraction(value), places) == Fraction(rounded)


def test_a_stated_precision_keeps_its_zeros():
    assert write_decimal(Fraction("1.996"), 2) == "2.00"
