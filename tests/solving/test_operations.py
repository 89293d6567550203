import pytest

from solver.classroom.key import AnswerKey, Entry

BOATS = "有50人划船，每条船坐8人，"
RENT = BOATS + "每条船租金30元，至少要多少元？"
BOXES = "有26个苹果，每4个装一盒，"
ROPES = "三根绳子长24米、36米和180米，剪成同样长的小段没有剩余，每段最长几米？"


def lines(solution, layout="mainland"):
    return solution.workings[layout].steps


def test_a_rounded_division_in_the_middle_is_worked_with_its_remainder(solve):
    solution = solve(RENT, "ceil(50/8)*30")
    assert lines(solution) == ("50÷8＝6（条）……2（人）", "6＋1＝7（条）", "7×30＝210（元）")
    assert lines(solution, "taiwan") == ("50÷8＝6…2", "6＋1＝7", "7×30＝210")
    assert solution.workings["mainland"].combined == ("(50÷8，进一法)×30", "＝7×30", "＝210（元）")
    assert [(step.kind, step.operator, step.result) for step in solution.steps] == [
        ("operation", "/", "6.25"), ("rounding", "up", "7"), ("operation", "*", "210"),
    ]  # fmt: skip
    assert solution.doubts == ()


def test_a_remainder_in_the_middle_is_built_on(solve):
    solution = solve(BOXES + "至少再添几个就正好装完？", "4-mod(26,4)")
    assert lines(solution) == ("26÷4＝6（盒）……2（个）", "4－2＝2（个）")
    assert solution.workings["mainland"].combined[0] == "4－(26÷4的余数)"
    assert (solution.steps[0].kind, solution.steps[0].operator, solution.doubts) == ("remainder", "%", ())


@pytest.mark.parametrize(
    ("text", "given", "written", "expression"),
    [
        (BOATS + "至少需要几条船？", "ceil(50/8)", "7条", "ceil(50/8)"),
        (BOATS + "至少需要几条船？", "floor(50/8)", "7条", "ceil(50/8)"),
        (BOATS + "至少需要几条船？", "mod(50,8)", "7条", "ceil(50/8)"),
        (BOATS + "可以坐满几条船？", "ceil(50/8)", "6条", "floor(50/8)"),
        (BOATS + "最后一条船坐几人？", "mod(50,8)", "2人", "mod(50,8)"),
        (BOXES + "还剩几个？", "floor(26/4)", "2个", "mod(26,4)"),
        ("书架宽47厘米，每本书厚7厘米，能放下几本？", "ceil(47/7)", "6本", "floor(47/7)"),
        ("有70个饼，烤好了28个，每次烤9个，剩下的还要烤几次？", "ceil((70-28)/9)", "5次", "ceil((70-28)/9)"),
        ("停车每小时4元，30元最多可以停几小时？", "floor(30/4)", "7小时", "floor(30/4)"),
        ("3人平摊700元，每人付多少元？（保留一位小数）", "floor(700/3)", "233.3元", "700/3"),
        ("种了25棵树，成活23棵，成活率是百分之几？", "ceil(23/25)", "92%", "23/25"),
    ],
)
def test_a_last_whole_division_stands_unless_the_wording_is_clear(solve, text, given, written, expression):
    solution = solve(text, given)
    assert (solution.written_answer, solution.expression) == (written, expression)
    assert sum(step.kind in ("rounding", "remainder") for step in solution.steps) <= 1


@pytest.mark.parametrize("given", ["floor(26/4)", "mod(26,4)", "26-floor(26/4)*4"])
@pytest.mark.parametrize("question", ["可以装几盒？还剩几个？", "可以装几盒，还多几个？"])
def test_either_half_of_a_division_gives_both(solve, question, given):
    assert solve(BOXES + question, given).written_answer == "6盒……2个"


def test_empty_seats_are_no_remainder(solve):
    solution = solve(BOATS + "至少要几条船？还剩几个座位？", "ceil(50/8)")
    assert "explaining.several_values" in [doubt.key for doubt in solution.doubts]


@pytest.mark.parametrize("given", ["ceil(48/8)", "ceil(48/8)*30"])
def test_an_exact_division_shows_no_rounding(solve, given):
    solution = solve("有48人划船，每条船坐8人，每条船租金30元，至少要多少元？", given)
    assert {step.kind for step in solution.steps} == {"operation"}


@pytest.mark.parametrize(
    ("typed", "finish", "written"),
    [
        ("floor(50/8)", "auto", "6条"),
        ("ceil(50/8)", "down", "6条"),
        ("ceil(50/8)", "exact", "6.25条"),
        ("ceil(50/8)", "remainder", "6条……2人"),
        ("50÷8＝6……2，6＋1＝7", "auto", "7条"),
    ],
)
def test_the_teacher_overrules_the_wording_and_the_expression(correct, typed, finish, written):
    assert correct(BOATS + "至少需要几条船？", typed, finish).written_answer == written


