import json
from itertools import groupby
from pathlib import Path

import pytest

from solver.papers.sheets import questions_in, split_sheet

SHEETS, PAPERS = (
    [
        json.loads(line)
        for line in (Path(__file__).parents[2] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    for name in ("sheets", "papers")
)
STORY = "每盒6个，7盒有多少个？"


def texts(text):
    return [item.text for item in split_sheet(text).items]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet["tag"])
def test_each_small_sheet_has_exactly_its_items_and_none_of_its_marks(sheet):
    items = split_sheet(sheet["text"]).items
    assert len(items) == len(sheet["answers"])
    assert sheet["tag"] != "marks-leak" or not any(
        "分）" in item.body or "每格" in item.body for item in items
    )


@pytest.mark.parametrize("paper", PAPERS, ids=["grade 3", "grade 5"])
def test_each_unit_test_has_exactly_its_items_once_parts_are_taken_together(paper):
    def problem(item):
        return (item.section, item.label.partition("(")[0]) if item.label else item.uid

    groups = [list(parts) for _, parts in groupby(split_sheet(paper["text"]).items, problem)]
    assert len(groups) == len(paper["items"])
    for parts, expected in zip(groups, paper["items"], strict=True):
        for item in parts:
            assert item.text.removeprefix(item.stem) in expected["text"]
            assert all(option.text in expected["text"] for option in item.choices)
            assert bool(item.choices) == (expected["kind"] == "选择") == (item.type == "choice")
            assert ("equation" in item.methods) == (expected["kind"] == "列方程")
        if expected["kind"] in ("填空", "单位换算", "比大小"):
            assert sum(len(item.blanks) for item in parts) == len(expected["answers"])


@pytest.mark.parametrize(
    ("heading", "marks"),
    [
        ("一、解决问题。（4分+5分+8分=17分）", 17),
        ("一、解决问题[第7小题(1)每空1分，其余每空2分，共20分]", 20),
        ("壹、應用題：每題 5 分、共 25 分", 25),
        ("一、應用題：10%", 10),
        ("一、解决问题（1-3题每题5分，4题6分，共21分）", 21),
        ("一、做做看:每題\n5分,共 15 分", 15),
        ("甲部：應用題 (12%)", 12),
        ("一、解决问题\n（每题6分）", None),
    ],
)
def test_marks_in_a_heading_go_to_its_section(heading, marks):
    paper = split_sheet(f"{heading}\n1. {STORY}（5分）")
    assert [(item.body, item.marks) for item in paper.items] == [(STORY, 5)]
    assert [section.marks for section in paper.sections] == [marks]


@pytest.mark.parametrize(
    ("header", "grade"),
    [
        ("人教版三年级数学下册第二单元测试卷", 3),
        ("文山國小第一次評量\n四年＿＿班 座號：＿＿ 姓名：＿＿＿", 4),
        (
            "聖保祿小學\n2026-2027年度 上學期考試\n五年級 數學科\n姓名：______ (  )\n時限：50分鐘 積分：___/100",
            5,
        ),
        ("小學數學 (第三版)\n6 下 單元評估﹙二﹚ 姓名:______", 6),
        ("期末调研试卷\n（考试时间：80分钟，满分100分，其中卷面2分）", None),
        ("五、六年级数学练习", None),
    ],
)
def test_the_header_gives_the_grade_and_no_items(header, grade):
    paper = split_sheet(f"{header}\n1. 二年级有6个班，每班40人，共有多少人？")
    assert [paper.grade, *(item.grade for item in paper.items)] == [grade, grade]


@pytest.mark.parametrize(
    ("text", "methods"),
    [
        ("用竖式计算，带★的要验算。\n208×45＝   ★936÷26＝", [["columns"], ["columns", "verify"]]),
        ("一、解方程，打*的要检验\n1. x+3=5\n*2. 2x=8", [[], ["verify"]]),
        ("二、笔算\n1.列竖式计算\n705-246=\n2.脱式计算\n536+78-215", [["columns"], ["stepwise"]]),
        (f"一、解决问题（第2、3题用比例解）\n1. {STORY}\n2. {STORY}", [[], ["proportion"]]),
        (f"一、解决问题\n1. {STORY}（先画线段图，再列方程）", [["equation", "diagram"]]),
        ("乘法与估算练习\n一、口算\n30×4=", [[]]),
        ("有余数的除法练习\n一、口算\n26÷4=", [["remainder"]]),
    ],
)
def test_an_item_gets_the_methods_that_are_asked_of_it(text, methods):
    assert [list(item.methods) for item in split_sheet(text).items] == methods


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.3²=   5a+3a=   x:12=5:4", ["0.3²=", "5a+3a=", "x:12=5:4"]),
        ("5升○4900毫升   50×3 （ ） 150÷3", ["5升○4900毫升", "50×3 （ ） 150÷3"]),
        ("5 公分＋3 公分 2 毫米＝（ ）毫米", ["5 公分＋3 公分 2 毫米＝（ ）毫米"]),
        ("5.6÷3≈（保留两位小数）  7÷9≈", ["5.6÷3≈（保留两位小数）", "7÷9≈"]),
        ("23×7＝161；161÷7＝（ ）", ["23×7＝161；161÷7＝（ ）"]),
        ("25×4 125×8", ["25×4", "125×8"]),
        ("4 500+3 200-100=", ["4 500+3 200-100="]),
        ("脱式计算\n480－52\n- 3×6＝", ["480－52- 3×6＝"]),
        ("二、化简比\n12:18    0.5:2", ["化简比：12:18", "化简比：0.5:2"]),
        (
            r"$$\begin{array}{ll} 3 6 \div 4 = & \frac {1}{5} + 0. 2 = \\ 2 x = 8 \end{array}$$",
            ["36÷4=", "1/5+0.2=", "2x=8"],
        ),
    ],
)
def test_a_row_parts_between_its_sums_and_never_inside_one(text, expected):
    assert texts(text) == expected


