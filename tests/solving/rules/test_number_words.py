from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from solver.language.quantities.numerals import numeral_value
from solver.language.terms import read_term
from solver.solving.rules.phrases.writing import read_aloud, write_recurring


@given(st.text("000123456789", min_size=1, max_size=12))
def test_a_number_read_aloud_is_read_back_as_itself(digits):
    assert numeral_value(read_aloud(str(int(digits)))) == int(digits)


@given(st.integers(1, 500), st.integers(1, 18))
def test_a_recurring_decimal_is_read_back_as_its_fraction(above, below):
    assert read_term(write_recurring(Fraction(above, below))).value == Fraction(above, below)
