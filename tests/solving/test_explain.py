from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.messages import SuanshuError, message
from solver.core.paper import Item, Option
from solver.language.reader import read_problem
from solver.solving.corrections import explain_correction
from solver.solving.explain import default_layout

PENS = "一支笔3元，买12支，付50元，应找回多少元？"
BOATS = "有50人划船，每条船坐8人，至少需要几条船？"


def test_the_layout_follows_the_script():
    assert default_layout(PENS) == "mainland"
    assert default_layout("一枝筆3元，買12枝要幾元？") == "taiwan"


@pytest.mark.parametrize(
    ("text", "section", "written", "status"),
    [
        ("125×8－360÷(4＋5)＝？", None, "960", "confident"),
        ("0.1+0.2=", None, "0.3", "confident"),
        ("1/2+1/4=", None, "3/4", "confident"),
        ("20%×35=", None, "7", "confident"),
        ("4/5÷80%=", None, "1", "confident"),
        ("26÷4=", None, "6.5", "confident"),
        ("26÷4=（ ）……（ ）", None, "6……2", "confident"),
        ("26÷4=", "有余数的除法", "6……2", "confident"),
        ("24÷4=", "有余数的除法", "6", "confident"),
        ("10÷3≈（保留两位小数）", None, "3.33", "confident"),
        ("10÷3=", "竖式计算，得数保留一位小数", "3.3", "confident"),
        ("398×5≈", None, "1990", "check"),
        ("398×5=", "估算", "1990", "check"),
        ("5÷(2-2)=", None, "", "unsolved"),
    ],
)
def test_plain_sums_are_exact_and_follow_their_instructions(calculate, text, section, written, status):
    solution = calculate(text, section=section)
    assert (solution.written_answer, solution.status, solution.source) == (written, status, "rule")


def choices(*texts):
    return tuple(Option(letter=letter, text=text) for letter, text in zip("ABCD", texts, strict=False))


def test_a_choice_answers_with_its_value_and_shows_its_letter(solve):
    solution = solve(BOATS, "50/8", choices=choices("6", "7条", "8"), included_answer="B")
    assert (solution.answer, solution.written_answer, solution.status) == ("7", "B（7条）", "confident")


def test_an_answer_that_is_no_choice_is_doubted(solve):
    assert solve(BOATS, "50/8", choices=choices("5", "6")).doubts[0].key == "explaining.no_matching_choice"


def test_a_wrong_included_letter_is_reported(solve):
    assert solve(BOATS, "50/8", choices=choices("6", "7"), included_answer="A").included_answer_differs


@pytest.mark.parametrize(
    ("text", "expression", "same", "different"),
    [
        (PENS, "50-3*12", ["14", "１４元", "十四元", "140角", "应找回14元"], ["15元", "14角", "14米", "-14"]),
        ("投40球，进10球，命中率是百分之几？", "10/40", ["25%", "0.25", "1/4", "25"], ["20%", "2.5%"]),
        ("种30棵树，活了28棵，成活率是百分之几？", "28/30", ["93.3%", "14/15"], ["93.4%", "0.9"]),
        ("绳子长200厘米，用去15厘米，还剩多少厘米？", "200-15", ["1.85米", "1米85厘米"], ["185米"]),
        (
            "有26个球，每4个装一盒，能装几盒，还剩几个？",
            "26/4",
            ["6……2", "6盒余2个", "能装6盒，还剩2个"],
            ["6", "6……1", "5……6", "6.5"],
        ),
        ("男生20人，女生25人，男女生人数的比是多少？", "20/25", ["4:5", "4/5"], ["5:4"]),
    ],
)
def test_included_answers_are_compared_across_forms(solve, text, expression, same, different):
    differing = [
        each
        for each in same + different
        if solve(text, expression, included_answer=each).included_answer_differs
    ]
    assert differing == different


def test_a_differing_included_answer_is_quoted_beside_ours(solve):
    solution = solve(PENS, "50-3*12", included_answer="15元")
    assert solution.status == "check"
    assert "15元" in solution.reason and "14元" in solution.reason


@pytest.mark.parametrize(
    "typed",
    [
        "50-3*12",
        "５０－３×１２",
        "50元-3元x12",
    ],
)
def test_a_bare_expression_is_worked_out_however_it_is_typed(correct, typed):
    solution = correct(PENS, typed)
    assert solution.workings["mainland"].steps == ("3×12＝36（元）", "50－36＝14（元）")
    assert (solution.source, solution.status, solution.doubts) == ("teacher", "confident", ())


