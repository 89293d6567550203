from fractions import Fraction

import pytest

from solver.core.printer import write_school
from solver.language.sums import read_sum


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("125×8－360÷(4＋5)＝？", "960"),
        ("计算：3/4+1/6", "11/12"),
        ("36÷4=（ ）", "9"),
        ("26÷4=□……□", "13/2"),
        ("26÷4=( )余( )", "13/2"),
        (r"$\frac{3}{4}\times 8=$", "6"),
        (r"\(2\frac{1}{2}\div\left(1+4\right)\)", "1/2"),
        ("用简便方法计算：25×32×125", "100000"),
        ("用直式算算看：48×12", "576"),
        ("10÷3≈（得数保留两位小数）", "10/3"),
        ("１２＋３０＝＿＿", "42"),
        ("12,500+300=", "12800"),
        ("3.5x4=", "14"),
        ("25乘4等于多少？", "100"),
        ("求12+30的和。", "42"),
        ("36/4=", "9"),
        ("6÷2/3", "9"),
        ("2又1/3+1", "10/3"),
        ("50%×80", "40"),
        ("2π×5", "157/5"),
    ],
)
def test_a_plain_sum_is_read_exactly(body, value):
    assert read_sum(body).value == Fraction(value)


def test_fractions_stay_fractions():
    assert write_school(read_sum("3/4÷1/6＝")) == "3/4÷1/6"


def test_division_by_zero_is_left_for_the_solver_to_name():
    assert write_school(read_sum("1÷0=")) == "1÷0"


@pytest.mark.parametrize(
    "body",
    [
        "",
        "3/4",
        "3x+5=20",
        "3x-2",
        "□+3=7",
        "3×4○11",
        "5-3>1",
        "3+4=7",
        "3米+5米=",
        "12除4",
        "3加5乘2",
        "2024-10-08",
        "1+2+…+100=",
        "(1+2",
        "每盒6个，7盒有多少个？",
        "1+" * 500 + "1",
    ],
    ids=lambda body: body[:16],
)
def test_anything_else_is_no_sum(body):
    assert read_sum(body) is None
