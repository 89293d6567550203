import pytest

from solver.core.paper import PICTURE
from solver.papers.sheets import split_sheet
from solver.solving.gaps import find_gaps


@pytest.mark.parametrize(
    ("text", "is_unsolved"),
    [
        (f"停车收费标准如下：{PICTURE}\n停了3小时，付了20元，应找回多少元？", True),
        ("正方形边长8厘米，圆的半径4厘米，求图中阴影部分的面积。", True),
        (f"一根绳子长20米，用去它的{PICTURE}，又用去3米，还剩多少米？", True),
        (f"小明买2支笔和3个本子，要多少元？{PICTURE}", True),
        (f"一、看图列式\n1. 左边3个，右边4个{PICTURE}", True),
        ("成绩如下表，2个班的3名同学共得多少分？", True),
        ("如图，长方形长8厘米，宽5厘米，面积是多少平方厘米？", False),
    ],
)
def test_an_item_whose_facts_are_in_a_figure_gets_no_number(text, is_unsolved):
    (item,) = split_sheet(text).items
    assert find_gaps(item.body, item)[0].fatal == is_unsolved