@pytest.mark.parametrize(
    "typed",
    ["⌈50÷8⌉×30", "(50÷8，进一法)×30", "50÷8≈7，7×30＝210", "50÷8＝6……2，6+1=7，7×30=210", "ceil(50/8)×30"],
)
def test_a_rounded_division_can_be_typed_as_it_is_printed(correct, typed):
    assert correct(RENT, typed).expression == "ceil(50/8)*30"


@pytest.mark.parametrize("typed", ["gcd(24,36,180)", "24、36和180的最大公因数"])
def test_a_common_factor_of_three_numbers_is_one_line(correct, typed):
    solution = correct(ROPES, typed)
    assert lines(solution) == ("24、36和180的最大公因数：(24, 36, 180)＝12（米）",)
    assert [(step.operator, step.result) for step in solution.steps] == [("gcd", "12"), ("gcd", "12")]


def test_a_common_factor_of_decimals_is_doubted(correct):
    assert correct(ROPES, "gcd(2.4,36)").doubts[0].key == "arithmetic.undefined"


def test_a_square_is_a_power_on_the_mainland_and_a_product_in_taiwan(solve):
    solution = solve("圆的直径是10米，面积是多少平方米？", "π*(10/2)^2")
    assert lines(solution) == ("10÷2＝5（米）", "5²＝25（平方米）", "3.14×25＝78.5（平方米）")
    assert lines(solution, "taiwan") == ("10÷2＝5", "5×5＝25", "3.14×25＝78.5")
    assert solution.workings["mainland"].combined[:2] == ("3.14×(10÷2)²", "＝3.14×5²")
    assert (solution.steps[1].operator, solution.doubts) == ("^", ())


def test_pi_takes_the_value_that_the_problem_states(solve):
    solution = solve("圆的直径是4米，周长是多少米？（π取3）", "π*4")
    assert (solution.answer, solution.workings["mainland"].notes, solution.doubts) == ("12", ("π≈3",), ())


def test_a_conversion_constant_is_named_and_not_applied_again(solve):
    solution = solve("鱼缸是棱长50厘米的正方体，能装多少升水？", "50^3/1000")
    assert lines(solution) == ("50³＝125000（立方厘米）", "125000立方厘米＝125升")
    assert solution.workings["mainland"].notes == ("1升＝1000立方厘米",)
    assert (solution.answer, [step.kind for step in solution.steps]) == ("125", ["operation", "conversion"])


def test_a_conversion_may_take_two_constants(solve):
    solution = solve("比例尺是1:50000，图上距离6厘米，实际距离是多少千米？", "6*50000/100/1000")
    assert (solution.answer, solution.doubts) == ("3", ())


@pytest.mark.parametrize(
    ("text", "expression", "expected"),
    [
        ("火车上午8时30分出发，11时20分到达，行了多少分钟？", "680-510",
         ("11时20分－8时30分＝2时50分", "2时50分＝170分钟")),
        ("商店上午9:00開門，下午5:00關門，營業幾小時？", "17-9", ("下午5:00＝17時", "17時－9時＝8時")),
        ("小明晚上9时睡觉，第二天早上6时起床，睡了几小时？", "30-21", ("晚上9时＝21时", "24时－21时＋6时＝9时")),
    ],
)  # fmt: skip
def test_elapsed_time_is_worked_in_hours_and_minutes(solve, text, expression, expected):
    solution = solve(text, expression)
    assert lines(solution) == expected
    assert ([step.kind for step in solution.steps], solution.doubts) == (["elapsed"], ())


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("求12和18的最大公因数", "6"),
        ("4、6和10的最小公倍數是（　）。", "60"),
        ("用短除法求12和180的最大公因数和最小公倍数。", "12、180"),
        ("[4,6]＝", "12"),
        ("47除以5的余数是多少？", "2"),
        ("5的平方是多少？", "25"),
    ],
)
def test_these_operations_alone_need_no_model(calculate, text, written):
    solution = calculate(text)
    assert (solution.written_answer, solution.status) == (written, "confident")


def test_a_saved_key_keeps_every_kind_of_step(solve):
    problems = [
        (RENT, "ceil(50/8)*30"),
        (ROPES, "gcd(24,36,180)"),
        ("8:30开始，9:10结束，用了几分钟？", "550-510"),
    ]
    entries = tuple(Entry(computed=solve(*problem)) for problem in problems)
    key = AnswerKey(model="classroom", layout="mainland", entries=entries)
    assert AnswerKey.from_json(key.to_json()) == key
