import pytest


@pytest.mark.parametrize(
    ("doubt", "text", "expression"),
    [
        ("about_writing", "45乘80，积的末尾有几个0？", "45*80"),
        ("about_writing", "1.25乘0.7的积是几位小数？", "1.25*0.7"),
        ("negative", "有5个苹果，吃了3个，还剩几个？", "3-5"),
        ("nothing", "哥哥有5本书，弟弟有5本书，一共有几本？", "5-5"),
        ("part_of_a_thing", "男生有15人，是女生的2倍，女生有多少人？", "15/2"),
        ("fractional_count", "一本书100页，每天看8页，几天看完？", "100/8"),
        ("uneven_shares", "把26颗糖平均分给4人，每人分几颗？", "26/4"),
        ("read_as_remainder", "一本书120页，每天看7页，还剩多少页？", "120-7"),
        ("never_ends", "3千克苹果10元，每千克多少元？", "10/3"),
        ("unused", "有11只羊、5头牛和7只猪，羊比猪多几只？", "11-7"),
        ("zero", "把12个苹果平均分给0个人，每人分几个？", "12+0"),
        ("unlike_units", "一支笔3元，买12支要多少元？", "3+12"),
        ("mixed_units", "绳子长3米，用去50厘米，还剩多少厘米？", "50-3"),
        ("wrong_dimension", "船上有26只绵羊和10只山羊，船长今年多少岁？", "26+10"),
        ("wrong_dimension", "长方形长8米，宽5米，面积是多少平方米？", "8+5"),
        ("over_the_whole", "种了30棵树，成活24棵，成活率是百分之几？", "30/24"),
        ("unlikely_age", "小明9岁，爸爸比他大28岁，爸爸多少岁？", "9*28"),
        ("comparison", "每个篮球45元，买3个，带150元够不够？", "45*3"),
        ("comparison", "小明有8本书，小红有5本，谁多？多几本？", "8-5"),
        ("several_values", "甲乙共有60元，甲是乙的2倍，甲乙各有多少元？", "60/(2+1)"),
        ("several_values", "长方形周长30米，长是宽的2倍，长和宽是多少米？", "30/2/(2+1)"),
        ("less_than_one", "有40人坐船，一条船坐6人，至少需要几条船？", "6/40"),
        ("unlikely_average", "语文90分，数学96分，平均分是多少？", "90+96"),
        ("estimate", "每天读28页，12天大约读多少页？", "28*12"),
        ("may_round_up", "一个桶用铁皮2.12平方米，做2个至少要多少平方米？（保留整数）", "2.12*2"),
    ],
)
def test_a_sure_model_is_still_doubted(solve, doubt, text, expression):
    solution = solve(text, expression)
    assert solution.status == "check"
    assert f"explaining.{doubt}" in [each.key for each in solution.doubts]
    assert solution.answer is not None
    assert solution.reason


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("三角形的底是6米，高是4米，面积是多少平方米？", "6*4/2"),
        ("长方形长14米，宽9米，周长是多少米？", "(14+9)*(1+1)"),
        ("圆的直径是4米，周长是多少米？（π取3.14）", "π*4"),
        ("每只螃蟹有8条腿，5只有几条腿？", "8*5"),
        ("每个月存600元，一年存多少元？", "600*12"),
        ("上衣60元，裤子40元，各买3件共要多少元？", "(60+40)*3"),
        ("每支笔3元，买4支要多少元？（列综合算式）", "3*4"),
        ("红花有24朵，是黄花的3倍，黄花有多少朵？", "24/3"),
        ("黄花有8朵，红花是黄花的3倍，红花有多少朵？", "8*3"),
        ("有9只鸟，飞走了4只，又飞来3只，现在有几只？", "9-4+3"),
        ("每千克花生榨油0.4千克，20千克花生榨油多少千克？", "0.4*20"),
        ("2位老师带着28名同学坐车，每人4元，一共多少元？", "(2+28)*4"),
        ("从65里连续减5，减多少次得0？", "65/5"),
        ("汽车行8千米用油2升，平均每千米用油多少升？", "2/8"),
        ("3月12日，种了34棵杨树和29棵柳树，一共多少棵？", "34+29"),
    ],
)
def test_a_sound_expression_raises_no_doubt(solve, text, expression):
    assert solve(text, expression).doubts == ()


def test_a_doubt_quotes_the_teachers_own_characters(solve):
    assert "5隻" in solve("有11隻羊、5隻牛和7隻豬，羊比豬多幾隻？", "11-7").doubts[0].render("zh-Hant")


@pytest.mark.parametrize(
    ("doubt", "text", "expression"),
    [
        ("wrong_dimension", "把6米长的绳子平均剪成8段，每段是全长的几分之几？", "6/8"),
        ("fractional_count", "有45個學生，每6人住一房，要幾房？", "45/6"),
        ("unfamiliar", "外套2000元，30% off，要付幾元？", "2000*30%"),
        ("unpriced", "有20元，买了一本书和一支5元的笔，还剩多少元？", "20-5"),
        ("vague", "甲有30元，乙有40多元，两人共有多少元？", "30+40"),
    ],
)
def test_an_expression_that_reads_past_the_wording_is_doubted(solve, doubt, text, expression):
    assert doubt in [found.key.partition(".")[2] for found in solve(text, expression).doubts]
