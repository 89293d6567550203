import pytest

from solver.classroom.new_questions.sense import reads_well
from solver.classroom.new_questions.spelling import spell
from solver.classroom.new_questions.stories import Told
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.writer.passage import Passage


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


@pytest.mark.parametrize(
    ("story", "sound", "faulty"),
    [
        ("男生12人，比女生少5人。", "男生 比 女生 少 几 人", "男生 比 女生 多 几 人"),
        ("男生12人，比女生少5人。", "女生 比 男生 多 几 人", "女生 比 男生 少 几 人"),
        ("上个月用水12吨，这个月用水5吨。", "两个 月 一共 用 多少 吨", "两 年 一共 用 多少 吨"),
        ("有米12千克，吃去5千克。", "还 剩 多少 千克", "差 是 多少"),
        ("有煤12吨，用去5吨。", "还 剩 多少 吨", "用去 长度 是 多少 吨"),
        ("池里有草鱼12条，钓走5条。", "草鱼 还 剩 几 条", "草鱼 鱼 还 剩 几 条"),
        ("修一条长12米的路，修了5米。", "还 剩 多少 米", "这 条 路 全长 多少 米"),
        ("老师买了12本字典，5本图书。", "老师 一共 买 了 多少 本 书", "老师 一共 买 了 多少 本 字典"),
        ("这条路已经铺了12米，还剩5米。", "这 条 路 有 多少 米", "已经 铺 了 多少 米"),
        ("李明有12张卡片，王红有5张。", "李明 比 王红 多 几 张", "李 红 比 王红 多 几 张"),
        ("五年级12人，六年级5人。", "五 、 六年级 共 几 人", "四 、 六年级 共 几 人"),
    ],
)
def test_a_question_agrees_with_its_story(story, sound, faulty):
    passage = read(story)[1]
    assert reads_well(sound.split(), passage) and not reads_well(faulty.split(), passage)
