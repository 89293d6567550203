import pytest

from solver.classroom.new_questions.stories import Told, cut_question
from solver.core.parser import parse
from solver.language.reader import read_problem


@pytest.mark.parametrize(
    ("text", "story", "question"),
    [
        ("有8个梨，吃了3个，还剩几个？", "有8个梨，吃了3个，", "还剩几个？"),
        ("有8個梨，吃了3個。請你算一算，還剩幾個？", "有8個梨，吃了3個。", "還剩幾個？"),
        ("有8个梨，吃了3个。", "有8个梨，吃了3个。", ""),
    ],
)
def test_the_question_is_cut_from_the_story_in_the_teachers_own_characters(text, story, question):
    assert cut_question(text) == (story, question)


@pytest.mark.parametrize(
    ("text", "target", "stories"),
    [
        (
            "买来7箱书，每箱54本，分给6个班。每班几本？",
            "7*54",
            ["买来7箱书，每箱54本，分给6个班。", "买来7箱书，每箱54本。"],
        ),
        ("买来7箱书，每箱54本，分给6个班。每班几本？", "54/6", ["买来7箱书，每箱54本，分给6个班。"]),
        ("先读了20%，又读了28页，还剩12页。共几页？", "28/(1-0.2)", ["先读了20%，又读了28页，还剩12页。"]),
        (
            "客车时速90千米，货车时速70千米。客车到站时，货车行了多远？",
            "90-70",
            ["客车时速90千米，货车时速70千米。"],
        ),
        (
            "原来每天写6页，现在每天写9页。原来12天写的字，现在要写几天？",
            "9-6",
            ["原来每天写6页，现在每天写9页。"],
        ),
    ],
)
def test_a_story_is_cut_down_only_past_the_facts_that_the_target_needs(text, target, stories):
    told = Told(read_problem(text))
    assert [told.story_up_to(end) for end in told.story_ends(told.bind(parse(target)))] == stories


def test_endless_filler_does_not_stall_the_cut():
    assert cut_question("有3个，" + "帮算算算算算" * 100 + "啊，共几个？")[1] == "共几个？"
