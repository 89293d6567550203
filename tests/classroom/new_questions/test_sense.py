import pytest

from solver.classroom.new_questions.reading import Reading
from solver.classroom.new_questions.sense import reads_true
from solver.classroom.new_questions.spelling import spell
from solver.classroom.new_questions.stories import Told
from solver.classroom.new_questions.targets import Target
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.writer.passage import Passage


def is_true(story, question, target="12-5"):
    """As a step of a solution, of which the story's reading demands nothing."""
    told = Told(read_problem(story))
    value = Target(told.bind(parse(target)))
    return reads_true(question.split(), value, Reading.of(told, told.cut.story_end), told.story.plain)


@pytest.mark.parametrize(
    ("question", "is_sound"),
    [
        ("哥哥 比 弟弟 多 多少 个 苹果", True),
        ("弟弟 比 哥哥 少 几 个", True),
        ("弟弟 比 哥哥 多 几 个", False),
        ("哥哥 和 弟弟 一共 有 几 个", False),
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
    assert is_true("哥哥有12个苹果，弟弟有5个。", question) == is_sound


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
    told = Told(read_problem(story))
    passage = Passage.for_target(told.problem, told.cut.story_end, told.bind(parse("12-5")))
    assert spell(question.split(), passage, told.story) == spelt


@pytest.mark.parametrize(
    ("story", "target", "sound", "faulty"),
    [
        ("上个月用水12吨，这个月用水5吨。", "12+5", "两个 月 一共 用 多少 吨", "两 年 一共 用 多少 吨"),
        ("有煤12吨，用去5吨。", "12-5", "还 剩 多少 吨", "用去 长度 是 多少 吨"),
        ("池里有草鱼12条，钓走5条。", "12-5", "草鱼 还 剩 几 条", "草鱼 鱼 还 剩 几 条"),
        ("修一条长12米的路，修了5米。", "12-5", "还 剩 多少 米", "这 条 路 全长 多少 米"),
        ("这条路已经铺了12米，还剩5米。", "12+5", "这 条 路 有 多少 米", "已经 铺 了 多少 米"),
        ("李明有12张卡片，王红有5张。", "12-5", "李明 比 王红 多 几 张", "李 红 比 王红 多 几 张"),
        ("五年级12人，六年级5人。", "12+5", "五 、 六年级 共 几 人", "四 、 六年级 共 几 人"),
        ("冉冉跳了12下，荣荣跳了5下。", "12-5", "冉冉 比 荣 荣 多 跳 几 下", "冉冉 比 荣 多 跳 几 下"),
        ("有12颗糖，吃了5颗，又吃了3颗。", "5+3", "一共 吃 了 多少 颗", "一共 花 了 多少 颗"),
        ("一盒彩笔12支，每盒8元，买了5盒。", "8*5", "一共 要 多少 元", "一共 有 多少 支"),
        ("两艘渡轮每小时各行12千米和5千米。", "12+5", "每 小时 共 行 几 千米", "两车 每 小时 共 行 几 千米"),
        ("苹果和梨中，苹果有12千克，卖出5千克。", "12-5", "还 剩 苹果 几 千克", "苹果 比 梨 多 几 千克"),
        ("有男生12人，女生5人，走了4个男生。", "12+5", "原来 一共 有 几 人", "一共 有 几 人"),
        ("有鸡12只，鸭5只，后来逮了3只。", "12+5", "原来 一共 有 几 只", "一共 有 几 只"),
        ("有12颗糖，吃了5颗，又给了妹妹3颗。", "12-5", "吃 了 后 还 剩 几 颗", "还 剩 几 颗"),
        ("果汁有12毫升，牛奶有5毫升。", "12+5", "一共 有 几 毫升", "一共 重 几 毫升"),
        ("有鸡12只，鸭5只，鹅3只。", "12+5", "鸡 和 鸭 共 有 几 只", "一共 有 几 只"),
        ("一个瓜重5千克，车上有12个瓜。", "5*12", "一共 重 几 千克", "这 个 瓜 重 几 千克"),
        ("我们采了蘑菇12个，松果5个。", "12+5", "一共 采 了 几 个", "一共 采 了 几 个 蘑菇"),
        ("有布40米，做衣服用去12米，做花用去5米。", "12+5", "一共 用去 几 米", "做 衣服 和 花 共 用去 几 米"),
    ],
)
def test_a_question_agrees_with_its_storys_names_units_and_events(story, target, sound, faulty):
    assert is_true(story, sound, target) and not is_true(story, faulty, target)
