import re

import pytest

from solver.classroom import editing
from solver.classroom.files import key_file
from solver.classroom.key import AnswerKey
from solver.classroom.practice.papers import with_added
from solver.classroom.practice.second_paper import followed, renewing, second_paper
from solver.classroom.practice.variants import vary
from solver.papers.sheets import split_sheet
from tests.classroom.practice.made import entry, key_of

SHEET = "1. 小明有45张卡片，小红比他少12张，小红有多少张？\n2. 每盒有6个鸡蛋，7盒一共有多少个？"


def numbers(each):
    return [int(number) for number in re.findall(r"\d+", each.solution.question.text)]


def following(first, second):
    return followed(first, second, renewing(1))


@pytest.fixture
def wrong():
    """With an answer of the model's that the teacher has yet to correct."""
    return key_of(SHEET, "45+12", "6*7")


def test_a_correction_reaches_paper_b_without_changing_its_numbers(wrong):
    second = second_paper(wrong, 1)
    assert following(wrong, second) is second
    after = following(editing.correct(wrong, 0, "45-12"), AnswerKey.from_json(second.to_json()))
    cards, fewer = numbers(second.entries[0])
    assert after.entries[0].solution.answer == str(cards - fewer) and not after.entries[0].needs_review
    assert after.entries[1] == second.entries[1]


def test_a_correction_that_says_nothing_of_other_numbers_brings_back_the_item_itself(wrong):
    after = following(editing.correct(wrong, 0, "33"), second_paper(wrong, 1))
    assert (numbers(after.entries[0]), after.entries[0].solution.answer) == ([45, 12], "33")
    assert "old numbers: 1." in str(after.notices[0])


def test_rewording_in_paper_b_keeps_the_working_that_she_gave_paper_a(pipeline):
    first = editing.correct(key_of(SHEET, "45-12", "6*7"), 0, "45+12")
    second = second_paper(first, 1)
    text = second.entries[0].solution.question.text.replace("小明", "小华")
    reworded = editing.rewrite(pipeline, second, 0, text).entries[0]
    assert (
        reworded.solution.answer == str(sum(numbers(reworded))) and "小华" in reworded.solution.question.text
    )


def test_her_own_answer_in_paper_b_stays_but_is_marked_when_paper_a_comes_to_differ(wrong):
    second = editing.correct(second_paper(wrong, 1), 0, "999")
    after = following(editing.correct(wrong, 0, "45-12"), second).entries[0]
    assert after.solution.answer == "999" and after.needs_review


def test_an_unchecked_answer_gets_new_numbers_only_once_it_is_checked(wrong):
    doubted = wrong.entries[0].computed.model_copy(update={"status": "check"})
    first = wrong.replacing(0, 1, wrong.entries[0].model_copy(update={"computed": doubted}))
    second = second_paper(first, 1)
    assert numbers(second.entries[0]) == [45, 12] and "Check their answers" in str(second.notices[0])
    after = following(editing.accept(first, 0), second)
    assert numbers(after.entries[0]) != [45, 12] and after.notices == ()


def test_a_variant_of_an_unchecked_answer_is_not_printed_for_pupils(wrong):
    doubtful = entry("鸡兔同笼，共有35个头，94条腿，兔有多少只？", "94-35", status="check")
    key = with_added(wrong, vary([doubtful], 1, 1))
    assert "鸡兔" in key_file(key, "html", "en").decode()
    assert "鸡兔" not in key_file(key, "html", "en", "pupils").decode()
    assert "鸡兔" in key_file(editing.accept(key, 2), "html", "en", "pupils").decode()


def test_paper_b_keeps_the_sections_instructions_and_methods(pipeline):
    sheet = (
        "三年级练习\n一、列竖式计算，带※的要验算。\n※527÷4=\t126×43=\n二、在○里填上“＞”“＜”或“＝”。\n47+18○70"
    )
    first = editing.make_key(pipeline, split_sheet(sheet))
    second = second_paper(first, 1)
    assert [(each.name, each.instruction) for each in second.sections] == [
        (each.name, each.instruction) for each in first.sections
    ]
    for old, new in zip(first.entries, second.entries, strict=True):
        before, after = old.solution.question, new.solution.question
        assert before.text != after.text and not new.needs_review
        assert (before.instructions, before.methods, before.type) == (
            after.instructions,
            after.methods,
            after.type,
        )
    grids = [len(each.solution.workings["mainland"].columns) for each in second.entries]
    assert grids[0] > grids[1] == 1 and grids[2] == 0
