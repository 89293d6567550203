import pytest

from solver.core.paper import PICTURE
from solver.papers.files.markdown import read_markdown


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("## 一、**口算**", "一、口算"),
        ("**1.** 有**12**个，*至少*要`3`盒", "1. 有12个，至少要3盒"),
        ("**问题：**计算 3\\*4", "问题：计算 3*4"),
        ("> _注意_ 单位", "注意 单位"),
        ("如图![三角形](a(1).png)，<img src='b.png'>", f"如图{PICTURE}，{PICTURE}"),
        ("5m<sup>2</sup>是<u>&emsp;</u>dm<sup>2</sup><!-- 500 -->", "5m²是____dm²"),
        ("原价~~50~~40元，见[价目](https://example.com/2)", "原价40元，见价目"),
        ("1. 甲\n   1. 子\n   1. 丑\n1. 乙\n\n1. 丙", "1. 甲\n1. 子\n2. 丑\n2. 乙\n\n3. 丙"),
        ("| 项目 | 船 |\n|:--|--:|\n| 单价 | **8元** |", "项目\t船\n单价\t8元"),
        ("---\ntitle: 3\n---\n甲\n\n---", "甲\n\n"),
    ],
)
def test_marks_are_removed(source, shown):
    assert read_markdown(source) == shown


@pytest.mark.parametrize(
    "text",
    [
        "3*4*5=",
        "3 * 4 * 5=",
        "(1+2)*(3+4)*5",
        "3米*4米*5米",
        "有__个，剩__个",
        "有 ____ 个，剩 ____ 个",
        "[1+2](3)",
        "<script>",
        "一支$15，一本$20",
    ],
)
def test_arithmetic_and_blanks_are_not_marks(text):
    assert read_markdown(text) == text