@pytest.mark.parametrize("order", ["在○里填“+”或“-”", "在( )里填上“克”或“千克”", "（ ）里最大能填几"])
def test_what_to_fill_in_stays_with_each_item_of_the_row(order):
    paper = split_sheet(f"1. {order}\n9○4=13   15○7=8")
    assert [item.instructions for item in paper.items] == [(order,)] * 2


def test_spaced_thousands_are_one_number_but_a_list_is_not():
    sheet = split_sheet("1. 一部電腦售 $6 480，分 12 期付款，每期多少元？\n2. 求 105 210 315 的平均数。")
    assert ["6480" in sheet.items[0].body, "105 210 315" in sheet.items[1].body] == [True, True]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("（ ）下列敘述何者正確？①圓有很多圓心 ②直徑比半徑長", ["圓有很多圓心", "直徑比半徑長"]),
        ("（ ）8顆共560元，要列成哪一個算式？①( )÷8＝560 ②( )×8＝560", ["( )÷8＝560", "( )×8＝560"]),
        ("1. 正确的有（ ）。\n①1的倒数是1。 ②0没有倒数。\nA. 1个 B. 2个", ["1个", "2个"]),
        ("7×9+3×9=9×(7+3)用的是( )\nA. 结合律\nB. 分配律", ["结合律", "分配律"]),
        ("2.（ ）12的因數有幾個？Ⓐ4個 Ⓑ6個", ["4個", "6個"]),
        ("5. 哪個數是 6 的倍數？\n○ A. 12\n○ B. 16", ["12", "16"]),
        ("2.（　）3/4 和哪一個分數一樣大？\n○1 6/8　○2 9/10", ["6/8", "9/10"]),
        (
            "1. 绸缎60万米，补充( )\n信息后，可用60÷5计算。\nA.丝巾的5倍\tB.丝巾的1/5",
            ["丝巾的5倍", "丝巾的1/5"],
        ),
    ],
)
def test_options_stay_with_their_one_question(text, options):
    (item,) = split_sheet(text).items
    assert [option.text for option in item.choices] == options


