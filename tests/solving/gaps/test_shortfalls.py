import json

import pytest

from solver.core.paths import ASSETS
from solver.solving.gaps import find_gaps


def keys(text):
    return [gap.message.key for gap in find_gaps(text)]


@pytest.mark.parametrize(
    "text",
    ["把56枝筆平分給同學，每人幾枝？", "平行四边形的底是7米，面积是多少？", "书包打九折，现价多少元？"],
)
def test_one_amount_is_doubted_where_two_are_needed(text):
    assert keys(text) == ["gaps.single_amount"]


@pytest.mark.parametrize(
    ("text", "name"),
    [("池塘有8只鹅和6只鸭，池塘有几只青蛙？", "青蛙"), ("甲隊有30人，乙隊有25人，丙隊有幾人？", "丙")],
)
def test_a_question_about_something_never_mentioned_names_it(text, name):
    (gap,) = find_gaps(text)
    assert gap.message.key == "gaps.stranger"
    assert name in gap.message.render("zh-Hant")


@pytest.mark.parametrize(
    "text",
    [
        "正方形的边长是7米，周长是多少米？",
        "3小时是多少分钟？",
        "一袋米吃了2/7，还剩几分之几？",
        "红花有9朵，黄花和红花同样多，共有几朵？",
        "男生18人，女生20人，全班有多少人？",
        "盘里有5个梨和3个桃，盘里有几个水果？",
        "甲队有30人，乙队有25人，三队共80人，丙队有几人？",
        "每辆车租金20元，90元最多租几小时？",
        "窗户上面是半圆，下面是边长2米的正方形，面积是多少平方米？",
    ],
)
def test_short_but_sound_problems_have_no_gap(text):
    assert keys(text) == []


def test_nearly_all_the_unanswerable_texts_have_a_gap():
    lines = (ASSETS / "data" / "unanswerable.jsonl").read_text(encoding="utf-8").splitlines()
    caught = [bool(find_gaps(json.loads(line)["text"])) for line in lines]
    assert sum(caught) >= 0.9 * len(caught)
