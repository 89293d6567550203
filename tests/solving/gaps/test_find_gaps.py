import json
from pathlib import Path

import pytest

from solver.core.paper import PICTURE
from solver.papers.sheets import split_problem
from solver.solving.gaps import find_gaps


def cases(name):
    path = Path(__file__).parents[2] / "cases" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


FATAL = {
    "figure": ["右圖是一個梯形，面積是多少？", "图中一共有多少个三角形？", "求涂色部分的面积。"],
    "table": ["從表中可以知道，誰最高？", "根据下表，第2天比第1天多卖几台？"],
    "picture": [f"{PICTURE}一共有几朵花？"],
    "elsewhere": ["小明买了下面两样东西，付20元，找回多少？"],
    "lost_number": [
        "一根绳子长米，用去3米，还剩多少米？",
        "一瓶果汁公升，4瓶共幾公升？",
        "一本书有页，看了30页，还剩多少页？",
        "六年级有120人，男生占，男生有多少人？",
        "甲数是30，乙数是甲数的，乙数是多少？",
        "一条路长600米，第一天修了全长的，第二天修了80米，还剩多少米？",
        "一桶油，用去 后还剩12千克，原来多少千克？",
        "每箱有 瓶，5箱共多少瓶？",
        "一件衣服200元，打 折，现价多少？",
        "一本书120页，看了((())/(()))，还剩多少页？",
    ],
    "vague": ["小紅比小明高一點，小明高130公分，小紅多高？"],
    "no_question": ["你好", "一支笔3元，买了5支。"],
    "open_task": [
        "请你提出一个数学问题并解答。",
        "12÷3表示什么意思？",
        "画一个边长3厘米的正方形。",
        "連一連。",
        "为什么3比2大？",
    ],
    "true_or_false": ["1米等于100厘米。（ ）", "判斷：3×4＝12"],
    "comparison": ["3×4○11", "把3/4和2/3比较大小。"],
    "equation": ["3x+5=20", "解方程：x+3=8"],
    "unreadable_sum": ["3 4+5"],
    "not_chinese": ["What is 3 times 4?", "りんごが3個あります。5個買うと全部で何個ですか。"],
}
DOUBTFUL = {
    "figure": "如圖，長方形的長是8公分，寬是5公分，面積是多少？",
    "lost_number": "有桃树80棵，杏树20棵，梨树是桃树的 ，三种树共多少棵？",
    "split_number": "原有58只羊，走了1 7只，还有多少只？",
    "vague": "树上有8只鸟，飞走了一些，还剩多少只？",
    "unrelated": "教室里有20个男生和18个女生，老师今年几岁？",
    "stranger": "小明有5个苹果，小红有8个苹果，小刚有多少个苹果？",
    "open_task": "每本8元，带50元买6本，够吗？为什么？",
    "equation": "（ ）+3=7",
    "follows_on": "有48个蛋，如果每盒装8个呢？",
    "several_blanks": "3米=（ ）分米=（ ）厘米",
    "estimate": "398×21≈",
}


def found(body):
    return [(gap.message.key.removeprefix("gaps."), gap.fatal) for gap in find_gaps(body)]


@pytest.mark.parametrize(
    ("kind", "body"), [(kind, body) for kind, bodies in FATAL.items() for body in bodies]
)
def test_a_question_that_cannot_be_answered_has_a_fatal_gap(kind, body):
    assert found(body)[0] == (kind, True)


@pytest.mark.parametrize(("kind", "body"), DOUBTFUL.items())
def test_a_question_that_may_still_be_answered_has_a_milder_gap(kind, body):
    assert found(body) == [(kind, False)]


@pytest.mark.parametrize(
    "body",
    [
        "图书馆有300本图书，借出45本，还剩多少？",
        "地图上量得3厘米，比例尺是1:1000，实际多少米？",
        "一块手表120元，买下表带又花30元，共多少元？",
        "长方体长5厘米、宽4厘米、高3厘米，求表面积。",
        "书架上面的一层有20本，下面的一层有30本，共多少本？",
        "《十万个为什么》每本25元，买4本要多少元",
        "甲数是24，是乙数的3倍，乙数=",
        "原有9个梨，吃了一些，还剩5个，吃了几个？",
        "菜地的2/5种白菜，剩下的种芹菜，芹菜占几分之几？",
        "原价80元，现价60元，便宜了多少%？",
        "20克盐溶在80克水中，盐占盐水的((())/(()))．",
        "Tom有5个苹果，Mary有8个，两人共有几个？",
        "26个桃，每盘4个，可以放（ ）盘，还剩（ ）个。",
        "10÷3≈（得数保留两位小数）",
        "",
    ],
)
def test_look_alikes_raise_no_alarm(body):
    assert found(body) == []


def test_no_classroom_problem_or_awkward_form_has_a_gap():
    texts = [case["text"] for case in cases("classroom") + cases("forms")]
    assert [text for text in texts if find_gaps(split_problem(text)[0].body)] == []


def test_every_unanswerable_case_has_a_gap_but_the_division_by_zero():
    assert [case["tag"] for case in cases("unanswerable") if not find_gaps(case["text"])] == [
        "division by zero"
    ]


def test_the_reason_quotes_the_teachers_own_characters():
    (gap,) = find_gaps("如下圖，面積是多少？")
    assert gap.message.render("zh-Hant").startswith("「如下圖」")


def test_a_space_inside_an_amount_is_doubted_after_any_word():
    assert found("小明有1 7只鸡，卖了5只，还剩几只？") == [("split_number", False)]
    assert not found("两个数是12 15，它们的和是多少？")


def test_a_comparison_with_an_amount_that_is_never_given_is_doubted():
    assert found("笼子里有白兔14只，黑兔比灰兔少3只，黑兔有几只？") == [("unmeasured", False)]
    assert not found("笼子里有白兔14只，黑兔比白兔少3只，黑兔有几只？")
    assert not found("笼子里有黑兔14只，黑兔比灰兔少3只，灰兔有几只？")


def test_a_shape_that_lacks_one_of_its_three_lengths_is_doubted():
    assert found("一块梯形菜地，下底是30米，高是12米，面积是多少平方米？") == [("missing_side", False)]
    assert found("長方體紙箱長8公分，寬5公分，體積是多少？") == [("missing_side", False)]
    assert not found("一块梯形菜地，上底18米，下底是30米，高是12米，面积是多少平方米？")
    assert not found("长方体的底面是正方形，长6厘米，高9厘米，体积是多少？")
