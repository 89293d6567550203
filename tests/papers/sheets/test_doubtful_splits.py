import pytest

from solver.papers.sheets import split_problem, split_sheet


def split(text):
    return [(q.label, q.body, q.doubt and q.doubt.key) for q in split_sheet(text).items]


def test_two_sums_that_count_up_are_numbered_but_doubted():
    assert split("1.36÷4=\n2.25×3=") == [
        ("1", "36÷4=", "sheets.read_as_label"),
        ("2", "25×3=", "sheets.read_as_label"),
    ]


@pytest.mark.parametrize("text", ["小数口算\n1.5×4=\n2.5×4=\n3.6÷3=", "1.2+0.8=  2.4×5=  3.5-1.7="])
def test_among_other_decimals_they_are_decimals_but_doubted(text):
    assert [(label, doubt) for label, _, doubt in split(text)] == [(None, "sheets.read_as_decimal")] * 3


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("1.36÷4=\n2.25×3=\n3.100-45=\n4.7×8=", "36÷4="),
        ("1.36÷4=\n2.25×3=\n3.每盒6个，3盒几个？", "36÷4="),
        ("1. 36÷4=\n2. 25×3=", "36÷4="),
        ("一、口算\n1.36÷4=\n2.25×3=\n二、笔算\n3.56×3=\n4.120-45=", "36÷4="),
        ("1.5×4=", "1.5×4="),
        ("1.5×4=\n2.5×4=\n7.2÷9=", "1.5×4="),
    ],
)
def test_neighbours_can_settle_whether_it_is_a_label(text, first):
    questions = split(text)
    assert questions[0][1] == first
    assert not any(doubt for _, _, doubt in questions)


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("外套定價1,500元，打85折後賣幾元？比定價便宜幾元？", "外套定價1,500元，打85折後，比定價便宜幾元？"),
        ("有24张，送出8张后还剩几张？再送出5张，还剩几张？", "有24张，送出8张后，再送出5张，还剩几张？"),
        ("上衣200元，打八折后多少元？打九折后多少元？", "上衣200元，打九折后多少元？"),
        ("一支笔3元，买5支多少元？付20元，应找回多少元？", "一支笔3元，买5支，付20元，应找回多少元？"),
        ("一支笔3元，5支多少元？8支一共多少元？", "一支笔3元，8支一共多少元？"),
    ],
)
def test_a_second_question_keeps_what_happened_in_the_first_unless_it_replaces_it(text, second):
    assert split(text)[1] == (None, second, None)


@pytest.mark.parametrize(
    "text",
    [
        "每盒8支笔，6盒有多少支？平均分给4人，每人几支？",
        "1. 每盒8支笔。\n（1）6盒有多少支？\n（2）每支3元，一共多少元？",
        "每盒8支笔，6盒有多少支？再买2盒，一共多少支？",
    ],
)
def test_a_part_that_may_need_an_amount_from_an_earlier_one_is_doubted(text):
    first, second = split_problem(text)
    assert first.doubt is None
    assert "6盒" in str(second.doubt)


def test_separate_problems_with_the_same_opening_are_not_doubted():
    questions = split("1. 每盒8支笔，6盒有多少支？\n2. 每盒8支笔，平均分给4人，每人几支？")
    assert [doubt for _, _, doubt in questions] == [None, None]


def test_a_supposition_that_may_replace_a_fact_is_doubted():
    first, second = split_sheet("1. 彩带长8米，剪去它的1/4，还剩几米？如果剪去1/4米，还剩几米？").items
    assert first.doubt is None
    assert "剪去它的1/4" in str(second.doubt)


@pytest.mark.parametrize("label", ["附加题：", "【思考題】", "★挑戰題："])
def test_an_extra_question_is_no_part_of_the_last_numbered_one(label):
    extra = "一个数的3倍是45，这个数是多少？"
    questions = split_sheet(
        f"1. 有5个梨，吃了2个，还剩几个？\n2. 有8本书，借走3本，还剩几本？\n{label}{extra}"
    ).items
    assert [question.label for question in questions] == ["1", "2", label.strip("★【】：")]
    assert questions[2].body == extra


