import pytest

from solver.classroom.new_questions.shapes import shape_targets
from solver.classroom.new_questions.stories import Told, cut_question
from solver.classroom.new_questions.targets import combinations, leaves_a_true_rest
from solver.core.parser import parse
from solver.core.printer import write_plain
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


@pytest.mark.parametrize(
    ("story", "targets"),
    [
        ("桃树有12棵，梨树有4棵。", {"12+4", "12-4", "12/4"}),
        ("有果树12棵，其中梨树有5棵。", {"12-5"}),
        ("每盒有6支笔，买了4盒。", {"6*4"}),
        ("第一天行了全程的3/5。", {"1-0.6"}),
        ("一辆汽车3小时行了180千米。", {"180/3"}),
        ("有45人，每条船坐6人。", {"ceil(45/6)", "floor(45/6)"}),
        ("存款的年利率是3%。", set()),
        ("小明今年9岁，书包重3千克。", set()),
    ],
)
def test_targets_are_the_combinations_whose_units_make_sense(story, targets):
    told = Told(read_problem(story))
    assert {write_plain(target) for target in combinations(told, told.amounts())} == targets


@pytest.mark.parametrize(
    ("story", "is_true"),
    [
        ("一本书有90页，第一天看了20%。", True),
        ("一本书，第一天看了30页，第二天看了20%。", False),
        ("一本书，第一天看了全书的20%还多3页。", False),
    ],
)
def test_the_rest_of_a_share_is_what_is_left_only_if_nothing_else_went(story, is_true):
    told = Told(read_problem(story))
    assert leaves_a_true_rest(told, told.bind(parse("1-0.2"))) == is_true


def test_endless_filler_does_not_stall_the_cut():
    assert cut_question("有3个，" + "帮算算算算算" * 100 + "啊，共几个？")[1] == "共几个？"


@pytest.mark.parametrize(
    ("story", "values"),
    [
        ("一個長方形長12公分，寬是5公分。", [60, 34]),
        ("正方形花坛的边长是6米。", [24, 36]),
        ("一根绳子长12米，剪去5米。", []),
    ],
)
def test_a_described_shape_offers_its_perimeter_and_area(story, values):
    assert [target.value for target in shape_targets(Told(read_problem(story)))] == values
