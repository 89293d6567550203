import json
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.messages import SuanshuError
from solver.core.paper import PICTURE
from solver.papers.sheets import split_problem, split_sheet
from solver.solving.gaps import find_gaps

HERE = Path(__file__).parent
LAYOUTS = tomllib.loads((HERE / "layouts.toml").read_text(encoding="utf-8"))
SHEETS, CLASSROOM, FORMS = (
    [
        json.loads(line)
        for line in (HERE.parents[1] / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    for name in ("worksheets", "classroom", "forms")
)
PROBLEMS = [
    "12个桃平均分给3只猴，每只分几个？",
    "2.5千克梨10元，每千克多少元？",
    "三（2）班有40人，走了6人，还剩几人",
]
STYLES = {
    "1. ": "1. |2. |3. ",
    "1.": "1.|2.|3.",
    "1、": "1、|2、|3、",
    "full-width": "１．|２．|３．",
    "(1)": "(1)|(2)|(3)",
    "（1）": "（1）|（2）|（3）",
    "1)": "1) |2) |3) ",
    "①": "①|②|③",
    "⑴": "⑴|⑵|⑶",
    "⒈": "⒈|⒉|⒊",
    "【1】": "【1】|【2】|【3】",
    "第1题": "第1题 |第2题 |第3题 ",
    "第一題": "第一題：|第二題：|第三題：",
    "例1": "例1 |例2 |例3 ",
    "一、": "一、|二、|三、",
    "a)": "a) |b) |c) ",
}


def bodies(text):
    return [question.body for question in split_sheet(text).items]


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet["name"])
def test_each_case_sheet_splits_into_exactly_its_questions(sheet):
    found = bodies(sheet["text"])
    assert len(found) == len(sheet["questions"])
    for body, expected in zip(found, sheet["questions"], strict=True):
        assert set(expected["numbers"]) <= set(re.findall(r"\d+(?:[./]\d+)?", body))
        assert [gap.fatal for gap in find_gaps(body)] == ([True] if expected["answer"] is None else [])


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_layout_gives_its_labels_bodies_choices_and_included_answers(name):
    sheet = split_sheet(LAYOUTS[name]["text"])
    found = [
        {
            "label": question.label,
            "body": question.body,
            "choices": [f"{choice.letter} {choice.text}" for choice in question.choices],
            "included": question.included_answer,
            "gap": next((gap.message.key for gap in find_gaps(question.body, question)), None),
        }
        for question in sheet.items
    ]
    assert [{key: value for key, value in row.items() if value} for row in found] == LAYOUTS[name][
        "questions"
    ]
    assert sheet.title == LAYOUTS[name].get("title", "")


@pytest.mark.parametrize("text", [sheet["text"] for sheet in [*LAYOUTS.values(), *SHEETS]], ids=lambda _: "")
def test_no_words_are_lost_in_silence(text):
    sheet = split_sheet(text)
    kept = [*sheet.set_aside]
    for question in sheet.items:
        kept += [question.label or "", question.text, *(choice.text for choice in question.choices)]
    without_labels = re.sub("第.题|[一二三]、", "", text)
    assert set(re.findall("[\u4e00-\u9fff]", without_labels)) <= set("".join(kept))


@pytest.mark.parametrize("separator", ["\n", "\n\n", "\r\n", " "])
@pytest.mark.parametrize("style", STYLES)
def test_every_numbering_style_splits_on_lines_and_run_together(style, separator):
    labels = STYLES[style].split("|")
    assert bodies(separator.join(map(str.__add__, labels, PROBLEMS))) == PROBLEMS


@pytest.mark.parametrize("case", CLASSROOM, ids=lambda case: case["id"])
def test_a_clean_problem_comes_back_untouched(case):
    assert (
        bodies(case["text"]) == [question.body for question in split_problem(case["text"])] == [case["text"]]
    )


def test_an_awkwardly_typed_problem_is_still_one_question():
    assert [case["text"] for case in FORMS if len(bodies(case["text"])) != 1] == []


def test_two_thousand_questions_keep_their_labels():
    sheet = split_sheet("\n".join(f"{n}.{n + 3}个桃，吃了2个，还剩几个？" for n in range(1, 2001)))
    assert [question.label for question in sheet.items] == [str(n) for n in range(1, 2001)]
    assert sheet.items[-1].body == "2003个桃，吃了2个，还剩几个？"


def test_headings_name_the_section_and_everything_else_is_set_aside_in_order():
    sheet = split_sheet(
        "周末练习\n姓名：____\n一、解决问题。（共5分）\n1.每盒6个，3盒几个？\n答：18个。\n第1页"
    )
    assert sheet.items[0].section == "一、解决问题"
    assert sheet.set_aside == ("周末练习", "姓名：____", "一、解决问题。（共5分）", "答：18个。", "第1页")


def test_text_keeps_the_table_and_the_picture_that_the_body_needs():
    table, picture = split_sheet(
        f"1.价格如下表。\n笔\t本子\n3元\t5元\n买2个本子要几元？\n2.{PICTURE}共几个？"
    ).items
    assert table.text == "价格如下表。\n笔\t本子\n3元\t5元\n买2个本子要几元？"
    assert table.body == "本子5元。买2个本子要几元？"
    assert picture.text == picture.body == f"{PICTURE}共几个？"


def test_a_questions_own_precision_beats_the_sections():
    own = "10米平均分3段，每段几米？（保留两位小数）"
    assert bodies(f"一、应用题（得数保留整数）\n1. {own}\n二、应用题\n1.{PROBLEMS[0]}") == [own, PROBLEMS[0]]


def test_a_skipped_number_is_noticed():
    (notice,) = split_sheet(f"1、{PROBLEMS[0]}\n3、{PROBLEMS[1]}").notices
    assert "skips 2." in str(notice)


def test_a_key_entry_that_could_be_for_either_section_is_noticed_and_not_used():
    sheet = split_sheet(f"一、应用题\n1、{PROBLEMS[0]}\n二、应用题\n1、{PROBLEMS[1]}\n参考答案\n1、4个")
    assert [question.included_answer for question in sheet.items] == [None, None]
    assert [notice.key for notice in sheet.notices] == ["sheets.key_unmatched"]


@pytest.mark.parametrize("text", ["", " \n\t", "\ufeff\u200b\u3000"])
def test_blank_text_has_no_questions(text):
    assert split_sheet(text).items == ()


@pytest.mark.parametrize("text", ["你好", "hello", "一、口算", "姓名：____", "参考答案", "1.", "---"])
def test_text_without_a_question_is_still_one_record(text):
    assert bodies(text) == [text]


FRAGMENTS = "1. 2. （1） ① 一、 A. B. 3 2.5 个 多少 几 ？ ， 。 （ ） ( ) = + × 答： 答案 参考答案 _ □ # - | 表 口算 题号 $ \\frac{1}{2}"


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*FRAGMENTS.split(), "\n", "\n", "\t", " ", PICTURE]) | st.text(max_size=2),
        max_size=30,
    )
)
def test_any_text_gives_a_record(fragments):
    text = "".join(fragments) + "个"
    for questions in (split_sheet(text).items, split_problem(text)):
        assert questions
        for question in questions:
            assert question.body.strip()
            find_gaps(question.body)


