import pytest

from solver.papers.sheets import split_sheet
from solver.solving.explain import unsolved
from solver.solving.rules.dispatch import Rules
from solver.solving.rules.headings import with_orders_checked

RULES = Rules(lambda item: unsolved(item, []))


def under(heading, text):
    (item,) = split_sheet(f"一、{heading}\n{text}").items
    return with_orders_checked(RULES.solve(item))


@pytest.mark.parametrize(
    ("heading", "text", "named"),
    [
        ("先算哪一步", "3+4×5", "先算哪一步"),
        ("不计算，写出积是几位小数", "0.3×1.25", "写出积是几位小数"),
        ("圈出先算的部分，不用算出答案", "80－20÷5", "圈出先算的部分"),
        ("用凑十法计算", "8+5=", "用凑十法计算"),
        ("用两种方法计算", "25×44=", "用两种方法计算"),
        ("求下面各式的一半", "30+20=", "求下面各式的一半"),
        ("先判断商是几位数，再计算", "428÷4=", "先判断商是几位数"),
        ("计算", "3÷8=（ ）（用百分数表示）", "用百分数表示"),
        ("改错", "25×44=", "改错"),
        ("算一算，连一连", "25×4=", "连一连"),
        ("计算，结果用百分数表示", "3÷8=", "结果用百分数表示"),
        ("计算\n1.把得数圈起来。", "3+8=", "把得数圈起来"),
        ("约分，并写出它的分数单位", "18/12=", "并写出它的分数单位"),
        ("判断，错的要改正", "1、3×4=11（ ）", "错的要改正"),
    ],
)
def test_an_order_that_is_not_seen_to_be_met_is_named(heading, text, named):
    solution = under(heading, text)
    assert solution.status == "check"
    assert named in solution.reason


@pytest.mark.parametrize(
    "heading",
    [
        "看谁算得又对又快",
        "看清题目，巧思妙算",
        "我是计算小能手",
        "快乐大本营",
        "依題意列出算式並計算，只寫答案不給分",
        "两位数加两位数",
        "计算下面各题，注意运算顺序，写出必要的过程",
        "用你喜欢的方法计算",
        "算算看，把答案填在答案卷上",
    ],
)
def test_a_motto_or_a_topic_orders_nothing(heading):
    assert under(heading, "18+25=").status == "confident"


@pytest.mark.parametrize(
    ("heading", "text", "written"),
    [
        ("约分，是假分数的化成带分数", "18/12=", "1又1/2"),
        ("约分，是假分数的化成带分数", "8/12=", "2/3"),
        ("约分，是假分数的化成带分数或整数", "12/4=", "3"),
        ("把假分數化成帶分數，帶分數化成假分數", "3又2/7=", "23/7"),
        ("把小数化成分数，分数化成小数", "0.35=", "7/20"),
        ("把下面的分数化成小数。（除不尽的保留两位小数）", "5/6", "0.83"),
        ("把下面的分数化成小数。（除不尽的保留两位小数）", "1/8", "0.125"),
        ("先通分，再比较大小", "3/4和5/6", "3/4＝9/12，5/6＝10/12，3/4＜5/6"),
        ("化简下面各比，并求比值", "12:18", "2:3；2/3"),
        ("先用四捨五入法取概數到百位，再計算", "3849＋1249", "5000"),
        ("先用無條件進入法取概數到千位，再算算看", "7051-2680=", "5000"),
        ("求商的近似数。（保留一位小数）", "7÷9≈", "0.8"),
        ("在（ ）里填上“克”或“千克”", "1、一个鸡蛋约重50（ ）", "克"),
        ("先估算，再计算", "398×21=", "8000；8358"),
        ("计算，能约分的要约分", "1/6+1/6=", "1/3"),
        ("用分数表示下面各题的商", "3÷4=", "3/4"),
        ("在括号里填上最简分数", "25厘米=（ ）米", "1/4米"),
        ("用直式算算看，除到整除為止", "7÷4=", "1.75"),
    ],
)
def test_an_order_is_followed(heading, text, written):
    solution = under(heading, text)
    assert (solution.written_answer, solution.status) == (written, "confident")


@pytest.mark.parametrize(
    ("order", "written", "status"),
    [
        ("只列式，不计算：{}", "35－8（27张）", "confident"),
        ("{}（用两种方法解答）", "27张", "check"),
        ("{}请画图表示。", "27张", "check"),
        ("{}（用坏的不计）", "27张", "confident"),
    ],
)
def test_a_story_may_give_its_own_order(solve, order, written, status):
    solution = solve(order.format("有35张，用去8张，还剩几张？"), "35-8")
    solution = with_orders_checked(solution.model_copy(update={"status": "confident"}))
    assert (solution.written_answer, solution.status) == (written, status)
