import pytest

from solver.core.problem import QUANTITY_KINDS
from solver.language.reader import read_problem
from solver.language.tokens import NUMBER_TOKEN, tokenize

POOLED = [kind for kind in QUANTITY_KINDS if kind != "incidental"]


def seen(text, kinds=POOLED):
    return "".join(token.symbol for token in tokenize(read_problem(text), kinds)).replace(NUMBER_TOKEN, "#")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("緞帶長3公尺5公分，剪掉120公分，還剩幾公分？", "缎带长#厘米,剪掉#厘米,还剩几厘米?"),
        ("每公斤40元，買500公克。", "每千克#元,买#千克."),
        ("面積48㎡，每份多少m²？", "面积#平方米,每份多少平方米?"),
        ("每天15個，一週幾個？", "每天#个,#天几个?"),
        ("分速是85公尺", "每分钟行#米"),
        ("有17支，还剩（  ）支。", "有#支,还剩多少支."),
        ("种了____棵", "种了多少棵"),
        ("共多少元？（ ）", "共多少元?"),
        ("\ufeff有 3\u200b5 元，\n花了１２元", "有#元,花了#元"),
        ("一件200元，打八折", "一件#元,打#"),
        ("8:30出发，①2人", "8:30出发,①#人"),
    ],
)
def test_the_model_sees_mainland_wording(text, expected):
    assert seen(text) == expected


def test_kinds_outside_the_pool_stay_visible():
    assert seen("每盒十二支，5盒", ["digits"]) == "每盒十二支,#盒"


def test_tokens_point_into_the_original_text():
    text = "長 １２ 公分。"
    spans = [(token.symbol, text[token.start : token.end]) for token in tokenize(read_problem(text), POOLED)]
    assert spans == [("长", "長"), (NUMBER_TOKEN, "１２"), ("厘", "公分"), ("米", "公分"), (".", "。")]
