import pytest

BOXES = "有26个苹果，每4个装一盒，"


@pytest.mark.parametrize(
    ("text", "expression", "answer"),
    [
        ("有50人划船，每条船最多坐8人，至少需要几条船？", "50/8", "7"),
        ("有45人坐船，每船坐6人，最多需要几条船？", "45/6", "8"),
        ("有50吨货，卡车每次运8吨，几次能运完？", "50/8", "7"),
        ("每个瓶子装0.4千克油，2.5千克油要准备几个瓶子？", "2.5/0.4", "7"),
        ("有45人，每条船坐6人，已有3条船，还要租几条船？", "45/6-3", "5"),
        ("一本书100页，每天看15页，至少几天看完？", "100/15", "7"),
        ("一块布25米，做一套衣服用3米，最多能做几套？", "25/3", "8"),
        ("有45个鸡蛋，每盒装6个，至少可以装满几盒？", "45/6", "7"),
        ("一枝筆18元，100元可以買幾枝？", "100/18", "5"),
        (BOXES + "可以装几盒？", "26/4", "6"),
        ("汽车每小时行40千米，行100千米至少需要几小时？", "100/40", "2.5"),
        ("4个人分10米布，每人最多分几米？", "10/4", "2.5"),
        ("哥哥吃了3/8個披薩，妹妹吃了2/8個，共吃了幾個？", "3/8+2/8", "0.625"),
    ],
)
def test_whole_things_round_by_meaning_and_measures_do_not(solve, text, expression, answer):
    solution = solve(text, expression)
    assert (solution.answer, solution.status) == (answer, "confident")


def test_rounding_up_is_a_visible_step(solve):
    solution = solve("有50人划船，每条船坐8人，至少需要几条船？", "50/8")
    assert solution.workings["mainland"].steps == ("50÷8＝6（条）……2（人）", "6＋1＝7（条）")
    last = solution.steps[-1]
    assert (last.kind, last.operator, last.front, last.result) == ("rounding", "up", "6.25", "7")


def test_rounding_a_decimal_names_its_method_in_the_problems_script(solve):
    steps = solve("編一個結要用1.2公尺紅繩，20公尺最多可以編幾個？", "20/1.2").workings["taiwan"].steps
    assert steps == ("20÷1.2＝16.66…", "16.66…≈16（無條件捨去）")


@pytest.mark.parametrize(
    ("instruction", "written"),
    [
        ("得数保留一位小数", "233.3元"),
        ("保留2位小数", "233.33元"),
        ("得数保留整数", "233元"),
        ("保留整十数", "230元"),
        ("精确到0.01", "233.33元"),
        ("精确到十分位", "233.3元"),
        ("用四捨五入法取概數到百位", "200元"),
        ("四捨五入到小數點後第一位", "233.3元"),
        ("用無條件進位法取概數到個位", "234元"),
    ],
)
def test_a_stated_precision_is_kept(solve, instruction, written):
    solution = solve(f"3人平摊700元，每人付多少元？（{instruction}）", "700/3")
    assert (solution.written_answer, solution.status) == (written, "confident")


def test_a_half_rounds_up_and_trailing_zeros_stay(solve):
    assert solve("4人平摊9元，每人付多少元？（保留一位小数）", "9/4").answer == "2.3"
    assert solve("4人平摊10元，每人付多少元？（保留两位小数）", "10/4").written_answer == "2.50元"


def test_the_precision_of_a_percentage_counts_from_its_sign(solve):
    solution = solve("种30棵树，活了28棵，成活率是多少？（百分号前保留一位小数）", "28/30")
    assert (solution.answer, solution.written_answer) == ("0.933", "93.3%")


@pytest.mark.parametrize("expression", ["26/4", "26-4"])
def test_a_quotient_comes_before_its_remainder(solve, expression):
    solution = solve(BOXES + "可以装几盒？还剩几个？", expression)
    assert [(answer.value, answer.unit) for answer in solution.answers] == [(6, "盒"), (2, "个")]
    assert (solution.written_answer, solution.status) == ("6盒……2个", "confident")
    assert solution.workings["mainland"].sentence == "答：可以装6盒，还剩2个。"
    assert solution.workings["taiwan"].steps == ("26÷4＝6…2",)
    assert [(step.kind, step.result, step.remainder) for step in solution.steps] == [("remainder", "6", "2")]


@pytest.mark.parametrize(
    ("text", "expression", "answer"),
    [
        (BOXES + "还剩几个？", "26/4", "2"),
        (BOXES + "还剩几个？", "26-4", "2"),
        ("把26顆糖平分給4人，還剩下幾顆？", "26-4", "2"),
        ("47除以5，余数是多少？", "47/5", "2"),
        ("有26个苹果，每盒装4个，装了一盒，还剩几个？", "26-4", "22"),
        ("带了50元，一本书8元，买一本，还剩几元？", "50-8", "42"),
        ("绳子长20米，剪下一段长6米，还剩多少米？", "20-6", "14"),
    ],
)
def test_what_is_left_is_a_remainder_only_after_grouping_or_sharing(solve, text, expression, answer):
    assert [str(each.value) for each in solve(text, expression).answers] == [answer]


@pytest.mark.parametrize(
    ("text", "expression", "line"),
    [
        ("鱼缸长50厘米、宽30厘米、高40厘米，能装多少升水？", "50*30*40", "60000立方厘米＝60升"),
        ("一块地长400米，宽250米，面积是多少公顷？", "400*250", "100000平方米＝10公顷"),
        ("比例尺是1:50000，图上距离6厘米，实际距离是多少千米？", "6*50000", "300000厘米＝3千米"),
    ],
)
def test_the_result_is_converted_to_the_asked_unit(solve, text, expression, line):
    solution = solve(text, expression)
    assert solution.workings["mainland"].steps[-1] == line
    assert line.endswith("＝" + solution.answer + solution.unit)
    assert solution.status == "confident"


def test_a_sections_precision_does_not_cut_up_whole_things(solve):
    assert solve("50人乘船，每条船坐8人，至少要几条船？（除不尽的保留两位小数）", "50/8").answer == "7"
