from fractions import Fraction

import pytest

from solver.core.answers import Answer
from solver.core.paper import Item, Option
from solver.language.answers import compare, keeps_form, read_answers


def number(value, unit=""):
    return Answer(value=Fraction(value), unit=unit)


def other(kind, value, **more):
    return Answer(kind=kind, value=value, **more)


@pytest.mark.parametrize(
    ("text", "answers", "same", "different", "undecided"),
    [
        (
            "一支笔3元，买12支，付50元，应找回多少元？",
            [number(14, "元")],
            ["14", "14（元）", "十四元", "140角", "50-3×12=14", "3×12=36，50-36=14（元） 答：应找回14元。", "买12支应找回14元"],
            ["14支", "不是14元", "15或14", "50+3×12=14", "14，15", "14 15", "-14", "14角", "大于14", "1.4",
             "负14", "14多", "找回14元和3元", "14平方元"],
            ["不知道", "50-36", "14?", "14左右", "3×12=36 答：14元", "先算3×12=35再算50-35=14", "一共3×12=35元，找回14元"],
        ),
        (
            "26个球，每4个一盒，能装几盒，还剩几个？",
            [number(6, "盒"), number(2, "个")],
            ["6……2", "6盒余2个", "6...2", "26÷4=6（盒）……2（个）", "能装6盒，还剩2个"],
            ["6", "6盒", "2……6", "6.5", "26÷4=5……6"],
            [],
        ),
        ("一半是多少？", [number("1/2")], ["0.5", "1/2", "二分之一", "50%", "2/4"], ["2", "0.05"], []),
        ("10÷3=", [number("10/3")], ["10/3", "3又1/3", "3 1/3"], ["3.3", "3", "3.34"], ["3.33"]),
        ("有几只羊？", [number(5, "只")], ["5只", "5隻", "五只"], ["5米", "6只"], ["5个"]),
        ("命中率是（ ）%。", [number("0.25")], ["25", "25%"], ["2.5"], []),
        ("命中率是多少？", [number("0.25")], ["25%"], ["25"], []),
        ("找回（ ）元（ ）角。", [number(2, "元"), number(5, "角")], ["2元5角", "2，5", "2.5元"], ["2元", "5，2"], []),
        ("0是自然数。（ ）", [Answer.truth(True)], ["√", "○", "对", "（✓）", "O", "T"], ["×", "x", "错", "不对", "F"], ["5", "A"]),
        ("带130根够不够？", [Answer.truth(False)], ["不够", "答：带130根不够。"], ["够", "答：够了。"], ["不能确定"]),
        ("47560000=（ ）万", [number(4756, "万")], ["4756", "4756万"], ["4757万", "4756亿"], []),
        ("3○2", [other("sign", ">")], [">", "＞", "大于"], ["<", "="], []),
        ("几点结束？", [other("time", "16:15")], ["16:15", "16时15分", "下午4点15分", "电影16:15结束"], ["4:15", "16时50分"], ["975"]),
        ("几点熄灯？", [other("time", "24:00")], ["晚上12点", "夜里12时", "24:00"], ["中午12点", "夜里2时"], []),
        ("人数的比是多少？", [other("ratio", "4:3")], ["4:3", "4：3", "4比3"], ["3:4"], ["8:6"]),
        ("共m页，每天8页，a天后剩几页？", [other("expression", "m-8a")], ["m-8a", "m－a×8", "（m-8a）页"], ["8a-m", "m-8", "3"], []),
        ("谁跳得快？", [other("text", "小华")], ["小华", "小華", "答：小华。"], ["小丽"], ["小华比小丽慢"]),
        ("粉笔长8（ ）。", [other("text", "厘米")], ["厘米", "公分", "cm"], ["米", "毫米"], []),
        ("商是（ ）位数。", [other("text", "三")], ["三", "3"], ["两", "4"], []),
    ],
)  # fmt: skip
def test_only_the_same_answer_passes(text, answers, same, different, undecided):
    item = Item(text=text, body=text)
    wanted = dict.fromkeys(same, True) | dict.fromkeys(different, False) | dict.fromkeys(undecided)
    assert {written: compare(answers, written, item) for written in wanted} == wanted


def test_a_choice_is_given_by_its_letter_or_its_value():
    options = tuple(
        Option(letter=letter, text=text) for letter, text in [("A", "6"), ("B", "7条"), ("C", "8")]
    )
    item = Item(text="至少要几条船？", body="至少要几条船？", choices=options)
    wanted = dict.fromkeys(["B", "b", "（B）", "选B", "B（7条）", "7"], True) | dict.fromkeys(
        ["A", "AB", "8"], False
    )
    answers = [Answer(value=Fraction(7), unit="条", choice=2)]
    assert {written: compare(answers, written, item) for written in wanted} == wanted
    assert not compare(answers, "B（8条）", item)
    assert compare(answers, "B或C", item) is False


@pytest.mark.parametrize(
    ("written", "verdict"), [("②", True), ("2", True), ("(2)", True), ("1", False), ("3", None)]
)
def test_a_digit_may_stand_for_a_circled_option(written, verdict):
    options = tuple(
        Option(letter=letter, text=text) for letter, text in zip("①②③", ["6", "3", "8"], strict=True)
    )
    item = Item(text="要几条船？", body="要几条船？", choices=options)
    assert compare([Answer(value=Fraction(3), choice=2)], written, item) is verdict


def test_options_may_be_quoted_as_a_form_exports_them():
    options = tuple(
        Option(letter=letter, text=text) for letter, text in [("A", "3+4=8"), ("B", "2x=6"), ("C", "x>1")]
    )
    item = Item(text="哪些是等式？", body="哪些是等式？", choices=options)
    answers = [other("text", "3+4=8", choice=1), other("text", "2x=6", choice=2)]
    wanted = {"A.3+4=8；B.2x=6": True, "3+4=8;2x=6": True, "B（2x=6）": False, "A.3+4=8；C.x>1": False}
    assert {written: compare(answers, written, item) for written in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "key", "verdicts"),
    [
        ("一半是多少？", "1/2", {"0.5": True, "二分之一": True, "2/4": True}),
        ("用去了几分之几？", "1/2", {"二分之一": True, "0.5": False, "50%": False}),
        ("增产百分之几？", "15%", {"百分之十五": True, "0.15": False, "3/20": False}),
        ("命中率是（ ）%。", "25%", {"25": True}),
        ("把3/4化成小数。", "0.75", {"0.75": True, "3/4": False}),
        ("约分：12/18", "2/3", {"2/3": True, "4/6": False, "12/18": False}),
        ("把7/3化成带分数。", "2又1/3", {"2 1/3": True, "7/3": False}),
        ("3.096保留两位小数是多少？", "3.10", {"3.10": True, "3.1": False}),
        ("3千米=（ ）米", "3000米", {"3000": True, "3000m": True, "3千米": False}),
        ("应找回多少元？", "14元", {"14块": True, "140角": None}),
        ("28÷2=", "14", {"28/2": None}),
        ("5a+3a=", "8a", {"8×a": True, "5a+3a": False, "4a+4a": None}),
    ],
)
def test_the_same_value_may_lack_the_form_that_is_asked_for(text, key, verdicts):
    item = Item(text=text, body=text)
    ours = read_answers(key, item)
    assert {each: keeps_form(ours, read_answers(each, item), item) for each in verdicts} == verdicts