@pytest.mark.parametrize(
    ("text", "read", "other"),
    [
        ("1.36÷4=\n2.25×3=", "25×3=", "2.25×3="),
        ("1 1/2+1/4=\n2 1/3+1/3=", "2 1/3+1/3=", "1/3+1/3="),
        (
            "1.5米布12元，每米几元？\n2.5米布10元，每米几元？",
            "2.5米布10元，每米几元？",
            "5米布10元，每米几元？",
        ),
        ("一、口算\n1.36÷4=\n2.25×3=\n3.48÷6=\n4.12×5=\n二、笔算\n5.72÷8=", "72÷8=", "5.72÷8="),
    ],
)
def test_where_both_readings_stand_the_item_offers_the_other(text, read, other):
    last = split_sheet(text).items[-1]
    assert (last.text, last.other_reading, last.doubt is not None) == (read, other, True)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1.口算\n1.5×6＝\n2.笔算\n5.1×2=\n3.6×2=", ["1.5×6＝", "5.1×2=", "3.6×2="]),
        ("1.2×3=  4×5=\n2.5×4=  6×7=", ["2.5×4=", "6×7="]),
        ("一、口算\n1.36÷4=\n2.25×3=\n3.48÷6=\n4.12×5=\n二、小数\n5.6÷8=  0.3×2=", ["5.6÷8=", "0.3×2="]),
        ("3. 2时=（ ）分  4.05米=（ ）厘米\n5. 3+4=", ["4.05米=（ ）厘米", "3+4="]),
        ("1. 3+4=\n2. 当x=2.5时，4x=（ ）。\n3. 5+4=", ["当x=2.5时，4x=（ ）。", "5+4="]),
    ],
)
def test_a_decimal_that_happens_to_fit_the_numbering_stays_a_decimal(text, last):
    assert [item.text for item in split_sheet(text).items][-len(last) :] == last


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("每盒1O个，5盒有多少个？", "每盒10个，5盒有多少个？"),
        ("有300平方米，每平方米收l千克，共收多少千克？", "有300平方米，每平方米收1千克，共收多少千克？"),
        ("每箱l2瓶，3箱有多少瓶？", "每箱12瓶，3箱有多少瓶？"),
        ("每支O.5元，4支多少元？", "每支0.5元，4支多少元？"),
        ("12O÷4=", "120÷4="),
    ],
)
def test_a_letter_typed_for_a_digit_is_read_as_the_digit_and_doubted(typed, meant):
    (item,) = split_problem(typed)
    assert (item.text, item.body, item.doubt.key) == (typed, meant, "sheets.letter_for_digit")


@pytest.mark.parametrize(
    "text",
    [
        "一桶油5l，3桶有多少升？",
        "一瓶250ml，3瓶有多少毫升？",
        "绳子长l米，用去a米，还剩多少米？",
        "直线l1和l2相交于点O，∠1是30°，∠2是多少度？",
    ],
)
def test_a_letter_that_is_meant_stays(text):
    (item,) = split_problem(text)
    assert (item.body, item.doubt) == (text, None)


@pytest.mark.parametrize(
    ("typed", "text", "answer"),
    [
        ("比直角小的角是（锐角）。", "比直角小的角是（ ）。", "锐角"),
        ("（正方形）的四条边都相等。", "（ ）的四条边都相等。", "正方形"),
        ("教室的门高2（米）。", "教室的门高2（ ）。", "米"),
        ("4个2相加的和是[8]。", "4个2相加的和是（ ）。", "8"),
        ("2×[8]=16", "2×（ ）=16", "8"),
        ("2×（8）=16", "2×（ ）=16", "8"),
        ("1米=【100】厘米", "1米=（ ）厘米", "100厘米"),
        ("一个数（0除外）乘1还得这个数。", "一个数（0除外）乘1还得这个数。", None),
        ("画一个角（锐角）。", "画一个角（锐角）。", None),
        ("一本书厚8（毫米），3本书厚（ ）毫米。", "一本书厚8（毫米），3本书厚（ ）毫米。", None),
    ],
)
def test_her_answer_in_brackets_is_taken_out_under_no_heading(typed, text, answer):
    item = split_sheet(f"1、{typed}\n2、每盒6个，3盒几个？").items[0]
    assert (item.text, item.included_answer) == (text, answer)


def test_a_new_purchase_is_not_told_of_the_one_before():
    story = (
        "本子6元一本，钢笔9元一支。\n（1）买4本本子要多少元？\n（2）小军带了50元，最多买几支钢笔？还剩几元？"
    )
    assert "4本" not in split_problem(story)[1].body


def test_litres_are_a_unit_in_a_row_of_conversions():
    assert len(split_sheet("3.05立方米=（ ）立方分米    750mL=（ ）L").items) == 2
