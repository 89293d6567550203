import pytest


@pytest.mark.parametrize(
    ("doubt", "text", "expression"),
    [
        ("negative", "有5个苹果，吃了3个，还剩几个？", "3-5"),
        ("nothing", "哥哥有5本书，弟弟有5本书，一共有几本？", "5-5"),
        ("part_of_a_thing", "男生有15人，是女生的2倍，女生有多少人？", "15/2"),
        ("part_of_a_thing", "一本书100页，每天看8页，几天看完？", "100/8"),
        ("uneven_shares", "把26颗糖平均分给4人，每人分几颗？", "26/4"),
        ("read_as_remainder", "一本书120页，每天看7页，还剩多少页？", "120-7"),
        ("never_ends", "3千克苹果10元，每千克多少元？", "10/3"),
        ("unused", "有11只羊、5头牛和7只猪，羊比猪多几只？", "11-7"),
        ("zero", "把12个苹果平均分给0个人，每人分几个？", "12+0"),
        ("unlike_units", "一支笔3元，买12支要多少元？", "3+12"),
        ("mixed_units", "绳子长3米，用去50厘米，还剩多少厘米？", "50-3"),
        ("wrong_dimension", "船上有26只绵羊和10只山羊，船长今年多少岁？", "26+10"),
        ("wrong_dimension", "长方形长8米，宽5米，面积是多少平方米？", "8+5"),
        ("needs_half_area", "三角形的底是6米，高是2米，面积是多少平方米？", "6*2"),
        ("needs_cone", "圆锥的底面积是15平方米，高是4米，体积是多少立方米？", "15*4"),
        ("needs_perimeter", "长方形长14米，宽9米，周长是多少米？", "14+9"),
        ("needs_faces", "正方体的棱长是5米，表面积是多少平方米？", "5*5"),
        ("needs_pi", "圆的半径是5米，面积是多少平方米？", "5*5"),
        ("needs_radius", "圆的半径是5米，周长是多少米？", "π*5"),
        ("needs_radius", "圆的直径是6米，面积是多少平方米？", "π*6*6"),
        ("needs_angles", "三角形的两个角是48度和65度，第三个角是多少度？", "48+65"),
        ("needs_double", "家到学校600米，每天往返一次，5天走多少米？", "600*5"),
        ("needs_halving", "姐妹共有960元，姐姐比妹妹多140元，妹妹有多少元？", "960-140"),
        ("needs_intervals", "一条路长60米，每隔5米种一棵树，两端都种，要种几棵？", "60/5"),
        ("needs_limbs", "有6只小狗和3只小猫，共有几条腿？", "6+3"),
        ("needs_period", "上午写8个字，下午写7个字，每天都这样，一周写多少个？", "8+7"),
        ("needs_clock", "从5月1日到5月9日，每天写20个字，又多写了6个，共写多少个？", "20+6"),
        ("other_pi", "圆的直径是4米，周长是多少米？（π取3）", "π*4"),
        ("beyond_arithmetic", "12和18的最大公因数是多少？", "18-12"),
        ("over_the_whole", "种了30棵树，成活24棵，成活率是百分之几？", "30/24"),
        ("over_the_whole", "有20个气球，飞走6个，还剩几个？", "20+6"),
        ("unlikely_age", "小明9岁，爸爸比他大28岁，爸爸多少岁？", "9*28"),
        ("comparison", "每个篮球45元，买3个，带150元够不够？", "45*3"),
        ("comparison", "小明有8本书，小红有5本，谁多？多几本？", "8-5"),
        ("several_values", "甲乙共有60元，甲是乙的2倍，甲乙各有多少元？", "60/(2+1)"),
        ("several_values", "长方形周长30米，长是宽的2倍，长和宽是多少米？", "30/2/(2+1)"),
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
        ("从65里连续减5，减多少次得0？", "65/5"),
        ("汽车行8千米用油2升，平均每千米用油多少升？", "2/8"),
        ("3月12日，种了34棵杨树和29棵柳树，一共多少棵？", "34+29"),
    ],
)
def test_a_sound_expression_raises_no_doubt(solve, text, expression):
    assert solve(text, expression).doubts == ()


def test_a_doubt_quotes_the_teachers_own_characters(solve):
    assert "5隻" in solve("有11隻羊、5隻牛和7隻豬，羊比豬多幾隻？", "11-7").doubts[0].render("zh-Hant")
