import pytest

from solver import SuanshuError
from solver.classroom import editing
from solver.classroom.editing.retyped import QuantityRow, as_rows, from_rows
from solver.classroom.key import AnswerKey
from solver.papers.sheets import split_sheet

EGGS = "每盒有6个鸡蛋，7盒一共有多少个？"
BOOK = "一本书120页，看了45页，还剩多少页？"
SWEETS = "40颗糖平均分给5个人，每人分几颗？"


def sheet(*problems):
    return split_sheet("\n".join(f"{number}. {text}" for number, text in enumerate(problems, 1)))


def answers(key):
    return [(entry.solution.question.label, entry.solution.answer) for entry in key.entries]


@pytest.fixture
def key(pipeline):
    """The second answer is corrected to 165."""
    key = editing.make_key(pipeline, sheet(EGGS, BOOK, SWEETS))
    return editing.correct(key, 1, "120+45")


def test_editing_one_question_keeps_the_other_corrections(pipeline, key):
    assert answers(editing.rewrite(pipeline, key, 0, EGGS.replace("7", "8"))) == [
        ("1", "48"),
        ("2", "165"),
        ("3", "8"),
    ]


def test_solving_an_edited_sheet_keeps_the_work_on_unchanged_questions(pipeline, key):
    key = editing.remove(editing.rewrite(pipeline, key, 0, EGGS.replace("7", "8")), 2)
    again = editing.make_key(pipeline, sheet("9+9=", EGGS, SWEETS, BOOK), key)
    assert answers(again) == [("1", "18"), ("2", "48"), ("3", "165")]


def test_a_correction_does_not_follow_a_question_whose_numbers_changed(pipeline, key):
    assert answers(editing.make_key(pipeline, sheet(EGGS, BOOK.replace("45", "40")), key)) == [
        ("1", "42"),
        ("2", "80"),
    ]


def test_a_wrong_split_can_be_mended_both_ways(pipeline, key):
    split = editing.rewrite(pipeline, key, 0, f"{SWEETS}\n\n{EGGS}")
    assert answers(split)[:3] == [("1(1)", "8"), ("1(2)", "42"), ("2", "165")]
    halves = editing.rewrite(pipeline, key, 0, "每盒有6个鸡蛋，\n\n7盒一共有多少个？")
    assert [
        answer for _, answer in answers(editing.join_with_next(pipeline, halves, 0, "每盒有6个鸡蛋，"))
    ] == ["42", "165", "8"]


def test_a_removed_question_can_be_added_again(pipeline, key):
    without = editing.remove(key, 0)
    assert without.set_aside == (EGGS,)
    assert editing.make_key(pipeline, sheet(EGGS, BOOK, SWEETS), without).set_aside == (EGGS,)
    restored = editing.add(pipeline, without, EGGS)
    assert (answers(restored)[-1], restored.set_aside) == (("3", "42"), ())


def test_retyped_numbers_reach_the_model(pipeline, key):
    problem = key.entries[0].computed.problem
    six, seven = as_rows(problem)
    reread = editing.reread(pipeline, key, 0, from_rows(problem, [six._replace(value="12"), seven]))
    assert answers(reread)[0] == ("1", "84")
    added = from_rows(problem, [QuantityRow("7", "", "盒", True), six._replace(used=False)])
    assert [(quantity.value, quantity.kind) for quantity in added] == [(6, "incidental"), (7, "digits")]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (QuantityRow("九", "9", "", True), "isn't in the question"),
        (QuantityRow("6", "lots", "", True), "isn't a number"),
    ],
)
def test_a_retyped_number_that_cannot_be_used_says_why(key, row, words):
    with pytest.raises(SuanshuError, match=words):
        from_rows(key.entries[0].computed.problem, [row])


def test_a_saved_key_opens_with_its_corrections(key):
    opened = AnswerKey.from_json(editing.accept(key, 2).to_json())
    assert [entry.solution for entry in opened.entries] == [entry.solution for entry in key.entries]
    assert [entry.is_touched for entry in opened.entries] == [False, True, True]
    assert answers(editing.correct(opened, 1, None))[1] == ("2", "75")


def test_an_added_question_stays_with_its_own_sheet(pipeline, key):
    key = editing.add(pipeline, key, "5+6=")
    assert answers(editing.make_key(pipeline, sheet(EGGS, BOOK), key))[-1] == ("3", "11")
    assert answers(editing.make_key(pipeline, sheet("1+2=", BOOK), key)) == [("1", "3"), ("2", "165")]


def test_joined_sub_questions_state_their_stem_once(pipeline):
    key = editing.make_key(
        pipeline, split_sheet("1. 有鹅46只，鸭29只。\n（1）共有几只？\n（2）鹅比鸭多几只？")
    )
    (entry,) = editing.join_with_next(pipeline, key, 0, key.entries[0].computed.question.body).entries
    assert entry.solution.question.body == "有鹅46只，鸭29只。共有几只？鹅比鸭多几只？"
    assert [answer.plain for answer in entry.solution.answers] == ["75", "17"]
