import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.classroom.exports.bar_diagrams import draw_bars
from solver.core.answers import Answer
from solver.core.expression import Number, Operation
from solver.core.paper import Item
from solver.core.program import Equation, Program
from solver.core.solution import Solution
from solver.language.reader import read_problem
from solver.solving.methods.bar_models import bar_model
from solver.solving.rules.story_methods import with_diagram_checked
from tests.classroom.practice.made import entry


def model_of(text, expression):
    return bar_model(entry(text, expression).solution)


def braces(model):
    return sorted((each.label, each.start, each.end) for bar in model.bars for each in bar.braces)


@pytest.mark.parametrize(
    ("text", "expression", "bars", "labels"),
    [
        ("有30个桃，吃了12个，还剩几个？", "30-12", [("", 30)], [("12个", 0, 12), ("30个", 0, 30), ("?个", 12, 30)]),
        ("每支笔3元，买4支，付20元，找回几元？", "20-3*4", [("", 20)], [("20元", 0, 20), ("3×4", 0, 12), ("?元", 12, 20)]),
        ("小红有24张卡片，多多比小红少8张，多多有几张？", "24-8", [("小红", 24), ("多多", 16)], [("24张", 0, 24), ("?张", 0, 16), ("少8张", 16, 24)]),
        ("小红有24张卡片，小红比多多少8张，多多有几张？", "24+8", [("多多", 32), ("小红", 24)], [("24张", 0, 24), ("?张", 0, 32), ("少8张", 24, 32)]),
        ("男生25人，女生20人，女生比男生少几人？", "25-20", [("女生", 20), ("男生", 25)], [("20人", 0, 20), ("25人", 0, 25), ("?人", 20, 25)]),
        ("鵝有6隻，鴨是鵝的4倍，鴨有幾隻？", "6*4", [("鵝", 6), ("鴨", 24)], [("4倍", 0, 24), ("6隻", 0, 6), ("?隻", 0, 24)]),
        ("鸡比鸭多30只，鸡是鸭的4倍，鸭有几只？", "30/(4-1)", [("鸭", 10), ("鸡", 40)], [("30只", 10, 40), ("4倍", 0, 40), ("?只", 0, 10)]),
        ("原价200元，现价比原价降低15%，现价几元？", "200*(1-15%)", [("原价", 200), ("现价", 170)], [("200元", 0, 200), ("?元", 0, 170), ("降低15%", 170, 200)]),
        ("一袋米吃了2/7，还剩15千克，原来有几千克？", "15/(1-(2/7))", [("", 21)], [("15千克", 6, 21), ("2/7", 0, 6), ("?千克", 0, 21)]),
    ],
)  # fmt: skip
def test_each_label_spans_its_own_amount(text, expression, bars, labels):
    model = model_of(text, expression)
    assert [(bar.name, bar.length) for bar in model.bars] == bars
    assert braces(model) == labels


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("每盒6个，7盒一共有几个？", "6*7"),
        ("车上有30人，下去12人，又上来5人，现在有几人？", "30-12+5"),
        ("绳长60米，先用去1/3，又用去余下的1/4，还剩几米？", "60*(1-(1/3))*(1-(1/4))"),
        ("绳长2米，用去30厘米，还剩多少厘米？", "200-30"),
        ("有5000本书，借出3本，还剩几本？", "5000-3"),
        ("有13个人，8把椅子，还差几把？", "13-8"),
        # Three times the number is no square of it, though here both come to 9.
        ("鹅有3只，鸭是鹅的3倍，鸭有几只？", "3+3+3"),
    ],
)
def test_where_no_diagram_is_true_to_the_working_there_is_none(text, expression):
    assert model_of(text, expression) is None


def test_an_unknown_names_its_bar():
    text = "桃树和杏树共180棵，杏树是桃树的3倍，各有多少棵？"
    problem, x = read_problem(text), Number(Fraction(45), "x", is_unknown=True)
    total, times = problem.numbers()
    more = Operation("*", times, x)
    solution = Solution(
        question=Item(text=text, body=text),
        problem=problem,
        status="confident",
        answers=[Answer(value=Fraction(count), unit="棵") for count in (45, 135)],
        program=Program(outputs=(x, more), equations=(Equation(front=Operation("+", x, more), back=total),)),
    )
    model = bar_model(solution)
    assert (model.total, braces(model)) == ("180棵", [("3倍", 0, 135), ("?棵", 0, 135), ("x棵", 0, 45)])


@settings(max_examples=25, deadline=None)
@given(base=st.integers(21, 60), times=st.integers(2, 6), gap=st.integers(11, 20), sign=st.sampled_from("+-"))
def test_the_drawn_lengths_are_in_the_ratio_of_the_numbers(base, times, gap, sign):
    other = base * times + int(f"{sign}{gap}")
    text = f"白兔有{base}只，黑兔比白兔的{times}倍{'多' if sign == '+' else '少'}{gap}只，黑兔有几只？"
    drawing = draw_bars(model_of(text, f"{base}*{times}{sign}{gap}"))
    lines = [stroke for stroke in drawing.strokes if len(stroke) == 2 and stroke[1][0] - stroke[0][0] > 3]
    (left, _), (right, _) = lines[0]
    scale = (right - left) / base
    assert lines[-1][1][0] - left == pytest.approx(other * scale)
    curls = [stroke for stroke in drawing.strokes if len(stroke) > 2]
    labels = [each for each in drawing.texts if each.is_centred]
    for curl, label in zip(curls, labels, strict=True):
        number = re.sub("[^0-9]", "", label.text)
        amount = other if not number else base * times if "倍" in label.text else int(number)
        assert curl[-1][0] - curl[0][0] == pytest.approx(amount * scale)
        assert curl[0][0] < label.x < curl[-1][0] <= drawing.width


@pytest.mark.parametrize(
    ("text", "expression", "status"),
    [("有30个桃，吃了12个，还剩几个？", "30-12", "confident"), ("每盒6个，7盒有几个？", "6*7", "check")],
)
def test_an_item_that_asks_for_a_diagram_and_gets_none_is_to_be_checked(text, expression, status):
    assert with_diagram_checked(entry(f"{text}（先画线段图）", expression).solution).status == status