@pytest.mark.parametrize("text", ["=1+1", "<script>alert(1)</script>", "![](x)", "@SUM(1,2)"])
def test_text_that_looks_like_code_stays_as_typed(text):
    assert split_sheet(f"11. {PROBLEMS[0]}\n12. {text}").items[1].text == text


def test_a_picture_stays_with_the_question_that_points_to_it():
    text = f"如图，面积是多少？\n{PICTURE}\n{PROBLEMS[0]}"
    assert bodies(text) == [f"如图，面积是多少？{PICTURE}", PROBLEMS[0]]


def test_a_blank_for_a_missing_condition_is_no_question_of_its_own():
    (body,) = bodies("运来苹果240千克，______，运来梨多少千克？")
    assert find_gaps(body)[0].fatal


def test_a_starred_label_is_a_label():
    assert bodies(f"1）{PROBLEMS[0]}\n★2）{PROBLEMS[2]}") == [PROBLEMS[0], PROBLEMS[2]]


def test_more_questions_than_the_limit_are_refused():
    text = "\n".join([PROBLEMS[0]] * 4)
    assert len(split_sheet(text, max_questions=4).items) == 4
    with pytest.raises(SuanshuError, match="has 4 questions"):
        split_sheet(text, max_questions=3)


@pytest.mark.parametrize("piece", ["7\n", "一共几个？"])
def test_a_huge_text_is_refused_without_being_split(piece):
    with pytest.raises(SuanshuError, match="far more text than the 2,000"):
        split_sheet(piece * 1_000_000, max_questions=2000)


def test_a_key_may_number_the_two_questions_of_one_problem():
    sheet = split_sheet(
        "1. 长6米，宽4米，周长是多少米？面积是多少平方米？\n参考答案\n1.（1）20米（2）24平方米"
    )
    assert [(q.label, q.included_answer) for q in sheet.items] == [("1(1)", "20米"), ("1(2)", "24平方米")]


@pytest.mark.parametrize(
    ("question", "included"), [("每袋5个，6袋多少个？", "30个"), ("平均分给5人，每人几个？", None)]
)
def test_a_total_after_the_question_is_its_answer_unless_it_is_a_fact(question, included):
    (found,) = split_sheet(f"1. {question}\n一共有30个。").items
    assert (found.included_answer, "30" in found.body) == (included, included is None)


def test_a_measure_that_wraps_between_its_blanks_is_one_item():
    paper = split_sheet("1. 2时=（ ）分    3.5米=（ ）米\n（ ）分米    7吨=（ ）千克\n（ ）克=2千克")
    assert [item.text for item in paper.items] == [
        "2时=（ ）分",
        "3.5米=（ ）米（ ）分米",
        "7吨=（ ）千克",
        "（ ）克=2千克",
    ]
