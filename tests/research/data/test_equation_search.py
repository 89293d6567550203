from fractions import Fraction

import pytest

from solver.core.canonical import bind
from solver.core.expression import Number, leaves, operations
from solver.core.parser import parse
from solver.core.printer import write_plain
from solver.core.problem import QUANTITY_KINDS
from solver.language.reader import read_problem
from solver.research.data.equation_search import find_equations, same_formula, surest_equation

KINDS = [kind for kind in QUANTITY_KINDS if kind != "incidental"]
CONSTANTS = [Number(Fraction(value)) for value in (1, 2, 3, "3.14", 4, 7, 12, 60, 100, 1000)]


def search(text, answer, **options):
    return find_equations(read_problem(text), Fraction(answer), KINDS, CONSTANTS, **options)


def over(text, equation):
    return bind(parse(equation), read_problem(text).numbers(KINDS))


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("一本簿子7元，买9本，付100元，找回多少元？", 37, "100-7*9"),
        ("一袋面粉用去35%，还剩26千克，原有多少千克？", 40, "26/(1-0.35)"),
        ("158人乘车，每辆车坐45人，至少要几辆车？", 4, "ceil(158/45)"),
        ("有100元，每本书13元，最多能买几本？", 7, "floor(100/13)"),
        ("95除以17，余数是多少？", 10, "mod(95,17)"),
        ("28和42的最大公因数是多少？", 14, "gcd(28,42)"),
        ("每排站14人或21人都正好站完，至少有多少人？", 42, "lcm(14,21)"),
        ("圆的半径是9厘米，面积是多少平方厘米？", "254.34", "9^2*3.14"),
        ("7个瓜共重23千克，平均每个重多少千克？（得数保留两位小数）", "3.29", "23/7"),
    ],
)
def test_the_natural_equation_comes_first(text, answer, expected):
    assert write_plain(search(text, answer)[0]) == expected


def test_an_equation_of_five_operations_is_found():
    text = "圆柱的底面周长是43.96厘米，高是11厘米，体积是多少立方厘米？"
    gold = over(text, "3.14*(43.96/3.14/2)^2*11")
    assert any(same_formula(gold, found) for found in search(text, gold.value))


def test_every_find_is_exact_positive_and_uses_no_constant_from_nowhere():
    found = search("有6盒笔，每盒8支，送出12支，又买来4支，现在有多少支？", 40, limit=10)
    assert len(found) == 10
    for equation in found:
        assert equation.value == 40
        assert all(step.value > 0 for step in operations(equation))
        assert {leaf.value for leaf in leaves(equation) if leaf.quantity is None} <= {1}


def test_a_number_is_not_used_by_cancelling_it():
    text = "小安9岁，有37张卡片，又得到46张，现在有多少张？"
    sums = [found for found in search(text, 83) if same_formula(found, over(text, "37+46"))]
    assert list(map(write_plain, sums)) == ["37+46"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("一共有多少个？", 5),
        ("有5个，吃了5个，还剩几个？", 0),
        ("有13个，又买来17个，共几个？", "1234.567"),
        ("11、12、13、14、15、16、17、18、19、21的和是多少？", 156),
    ],
    ids=["no numbers", "nothing left", "out of reach", "too many numbers"],
)
def test_a_hopeless_row_has_no_equations(text, answer):
    assert search(text, answer) == []
    assert surest_equation(read_problem(text), Fraction(answer), []) is None


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("每箱有24瓶，买17箱，喝掉35瓶，还剩多少瓶？", 373, "24*17-35"),
        ("小安9岁，有37张卡片，又得到46张，现在有多少张？", 83, None),
        ("2排树，每排2棵，共几棵？", 4, None),
        ("有18个，平均分给9人，每人几个？", 2, None),
    ],
    ids=["sure", "a number is left out", "a rival is as simple", "the answer says too little"],
)
def test_an_equation_is_sure_only_when_it_has_no_rival(text, answer, expected):
    surest = surest_equation(read_problem(text), Fraction(answer), search(text, answer))
    assert (surest and write_plain(surest)) == expected


def test_formulas_are_the_same_only_if_they_agree_on_other_numbers():
    text = "有6个、3个和2个，共几个？"
    assert same_formula(over(text, "(6+3)*2"), over(text, "2*3+6*2"))
    assert not same_formula(over(text, "6-3"), over(text, "6/2"))
