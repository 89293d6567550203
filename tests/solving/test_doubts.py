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
        ("needs_common", "12和18的最大公因数是多少？", "18-12"),
        ("over_the_whole", "种了30棵树，成活24棵，成活率是百分之几？", "30/24"),
        ("needs_subtraction", "有20个气球，飞走6个，还剩几个？", "20+6"),
        ("unlikely_age", "小明9岁，爸爸比他大28岁，爸爸多少岁？", "9*28"),
        ("comparison", "每个篮球45元，买3个，带150元够不够？", "45*3"),
        ("comparison", "小明有8本书，小红有5本，谁多？多几本？", "8-5"),
        ("several_values", "甲乙共有60元，甲是乙的2倍，甲乙各有多少元？", "60/(2+1)"),
        ("several_values", "长方形周长30米，长是宽的2倍，长和宽是多少米？", "30/2/(2+1)"),
        ("needs_division", "爷爷72岁，小翔8岁，爷爷的年龄是小翔的几倍？", "72-8"),
        ("reversed", "车上原有30人，上来12人，又下车5人，现在有多少人？", "30-12+5"),
        ("share_not_rest", "社团有60人，其中35%是新生，新生有多少人？", "60*(1-35%)"),
        ("share_not_rest", "有80盆花，其中25%的花開了，開了的花有幾盆？", "80*(1-25%)"),
        ("reversed", "墙上有6只蜗牛，又爬来了3只，现在有几只？", "6-3"),
        ("reversed", "红花有24朵，是黄花的3倍，黄花有多少朵？", "24*3"),
        ("reversed", "小華有12枝筆，比小明多4枝，小明有幾枝？", "12+4"),
        ("squared_unit", "有36只鸡和24只鸭，一共有多少只？", "36*24"),
        ("less_than_one", "有40人坐船，一条船坐6人，至少需要几条船？", "6/40"),
        ("needs_pairs", "有6雙襪子，共有幾隻？", "6-1"),
        ("needs_self", "老师带着28名同学坐车，每人4元，一共多少元？", "28*4"),
        ("needs_double", "绳子对折再对折后长3米，原来长多少米？", "3+3"),
        ("needs_radius", "圆的直径是8厘米，半径是多少厘米？", "π*8"),
        ("needs_remainder", "有33个苹果，至少拿走几个就能正好每5个装一袋？", "33/5"),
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
        ("needs_grouping", "相册每页能插4张照片，要把113张照片全部插进去，至少需要多少页？", "4*113"),
        ("needs_grouping", "每盒装4个，要把113个全部装进去，至少需要多少盒？", "4*113"),
        ("needs_intervals", "一根绳子剪了4次，每段长3米，原来长多少米？", "4*3"),
        ("needs_subtraction", "计划每天用30张纸，用20天，实际用了25天，每天节约多少张？", "30*20/25"),
        ("wrong_base", "桂花树48棵，樱花树16棵。桂花树的棵数是樱花树的几倍？", "16/48"),
        ("wrong_base", "男生25人，女生20人，男生比女生多百分之几？", "(25-20)/25"),
        ("wrong_dimension", "把6米长的绳子平均剪成8段，每段是全长的几分之几？", "6/8"),
        ("reversed", "苹果有30千克，苹果比橘子多7千克，两种水果共多少千克？", "30+7+30"),
        ("fractional_count", "有45個學生，每6人住一房，要幾房？", "45/6"),
        ("offer", "汽水每瓶5元，买四送一，买10瓶要多少元？", "5*10"),
        ("unfamiliar", "外套2000元，30% off，要付幾元？", "2000*30%"),
        ("unpriced", "有20元，买了一本书和一支5元的笔，还剩多少元？", "20-5"),
        ("grows_by_times", "去年收200吨，今年增加了2倍，今年收多少吨？", "200*2"),
        ("vague", "甲有30元，乙有40多元，两人共有多少元？", "30+40"),
    ],
)
def test_an_expression_that_reads_past_the_wording_is_doubted(solve, doubt, text, expression):
    assert doubt in [found.key.partition(".")[2] for found in solve(text, expression).doubts]


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("男生25人，女生20人，男生比女生多百分之几？", "(25-20)/20"),
        ("苹果有30千克，苹果比橘子多7千克，两种水果共多少千克？", "30-7+30"),
        ("去年收200吨，今年增加了2倍，今年收多少吨？", "200*(1+2)"),
        ("一根绳子剪了4次，每段长3米，原来长多少米？", "(4+1)*3"),
    ],
)
def test_an_expression_that_follows_the_wording_is_not(solve, text, expression):
    assert solve(text, expression).doubts == ()
