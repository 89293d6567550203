from fractions import Fraction

import pytest

from solver.core.expression import Number
from solver.core.parser import parse
from solver.core.printer import write_plain
from solver.core.problem import QUANTITY_KINDS
from solver.language.reader import read_problem
from solver.research.data.grounding import is_grounded, reaches
from solver.research.data.restating import restate

KINDS = [kind for kind in QUANTITY_KINDS if kind != "incidental"]
CONSTANTS = [Number(Fraction(value)) for value in (1, 2, 3, "3.14", 4, 5, 7, 10, 12, 60, 100, 1000, 10_000)]


def restated(text, equation, answer=None):
    tree = parse(equation)
    return restate(tree, Fraction(answer or tree.value), read_problem(text), KINDS, CONSTANTS)


@pytest.mark.parametrize(
    ("text", "equation", "expected"),
    [
        ("一本簿子6元，买9本，付100元，找回多少元？", "100-6*9", "100-6*9"),
        ("有8升豆浆，每杯装250毫升，可以装几杯？", "8*1000/250", "8000/250"),
        ("一袋米重5千克400克，用去2千克800克，还剩多少克？", "5*1000+400-2*1000-800", "5400-2800"),
        ("每分钟折4只纸鹤，1小时25分折多少只？", "4*(1*60+25)", "4*85"),
        ("每分钟走75米，走2小时是多少千米？", "75*2*60/1000", "0.075*120"),
        ("一条彩带长10米，剪去35分米，还剩多少分米？", "10*10-35", "100-35"),
        ("课从上午8:20上到上午9:05，上了多少分钟？", "(9*60+5)-(8*60+20)", "545-500"),
        ("一本书有6万字，每页800字，有多少页？", "6*10000/800", "60000/800"),
        ("糖和水的比是2:9，有糖14克，要加水多少克？", "14/(2/9)", "14/(2/9)"),
        ("种了80棵树，活了76棵，成活率是多少？", "76/80*100%", "76/80"),
        ("一顶帽子90元，打八折后是多少元？", "90*(8/10)", "90*0.8"),
        ("有48颗糖，吃了一半，吃了几颗？", "48*(1/2)", "48/2"),
        ("有45颗糖，吃了3/5，吃了几颗？", "45*3/5", "45*0.6"),
        ("圆的半径是9厘米，面积是多少平方厘米？", "3.14*9*9", "3.14*9^2"),
    ],
)
def test_an_equation_is_restated_over_the_numbers_as_read(text, equation, expected):
    assert write_plain(restated(text, equation)) == expected


@pytest.mark.parametrize(
    ("text", "equation"),
    [
        ("一条水沟长840米，挖了6天，平均每天挖多少千米？", "840/6"),
        ("把9克糖放进10千克水里，糖占糖水的几分之几？", "9/(9+10)"),
        ("正方形的面积是169平方米，边长是多少米？", "13"),
    ],
    ids=["a conversion would undo a typo", "a constant would stand for an amount", "only the answer"],
)
def test_a_lucky_restatement_is_refused(text, equation):
    assert restated(text, equation) is None


def test_a_division_is_rounded_only_where_the_wording_calls_for_it():
    assert write_plain(restated("38人乘船，每条船坐6人，至少要几条船？", "38/6", 7)) == "ceil(38/6)"
    assert restated("6天走了38千米，平均每天走多少千米？", "38/6", 7) is None


@pytest.mark.parametrize(
    ("text", "equation", "expected"),
    [
        ("正方形的边长是9米，周长是多少米？", "9*4", True),
        ("正方形的边长是9米，面积是多少平方米？", "9^2", True),
        ("有90元，用去30%，还剩多少元？", "90*(1-30%)", True),
        ("每盒装6个或9个都正好装完，至少有多少个？", "2*3*6/2", False),
        ("每箱15瓶，原有8箱，搬走5箱，还剩多少瓶？", "3*15", False),
    ],
)
def test_a_number_worked_out_in_the_head_is_not_grounded(text, equation, expected):
    assert is_grounded(restated(text, equation), read_problem(text)) is expected


@pytest.mark.parametrize(
    ("value", "answer", "text", "expected"),
    [
        ("10/3", "3.33", "得数保留两位小数", True),
        ("10/3", "3.33", "平均每人多少", False),
        ("3.14", "3.1", "得數保留兩位小數", False),
        ("5/6", "0.833", "占百分之几", True),
        ("1/50000", "1/2000000", "比例尺是多少", False),
    ],
)
def test_a_value_reaches_its_answer_only_at_the_asked_precision(value, answer, text, expected):
    assert reaches(Fraction(value), Fraction(answer), text) is expected