@pytest.mark.parametrize(
    ("text", "typed", "answer"),
    [
        (PENS, "14", "14"),
        (PENS, "答：十四元", "14"),
        (PENS, "1,400", "1400"),
        (PENS, "1.5万元", "15000"),
        (PENS, "12÷3/4", "16"),
        ("原价200元，现价160元，打了几折？", "8", "0.8"),
        ("原价200元，现价170元，打了几折？", "八五折", "0.85"),
        ("投25球，进23球，命中率是百分之几？", "92", "0.92"),
        ("投25球，进23球，命中率是百分之几？", "23÷25×100", "0.92"),
        ("緞帶長305公分，剪掉120公分，還剩幾公分？", "1公尺85公分", "185"),
    ],
)
def test_a_correction_may_be_just_the_answer_in_any_form(correct, text, typed, answer):
    assert correct(text, typed).answer == answer


@pytest.mark.parametrize("typed", ["4*10/10", "40/10", "4÷10", "4÷10×10", "4"])
def test_a_unit_is_never_converted_twice(correct, typed):
    assert correct("把4米长的木条平均分成10段，每段长多少分米？", typed).written_answer == "4分米"


@pytest.mark.parametrize(
    ("finish", "written"),
    [("auto", "7条"), ("up", "7条"), ("down", "6条"), ("exact", "6.25条"), ("remainder", "6条……2人")],
)
def test_the_teacher_decides_the_rounding(correct, finish, written):
    assert correct(BOATS, "50÷8", finish).written_answer == written


def test_a_teacher_can_give_both_values(correct):
    solution = correct(
        "甲乙共有60元，乙是甲的2倍，甲乙各有多少元？", "60÷(2+1)=20，20×2=40", included_answer="20元，40元"
    )
    assert [answer.value for answer in solution.answers] == [Fraction(20), Fraction(40)]
    assert solution.workings["mainland"].sentence == "答：甲乙各有20元、40元。"
    assert not solution.included_answer_differs


@pytest.mark.parametrize(
    ("budget", "line", "sentence"), [(150, "135＜150", "答：钱够了。"), (130, "135＞130", "答：钱不够。")]
)
def test_a_cost_is_compared_with_the_money_brought(correct, budget, line, sentence):
    working = correct(f"每个篮球45元，买3个，带{budget}元够不够？", "45×3").workings["mainland"]
    assert (working.steps[-1], working.sentence) == (line, sentence)


def test_a_sum_can_be_corrected_without_a_problem():
    question = Item(text="398×5≈", body="398×5≈")
    assert explain_correction(question, None, "400×5").written_answer == "2000"


@pytest.mark.parametrize(
    ("typed", "finish", "key"),
    [
        ("  ", "auto", "explaining.nothing_typed"),
        ("50-3", "remainder", "explaining.remainder_needs_division"),
        ("1+" * 1001, "auto", "explaining.typed_too_long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(correct, typed, finish, key):
    with pytest.raises(SuanshuError) as refusal:
        correct(PENS, typed, finish)
    assert refusal.value.message.key == key


STORY_PIECES = ["3", "12", "0", "1/2", "20%", "元", "米", "个", "每", "一", "多少", "几", "还剩", "至少", "，", "？", "（ ）", "=", "求", "保留整数", "各", "折"]  # fmt: skip
TYPED_PIECES = ["3", "12", "0", "0.5", "1/2", "+", "-", "×", "÷", "/", "(", ")", "=", "元", "，", "%", "π", "……"]  # fmt: skip


@settings(deadline=None, max_examples=150)
@given(
    st.lists(st.sampled_from(STORY_PIECES), max_size=14).map("".join),
    st.lists(st.sampled_from(TYPED_PIECES), max_size=7).map("".join)
    | st.sampled_from(["12÷3", "3/12", "3-12", "12×0"]),
    st.sampled_from(["auto", "exact", "up", "down", "remainder"]),
)
def test_odd_text_gives_a_solution_or_a_message(text, typed, finish):
    try:
        solution = explain_correction(Item(text=text, body=text), read_problem(text), typed, finish=finish)
    except SuanshuError as refusal:
        assert refusal.message.render("zh-Hant")
    else:
        assert solution.workings["taiwan"].sentence.startswith("答：")


def test_a_doubt_about_the_split_marks_even_a_plain_sum(calculate):
    solution = calculate("36÷4=", doubt=message("sheets.read_as_label", number="1.36"))
    assert (solution.status, solution.answer) == ("check", "9")


def test_an_instruction_may_name_the_quotient_that_it_cuts_short(calculate):
    assert calculate("8÷3=（用無條件捨去法求商到小數點後第一位）").written_answer == "2.6"
