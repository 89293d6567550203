import re
from pathlib import Path

import pytest

from solver.core.messages import Message, message
from solver.language.reader import read_problem
from solver.solving import doubts
from solver.solving.doubts import DOUBT_GROUPS, doubt_group, find_doubts, is_decisive, unit_verdict
from solver.solving.outcomes.finishing import finish_problem
from solver.solving.story.text import Story
from solver.solving.typed import read_typed


def finish(text, expression):
    story = Story(read_problem(text))
    return finish_problem(story, read_typed(story, expression)[-1])


@pytest.mark.parametrize(
    ("text", "expression", "group"),
    [
        ("小明有8本书，小红有5本，谁多？", "8-5", "question"),
        ("今天是星期三，再过20天是星期几？", "mod(20,7)", "question"),
        ("甲乙共有60元，甲是乙的3倍，甲乙各有多少元？", "60/(3+1)", "question"),
        ("有5个苹果，吃了3个，还剩几个？", "3-5", "result"),
        ("男生有15人，是女生的2倍，女生有多少人？", "15/2", "result"),
        ("一支笔3元，买12支要多少元？", "3+12", "units"),
    ],
)
def test_what_cannot_be_the_answer_is_decisive(text, expression, group):
    first = find_doubts(finish(text, expression))[0]
    assert (is_decisive(first), doubt_group(first)) == (True, group)


@pytest.mark.parametrize(
    ("text", "expression", "group"),
    [
        ("有11只羊、5头牛和7只猪，羊比猪多几只？", "11-7", "unused_number"),
        ("每盒有6个鸡蛋，9盒有多少个？", "6*9*4", "stray_constant"),
        ("3千克苹果10元，每千克多少元？", "10/3", "result"),
        ("有50人划船，每条船坐8人，至少需要几条船？", "floor(50/8)", "rounding"),
        ("4个人分10米布，每人分几米？", "floor(10/4)", "rounding"),
    ],
)
def test_what_is_only_unusual_is_a_signal(text, expression, group):
    found = find_doubts(finish(text, expression))
    assert [(is_decisive(doubt), doubt_group(doubt)) for doubt in found] == [(False, group)]


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("有30个苹果，吃了一半，还剩几个？", "30/2"),
        ("圆的直径是4米，周长是多少米？（π取3）", "3*4"),
        ("甲每4天去一次，乙每6天去一次，至少再过几天又同时去？", "lcm(4,6)"),
        ("有6只小狗，共有几条腿？", "6*4"),
        ("汉堡12元，果汁5元，各买一份要几元？", "12+5"),
        ("56是哪个数的8倍？这个数是多少？", "56/8"),
        ("地图上4厘米表示120千米，图上7厘米表示多少千米？", "120/4*7"),
        ("一壶红茶600毫升，倒出250毫升，还有红茶几毫升？", "600-250"),
    ],
)
def test_a_right_expression_is_not_doubted(text, expression):
    assert find_doubts(finish(text, expression)) == []


def test_every_doubt_of_an_expression_has_a_group():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(doubts.__file__).parent.glob("*.py"))
    groups = {doubt_group(Message(key=key, texts={})) for key in re.findall(r'"(explaining\.\w+)"', source)}
    assert groups == set(DOUBT_GROUPS) - {"other"}


def test_a_doubt_about_the_sheet_is_decisive():
    doubt = message("explaining.no_matching_choice", answer="7")
    assert (is_decisive(doubt), doubt_group(doubt)) == (True, "other")


@pytest.mark.parametrize(
    ("expression", "verdict"), [("8*5", "agrees"), ("8+5", "clashes"), ("8*30", "unknown")]
)
def test_the_unit_verdict_compares_the_result_with_the_question(expression, verdict):
    assert unit_verdict(finish("长方形长8米，宽5米，面积是多少平方米？", expression)) == verdict
