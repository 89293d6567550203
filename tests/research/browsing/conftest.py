import json

import pytest

from solver.research.browsing.index import Index
from solver.research.data.datasets import own_source

ROWS = [
    ("pens", "train", 3, "一支笔3元，买12支，付50元，应找回多少元？", "50-3*12", "14"),
    ("apples", "train", 1, "树上有15个苹果，摘下8个，还剩多少个苹果？", "15-8", "7"),
    ("trees", "train", 2, "每行种6棵苹果树，7行共有多少棵？", "7*6", "42"),
    ("rice", "train", 6, "有80千克大米，吃了25%，还剩多少千克？", "80*(1-25%)", "60"),
    ("pond", "validation", 6, "圆形水池的半径是2.5米，面积是多少平方米？", "3.14*2.5*2.5", "19.625"),
    ("rope", "validation", 5, "一根绳子长12米，用去1/3，用去多少米？", "12*(1/3)", "4"),
    ("pears", "test", 1, "樹上有19個梨，摘下4個，還剩多少個梨？", "19-4", "15"),
    ("12", "test", None, "八个小朋友分40颗糖，每人几颗？", None, "5"),
]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SUANSHU_DATA", str(tmp_path))
    return tmp_path


@pytest.fixture
def index_of():
    def build(rows=ROWS):
        names = ("id", "split", "grade", "text", "expression", "answer")
        lines = "\n".join(json.dumps(dict(zip(names, row, strict=True))) for row in rows)
        return Index(own_source("mine", "mine.jsonl", lines.encode()))

    return build


@pytest.fixture
def index(index_of):
    return index_of()