@pytest.mark.parametrize(
    ("written", "text", "answer"),
    [
        ("一、比较大小\n3.5×0.9＜3.5", "3.5×0.9○3.5", "＜"),
        ("4.8÷0.6（＞）4.8", "4.8÷0.6（ ）4.8", "＞"),
        ("一、解方程\n3x-6=12\n解：3x=12+6\n3x=18\nx=6", "3x-6=12", "x=6"),
        ("一、解方程\n5x=20  x=4", "5x=20", "x=4"),
        ("一、判断\n1. 2.5×4=10  √", "2.5×4=10（ ）", "√"),
        ("一、填空\n1. 一本书a元，5本要（5a）元。", "一本书a元，5本要（ ）元。", "5a"),
        ("1. 教室长约8（ 米 ）。", "教室长约8（ ）。", "米"),
        ("1. 买了6袋糖，每袋9块，一共有 54 块糖。", "买了6袋糖，每袋9块，一共有（ ）块糖。", "54"),
        ("1. 每千克6.8元，买3千克，带20元够吗？\n不够。", "每千克6.8元，买3千克，带20元够吗？", "不够"),
        ("1. 甲跑8米，乙跑9米，谁跑得远？乙跑得远。", "甲跑8米，乙跑9米，谁跑得远？", "乙跑得远"),
        ("1. 一袋米25千克，4袋米多少千克？4袋米100千克。", "一袋米25千克，4袋米多少千克？", "100千克"),
        ("1. 男生23人，女生21人，求全班人数。\n全班有44人。", "男生23人，女生21人，求全班人数。", "44人"),
        (f"1. {STORY}\n先算6的7倍，所以有42个。", STORY, "42个"),
    ],
)
def test_a_teachers_answer_of_any_kind_leaves_the_text(written, text, answer):
    assert [(item.text, item.included_answer) for item in split_sheet(written).items] == [(text, answer)]


def test_a_fact_after_the_question_is_no_answer():
    text = "甲有3本，乙比甲多2本，甲乙丙三人一共有几本？丙有5本。"
    assert texts(f"1. {text}") == [text]


def test_several_blanks_are_one_item_that_can_be_asked_a_blank_at_a_time():
    (item,) = split_sheet("长6米，宽4米，周长是（ ）米，面积是（ ）平方米。").items
    assert questions_in(item.body) == ["长6米，宽4米，周长是（ ）米。", "长6米，宽4米，面积是（ ）平方米。"]


def test_the_binding_margin_and_a_pep_talk_join_no_item():
    talk = "亲爱的同学们，完成5道挑战题就能得奖，快来答题吧！"
    assert texts(f"1. {STORY}\n弥\n封\n线\n{talk}\n2. {STORY}") == [STORY, STORY]


def test_numbers_and_letters_may_head_the_sections():
    paper = split_sheet(
        "乘法工作紙\nA. 計算下列各題。\n1  125 × 4 = ____\n2  308 × 7 = ____\nB. 應用題\n3  " + STORY
    )
    assert [(item.label, item.type) for item in paper.items] == [
        ("1", "calculation"),
        ("2", "calculation"),
        ("3", "word_problem"),
    ]
    key = "参考答案\n1、(1)√ (2)×\n2、42个"
    paper = split_sheet(f"1、判断对错。\n(1)3/4=6/8。( )\n(2)假分数都大于1。( )\n2、{STORY}\n{key}")
    assert [(item.text, item.included_answer) for item in paper.items] == [
        ("3/4=6/8。( )", "√"),
        ("假分数都大于1。( )", "×"),
        (STORY, "42个"),
    ]


def test_numbered_facts_are_the_stem_of_the_parts_below_them():
    facts = "活动信息如下。①上午有115人。②下午是上午的3倍。"
    written = facts.replace("。", "。\n")
    assert texts(f"5. {written}（1）下午有多少人？\n（2）全天有多少人？") == [
        f"{facts}下午有多少人？",
        f"{facts}全天有多少人？",
    ]


@pytest.mark.parametrize(
    ("text", "marks", "answer"),
    [
        (f"{STORY} 10分", 10, None),
        (f"{STORY}（5’）", 5, None),
        ("每题5分，对2题得多少分？ 10分", None, "10分"),
    ],
)
def test_bare_marks_after_an_item_are_told_from_its_answer(text, marks, answer):
    (item,) = split_sheet(f"1. {text}").items
    assert (item.text[-1], item.marks, item.included_answer) == ("？", marks, answer)


def test_a_preamble_is_no_item_and_a_worked_example_is_no_answer():
    preamble = "从2张茶几的拼接到3个粽子的制作，处处都有数学。"
    example = "2个整十数相乘，道理是这样的：\n20×60\t=\t(10×2)×(10×6)\t=\t1200\n照这样，30×40等于多少？"
    (item,) = split_sheet(f"二、填空\n{preamble}\n让我们一起闯关吧！\n1. {example}").items
    assert (item.text, item.included_answer) == (example.replace("\n", ""), None)
