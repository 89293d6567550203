from fractions import Fraction

import pytest

from solver.research.data.own_files.values import answers_in, grade_in, program_in


def values(cell, text="有多少？"):
    return [answer.value for answer in answers_in(cell, text)]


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
        ("3月4日", "3/4"),
    ],
)
def test_an_answer_is_read_as_people_and_spreadsheets_write_it(cell, value):
    assert values(cell) == [Fraction(value)]


@pytest.mark.parametrize(
    "cell",
    ["2,5", "3和4", "20多", "B", "NaN", "2024-03-04", "1/0", "1e999"],
)
def test_what_is_no_answer_is_refused(cell):
    assert values(cell) == []


def test_a_colon_is_a_ratio_where_the_question_asks_for_one():
    assert values("8:30", "甲与乙的比是多少？") == [Fraction(4, 15)]


@pytest.mark.parametrize(
    ("cell", "text", "expected"),
    [
        ("7a", "一本笔记本a元，买7本要（ ）元。", ["7a"]),
        ("65t千米", "每小时行65千米，t小时行多少千米？", ["65t"]),
        ("7m", "绳长9m，用去2m，还剩多少m？", [7]),
        ("2时15分", "135分=（ ）时（ ）分", [2, 15]),
        ("24，90", "96是4的（ ）倍，15的6倍是（ ）。", [24, 90]),
    ],
)
def test_the_problem_tells_a_variable_from_a_unit_and_several_answers_from_one(cell, text, expected):
    assert values(cell, text) == expected


def test_myriads_that_the_question_names_are_a_unit():
    assert values("3萬元", "共有多少萬元？") == [3]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("x=3*4", 12),
        ("3×4＝12（元）", 12),
        ("2**3", 8),
        ("3x=12", 4),
        ("3x4", 12),
        ("2(x+1)=12", 5),
        ("x+y=35，2x+4y=94", 23),
        ("x*x=9", None),
        ("2x-3=7", 5),
        ("3+4=7，7×2=14", None),
    ],
)
def test_an_equation_is_a_list_of_steps_or_is_linear(cell, value):
    program = program_in(cell)
    assert (program and program.outputs[0].value) == value


@pytest.mark.parametrize(
    ("cell", "grade"), [("3.0", 3), ("三年級", 3), ("Grade 4", 4), ("小五", 5), ("high", None)]
)
def test_a_grade_is_read_in_either_language(cell, grade):
    assert grade_in(cell) == grade


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("6……2", [6, 2]),
        ("6盒余2个", [6, 2]),
        ("23；12", [23, 12]),
        ("23只，12只", [23, 12]),
        ("x=23, y=12", [23, 12]),
        ("1,200; 3/4", [1200, Fraction(3, 4)]),
        ("√", ["true"]),
        ("不够；3元", ["false", 3]),
        ("＞", [">"]),
        ("16:15", ["16:15"]),
        ("小红", ["小红"]),
        ("m-8a", ["m-8a"]),
        ("小刚", []),
        ("3；很多", []),
    ],
)
def test_a_cell_may_hold_several_answers_of_any_kind(cell, expected):
    assert values(cell, "小红有m元，每支笔a元，她买8支。") == expected


def test_a_letter_is_the_option_that_it_names():
    [answer] = answers_in("B", "3个5是多少？（ ）A. 8  B. 15  C. 35")
    assert (answer.choice, answer.value) == (2, 15)
