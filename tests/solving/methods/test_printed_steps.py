"""What is printed is read back, as a pupil would read it, and has to be true."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.numbers import write_exact
from solver.language.script import fold
from solver.language.terms import read_term, value
from solver.solving.methods import columns
from solver.solving.methods.balancing import equation_lines, root_of
from solver.solving.methods.shortcuts import find_shortcut
from solver.solving.methods.stepwise import down_the_page, rounds

QUICK = settings(max_examples=150, deadline=None, derandomize=True)
SPELLINGS = "1 2 3 4 8 12 25 32 36 64 75 99 101 125 198 0.25 1.25 2.5 3.7 6.3 9.9 10.1 1/2 3/4 3/7 4/7 60%"
NUMBERS = st.sampled_from(SPELLINGS.split())
EQUATIONS = [
    *("{}x+{}={}", "{}-{}x={}", "{}(x-{})={}", "{}÷x+{}={}", "{}x-{}x={}", "x:{}={}:{}", "{}:{}=x:{}"),
    *("{}x+{}={}x+{}", "{}-x={}x", "({}+x)÷{}={}", "{}(x+{})-{}x={}", "{}:(x+{})={}:{}", "{}÷({}-x)={}"),
]
SUMS = [
    *("{0}×{1}", "{0}÷{1}", "{0}-{1}", "{0}×{1}×{2}", "{0}÷{1}÷{2}", "{0}×{1}÷{2}×{3}", "{0}+{1}-{2}+{3}"),
    *("{0}-({1}-{2})", "{0}×{1}+{0}×{2}", "{0}×{1}-{0}", "{1}÷{0}+{2}÷{0}", "{0}÷{1}+{0}÷{2}"),
    *("({0}+{1})×{2}", "{2}÷({0}+{1})", "({0}-{1})×{2}÷{3}", "{3}+{0}×{1}-{2}×{0}"),
]
DECIMALS = st.builds(
    lambda digits, places: Fraction(digits, 10**places), st.integers(0, 99_999), st.integers(0, 3)
)


def read(printed, **letters):
    return value(read_term(fold(printed)), letters)


@QUICK
@given(st.sampled_from(EQUATIONS), st.lists(NUMBERS, min_size=4, max_size=4))
def test_each_line_of_an_equation_has_its_root_and_no_other(shape, numbers):
    front, back = map(read_term, shape.format(*numbers).split("="))
    if (root := root_of(front, back)) is None:
        return
    lines = equation_lines(front, back)
    for line in lines:
        left, right = line.split("＝")
        assert read(left, x=root) == read(right, x=root) is not None
        assert root_of(read_term(fold(left)), read_term(fold(right))) == root
    assert lines[-1].startswith("x＝")


@settings(QUICK, max_examples=400)
@given(st.sampled_from(SUMS), st.lists(NUMBERS, min_size=4, max_size=4))
def test_each_line_of_a_shortcut_equals_the_sum(shape, numbers):
    term = read_term(shape.format(*numbers))
    shortcut = find_shortcut(term)
    lines = [term, *(shortcut.lines if shortcut else ())]
    printed = down_the_page([*lines, *rounds(lines[-1])])
    assert {read(line.removeprefix("＝")) for line in printed} == {term.value}


@pytest.mark.parametrize(
    ("written", "law", "line"),
    [
        ("4.6×3.7+4.6×6.3", "distributes", "＝4.6×(3.7＋6.3)"),
        ("7.8×10.1", "distributes", "＝7.8×10＋7.8×0.1"),
        ("7.3×99+7.3", "distributes", "＝7.3×(99＋1)"),
        ("7/23×80%+7/23÷5", "distributes", "＝7/23×(80%＋1/5)"),
        ("(1/5+1/7)×5×7", "distributes", "＝1/5×5×7＋1/7×5×7"),
        ("2.5×3.2×1.25", "multiplication_associates", "＝(2.5×4)×(0.8×1.25)"),
        ("355+260+140+245", "addition_commutes", "＝(355＋245)＋(260＋140)"),
        ("528-53-47", "subtraction", "＝528－(53＋47)"),
        ("18.9÷2.5÷4", "division", "＝18.9÷(2.5×4)"),
        ("700÷25", "same_quotient", "＝(700×4)÷(25×4)"),
        ("673-298", "round_numbers", "＝673－300＋2"),
        ("9+99+999", "round_numbers", "＝10＋100＋1000－1－1－1"),
    ],
)
def test_the_textbook_shortcut_is_the_one_found(written, law, line):
    term = read_term(written)
    shortcut = find_shortcut(term)
    assert shortcut.laws[0] == law
    assert line in down_the_page([term, *shortcut.lines])


@pytest.mark.parametrize("written", ["128+372÷4", "47×53", "45÷(3/4-3/8)"])
def test_no_shortcut_is_forced(written):
    assert find_shortcut(read_term(written)) is None


def number_in(row):
    return Fraction("".join(cell for cell in row.cells if cell[:1].isdigit()))


def by_place(cells):
    """The digits, each worth its column."""
    return sum(int(cell[0]) * 10**place for place, cell in enumerate(reversed(cells)) if cell[:1].isdigit())


@QUICK
@given(DECIMALS, DECIMALS)
def test_each_column_adds_up_with_its_carry(first, second):
    *marks, top, bottom, total = columns.addition(first, second).rows
    assert [number_in(row) for row in (top, bottom, total)] == [first, second, first + second]
    carries = [int(cell or 0) for cell in (marks[0].cells if marks else [""] * len(top.cells))]
    for place in range(1, len(carries)):
        one, other, digit = (by_place([row.cells[place]]) for row in (top, bottom, total))
        assert one + other + carries[place] == digit + 10 * carries[place - 1]


@QUICK
@given(DECIMALS, DECIMALS)
def test_each_column_subtracts_with_what_it_lends_and_borrows(second, difference):
    *marks, top, bottom, rest = columns.subtraction(second + difference, second).rows
    assert [number_in(row) for row in (bottom, rest)] == [second, difference]
    lends = [bool(cell) for cell in (marks[0].cells if marks else [""] * len(top.cells))]
    for place in range(1, len(lends)):
        one, other, digit = (by_place([row.cells[place]]) for row in (top, bottom, rest))
        assert one - lends[place] + 10 * lends[place - 1] - other == digit


@QUICK
@given(DECIMALS, DECIMALS)
def test_partial_products_stand_in_their_columns(first, second):
    top, bottom, *partials, product = (
        row for row in columns.multiplication(first, second).rows if not row.is_small
    )
    assert {number_in(top), number_in(bottom)} == {first, second}
    assert number_in(product) == first * second
    assert not partials or sum(by_place(row.cells) for row in partials) == by_place(product.cells)
    kept = [cell for place, cell in enumerate(product.cells) if place not in product.struck]
    assert "".join(kept).rstrip(".") == write_exact(first * second)


@QUICK
@given(DECIMALS, st.integers(1, 999), st.integers(0, 3))
def test_long_division_takes_away_multiples_until_the_remainder(dividend, divisor, places):
    quotient, head, *rows = columns.division(dividend, divisor, places).rows
    digits = head.cells[head.cells.index(")") + 1 :]
    assert Fraction("".join(digits)) == dividend
    left = by_place(digits)
    assert by_place(quotient.cells) == left // divisor
    for taken, rest in zip(rows[::2], rows[1::2], strict=True):
        assert number_in(taken) % divisor == 0
        left -= by_place(taken.cells)
        unit = 10 ** next(place for place, cell in enumerate(reversed(rest.cells)) if cell)
        assert by_place(rest.cells) == left - left % unit
    assert by_place(rows[-1].cells) == by_place(digits) % divisor
