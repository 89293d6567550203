from fractions import Fraction

import pytest

from solver.research.data.own_files.values import answer_in, equation_in, grade_in


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("１４", "14"),
        ("x=2.5", "2.5"),
        ("25%", "1/4"),
        ("1又1/2", "3/2"),
        ("1 1/2", "3/2"),
        ("1_1/2", "3/2"),
        ("1 125/1000", "9/8"),
        ("1,200元", "1200"),
        ("12 345.5", "12345.5"),
        ("1.2E+5", "120000"),
        ("60千米/时", "60"),
        ("14（元）", "14"),
        ("3万", "30000"),
        ("6……2", "6"),
        ("3月4日", "3/4"),
    ],
)
def test_an_answer_is_read_as_people_and_spreadsheets_write_it(cell, value):
    assert answer_in(cell, "有多少？") == Fraction(value)


@pytest.mark.parametrize(
    "cell",
    ["2,5", "3和4", "3元5角", "3个半", "20多", "3千", "B", "NaN", "2024-03-04", "1/0", "8:30", "1e999"],
)
def test_what_is_not_one_number_is_no_answer(cell):
    assert answer_in(cell, "有多少？") is None


def test_a_colon_is_a_ratio_where_the_question_asks_for_one():
    assert answer_in("8:30", "甲与乙的比是多少？") == Fraction(4, 15)


def test_myriads_that_the_question_names_are_a_unit():
    assert answer_in("3萬元", "共有多少萬元？") == 3


@pytest.mark.parametrize(
    ("cell", "value"),
    [("x=3*4", 12), ("3×4＝12（元）", 12), ("2**3", 8), ("3x=12", None), ("3+4=7，7×2=14", None)],
)
def test_an_equation_is_one_list_of_steps(cell, value):
    equation = equation_in(cell)
    assert (equation and equation.value) == value


@pytest.mark.parametrize(
    ("cell", "grade"), [("3.0", 3), ("三年級", 3), ("Grade 4", 4), ("小五", 5), ("high", None)]
)
def test_a_grade_is_read_in_either_language(cell, grade):
    assert grade_in(cell) == grade
