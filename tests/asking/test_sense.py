import pytest

from solver.arithmetic.parser import parse
from solver.asking.sense import reads_well
from solver.asking.spelling import spell
from solver.asking.stories import Told
from solver.questions.passage import Passage
from solver.reading.reader import read_problem


def read(story, target="12-5"):
    told = Told(read_problem(story))
    return told, Passage.for_target(told.problem, told.cut.story_end, told.bind(parse(target)))


@pytest.mark.parametrize(
    ("question", "is_sound"),
    [
        ("哥哥 比 弟弟 多 多少 个 苹果", True),
        ("两 人 一共 有 几 个", True),
        ("哥哥 比 哥哥 多 多少 个", False),
        ("哥哥 每天 比 哥哥 多 多少 个", False),
        ("哥哥 和 哥哥 的 一共 有 几 个", False),
        ("哥哥 一共 一共 有 多少 个", False),
        ("哥哥 比 弟弟 多", False),
        ("哥哥 有 几 个 , 弟弟 有 几 个", False),
        ("哥哥 比 妹妹 多 多少 个", False),
        ("第三天 吃 了 多少 个", False),
        ("弟弟 有 多少 个", False),
    ],
)
def test_a_question_asks_one_new_thing_of_the_storys_own_people(question, is_sound):
    assert reads_well(question.split(), read("哥哥有12个苹果，弟弟有5个。")[1]) == is_sound


@pytest.mark.parametrize(
    ("story", "question", "spelt"),
    [
        ("繩子長12公尺，剪去5公尺。", "绳子 还 剩 多少 米", "繩子還剩多少公尺？"),
        ("長方形長12公分，寬5公分。", "面积 是 多少 平方厘米", "面積是多少平方公分？"),
        ("籠子裡有12隻雞，跑了5隻。", "还 有 几 只 鸡", "還有幾隻雞？"),
        ("绳子长12m，剪去5m。", "还 剩 多少 米", "还剩多少m？"),
        ("绳子长12米，剪去5米。", "还 剩 多少 米", "还剩多少米？"),
    ],
)
def test_a_question_keeps_the_teachers_script_and_unit_names(story, question, spelt):
    told, passage = read(story)
    assert spell(question.split(), passage, told.story) == spelt
