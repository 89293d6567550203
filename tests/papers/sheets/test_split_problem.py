import pytest

from solver.papers.sheets import split_problem, split_sheet


@pytest.mark.parametrize(
    "text",
    [
        "甲数是24，是乙数的3倍，乙数=",
        "一个数的4倍是36，这个数=？",
        "算一算：每盒8支笔，6盒有多少支？",
        "小明有8本书，借出3本。你知道他还剩几本吗？",
        "你知道吗？一头大象重4吨，3头重多少吨？",
        "三（1）班有40人，三（2）班有42人，共多少人？",
        "1.5千克糖装一袋，6袋装多少千克？",
        "4.8/6的商加上2，和是多少？",
        "4、6、8的平均数是多少？",
        "五、六年级共植树90棵，五年级植40棵，六年级植多少棵？",
        "5、6月份共用电300度，5月用140度，6月用多少度？",
        "A、B两地相距90千米，每小时行30千米，几小时到达？",
        "盐和水的比是1：4．现有盐20克，需要水多少克？",
        "一桶油重20千克，用去(3/4)，用去多少千克．",
        "小丽数学（90分），语文（80分），平均多少分？",
        "小明问：“你有几本书？”小红答：“比8本多3本。”小红有几本书？",
        "把一根绳子剪成相等的几段．每段2米，剪了4次，绳子长多少米．",
        "甲有12本，乙有8本，谁多？多几本？",
        "26个桃，每盘放4个，可以放几盘？还剩几个？",
        "每本8元，带50元买6本，够吗？为什么？",
        "每天用水2吨，一年用多少吨？（1年365天）",
        "底面积是6cm**2，高4cm，体积是多少cm**3？",
    ],
)
def test_one_question_stays_whole(text):
    assert [question.body for question in split_problem(text)] == [text]
    assert [question.body for question in split_sheet(text).items] == [text]


def test_label_marks_and_included_answer_are_taken_off():
    (question,) = split_problem("3、（5分）每盒6个，7盒有多少个？\n6×7＝42（个）\n答：7盒有42个。")
    assert (question.label, question.text, question.included_answer) == (
        "3",
        "每盒6个，7盒有多少个？",
        "42个",
    )


def test_parts_share_the_stem():
    questions = split_problem("2. 鸡有9只，鸭有4只。（1）一共几只？（2）鸡比鸭多几只？")
    assert [(question.label, question.body) for question in questions] == [
        ("2(1)", "鸡有9只，鸭有4只。一共几只？"),
        ("2(2)", "鸡有9只，鸭有4只。鸡比鸭多几只？"),
    ]


def test_a_second_question_gets_the_facts_before_it_and_the_closing_note():
    questions = split_problem("花坛半径2米，面积是多少平方米？每平方米种4棵，共种几棵？（π取3.14）")
    assert [question.body for question in questions] == [
        "花坛半径2米，面积是多少平方米？（π取3.14）",
        "花坛半径2米，每平方米种4棵，共种几棵？（π取3.14）",
    ]


def test_lines_that_look_like_a_title_or_an_item_belong_to_the_problem():
    (question,) = split_problem("口算练习\n每页20题，做了\n2.5页，做了多少题？")
    assert question.body == "口算练习每页20题，做了2.5页，做了多少题？"


@pytest.mark.parametrize(
    "ending",
    [
        "答案：8个",
        "（8个）",
        " 8个",
        "答：每人分8个。",
        "【答案】8个",
        "48÷6=8（个）",
        "\n解：48÷6＝8（个）",
        "\t8个",
        "……8个",
        "【8个】",
        "（参考答案8个）",
        "\nA: 8个",
        "\n结果：8个",
        "\n解：\n48÷6\n＝8（个）",
        "\n48÷6\n＝8（个）",
        "\n解题思路：48除以6得8。\n最终答案：8个",
        "\n【答案】8个\n【难度】0.85\n【点睛】求48里有几个6？用除法。",
    ],
)
def test_an_included_answer_never_reaches_the_body(ending):
    (question,) = split_problem("48个球平均分给6人，每人分几个？" + ending)
    assert (question.body, question.included_answer) == ("48个球平均分给6人，每人分几个？", "8个")


@pytest.mark.parametrize("text", ["", "  ", "1."])
def test_there_is_always_a_question(text):
    assert [question.body for question in split_problem(text)] == [text.strip()]
