import pytest

from solver.classroom.new_questions.reading import Reading
from solver.classroom.new_questions.stories import Told
from solver.language.reader import read_problem


def asked(story):
    """Each value that may be asked for, with its first plain question."""
    told = Told(read_problem(story))
    targets = Reading.of(told, told.cut.story_end).targets
    return {
        each.value.value: "".join(each.wordings[0]) if each.wordings else None for each in reversed(targets)
    }


def test_a_story_that_ends_in_a_change_is_asked_about_before_and_after_it():
    assert asked("教室裡有男生15人，女生13人，後來走了4個男生。") == {
        11: "教室里还剩男生多少人",
        24: "现在男生和女生一共有多少人",
        28: "原来男生和女生一共有多少人",
        2: "原来男生比女生多多少人",
    }


@pytest.mark.parametrize(
    ("story", "values"),
    [
        ("我借了23本书，还了10本。", {13}),
        ("一盒彩笔有12支，每盒8元。", set()),
        ("一盒彩笔有12支，每盒8元，老师买了5盒。", {60, 40}),
        ("车上有32人，下去9人，又上来14人。", {37}),
        ("小明有20元，小红有36元，小红给了小明5元。", {25, 31, 56, 16}),
        ("小华有30张画片，小丽又送给他12张。", {42}),
        ("有苹果160千克，卖出100千克，又运来一些。", set()),
        ("有苹果16个，吃了3个梨。", set()),
        ("有21个鸡蛋，拿走了9个，母鸡又下了4个。", set()),
        ("小华有35元，一本漫画书7元。", {5}),
        ("车上有85名旅客，先有15名旅客下车，又有26名旅客上车。", {96}),
        ("一根绳子长12米，另一根比它短5米。", {7}),
        ("修路队3天修了1/6。", set()),
        ("一班有74本，二班有62本，一班给了二班8本。", {66, 70, 136, 12}),
        ("桃树有12棵，梨树有4棵。", {16, 8, 3}),
        ("爸爸今年38岁，小明今年10岁。", {28}),
        ("有果树12棵，其中梨树有5棵。", {7}),
        ("合唱队有48人，比舞蹈队多12人。", {36, 84}),
        ("红花有30朵，黄花比红花的3倍多5朵。", {95, 125, 65}),
        ("一条路长800米，第一周修了全长的25%。", {200, 600}),
        ("每盒有6支笔，买了4盒。", {24}),
        ("一辆汽车3小时行了180千米。", {60}),
        ("有45人，每条船坐6人。", {8}),
        ("一個長方形長12公分，寬是5公分。", {60, 34}),
        ("正方形花坛的边长是6米。", {24, 36}),
        ("存款的年利率是3%。", set()),
        ("小明今年9岁，书包重3千克。", set()),
    ],
)
def test_only_what_the_story_settles_may_be_asked(story, values):
    assert set(asked(story)) == values


@pytest.mark.parametrize(
    ("story", "value", "question"),
    [
        ("小文答对了12道题，小武答对了5道题。", 7, "小文比小武多答对了多少道"),
        ("4個人一隊，大家排成了7隊。", 28, "7队一共有多少人"),
        ("每个纸箱装6本书，一共有42本书。", 7, "需要多少个纸箱"),
        ("我们采了蘑菇12个，松果4个。", 3, "蘑菇的数量是松果的几倍"),
        ("哥哥有60元，妹妹有20元。", 3, "哥哥的钱数是妹妹的几倍"),
        ("小文有邮票12张，小武有4张。", 3, "小文的邮票是小武的几倍"),
        ("小文拍皮球拍了12下，小武拍了5下。", 17, "小文和小武一共拍了多少下"),
        ("甲校有12个班，乙校有5个班。", 7, "甲校比乙校多多少个班"),
        ("一本书有60页，小文每天看5页。", 12, "看完需要多少天"),
    ],
)
def test_a_plain_question_keeps_its_verb_whole_and_says_what_it_counts(story, value, question):
    assert asked(story)[value] == question


def test_what_was_used_is_not_asked_for_as_what_is_had():
    told = Told(read_problem("一卷绳子有12米，搭帐篷用了5卷。"))
    (total,) = Reading.of(told, told.cut.story_end).targets
    assert total.allows("搭帐篷一共用了多少米") and not total.allows("搭帐篷一共有多少米")
