import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from solver.core.solution import Solution

PENS = "一支笔3元，买12支，付50元，应找回多少元？"
CLASSROOM = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "cases/classroom.jsonl").read_text(encoding="utf-8").splitlines()
]


def test_mainland_layout_has_units_and_a_full_sentence(solve):
    working = solve(PENS, "50-3*12").workings["mainland"]
    assert working.steps == ("3×12＝36（元）", "50－36＝14（元）")
    assert working.combined == ("50－3×12", "＝50－36", "＝14（元）")
    assert working.sentence == "答：应找回14元。"


def test_taiwanese_layout_keeps_the_unit_for_the_answer(solve):
    working = solve(PENS, "50-3*12").workings["taiwan"]
    assert working.steps == ("3×12＝36", "50－36＝14")
    assert working.sentence == "答：14元"


def test_steps_are_exact_strings(solve):
    solution = solve(PENS, "50-3*12")
    assert (solution.answer, solution.unit, solution.expression) == ("14", "元", "50-3*12")
    assert solution.steps[0].model_dump(exclude_none=True) == {
        "kind": "operation", "operator": "*", "front": "3", "back": "12", "result": "36", "unit": "元",
    }  # fmt: skip


def test_a_solution_survives_json(solve):
    solution = solve("7公尺的繩子平分成3段，每段幾公尺？", "7/3")
    assert Solution.model_validate_json(solution.model_dump_json()) == solution


@pytest.mark.parametrize("case", CLASSROOM, ids=lambda case: case["id"])
def test_the_right_expression_gives_the_classroom_answer_and_unit(correct, case):
    solution = correct(case["text"], re.sub("floor|ceil", "", case["expression"]))
    assert (solution.answers[0].value, solution.unit) == (Fraction(case["answer"]), case["unit"])


def test_a_single_step_has_no_combined_equation(solve):
    assert solve("每盒6个鸡蛋，7盒有多少个？", "6*7").workings["mainland"].combined == ()


def test_the_combined_equation_works_brackets_first_then_products(calculate):
    assert calculate("[12+(3+5)×2]÷7+2×3=").workings["mainland"].combined == (
        "[12＋(3＋5)×2]÷7＋2×3",
        "＝(12＋8×2)÷7＋2×3",
        "＝(12＋16)÷7＋2×3",
        "＝28÷7＋2×3",
        "＝4＋6",
        "＝10",
    )


@pytest.mark.parametrize(
    ("text", "expression", "units"),
    [
        ("每辆车坐8人，有5辆车，还有3人走路，一共多少人？", "8*5+3", ["人", "人"]),
        ("3小时行180千米，照这样，行300千米要几小时？", "300/(180/3)", ["千米", "小时"]),
        ("有48个杯子，每6个装一盒，每盒卖20元，共卖多少元？", "48/6*20", ["盒", "元"]),
        ("长方体长5米，宽4米，高3米，体积是多少？", "5*4*3", ["平方米", "立方米"]),
        ("长方形长5cm，宽4cm，面积是多少？", "5*4", ["cm²"]),
        ("有200吨煤，用去了25%，还剩多少吨？", "200*(1-25%)", ["", "吨"]),
        ("小芳今年9岁，妈妈的年龄是她的4倍，5年后妈妈多少岁？", "9*4+5", ["岁", "岁"]),
        ("2小时行120千米，汽车的速度是多少？", "120/2", ["千米/小时"]),
        ("有6头牛和8只羊，又来了5只鸡，一共有多少只动物？", "6+8+5", ["", "只"]),
    ],
)
def test_units_are_derived_and_a_doubtful_one_is_left_out(solve, text, expression, units):
    assert [step.unit for step in solve(text, expression).steps] == units


def test_no_inner_unit_is_shown_once_the_analysis_contradicts_the_question(correct):
    solution = correct("长方形长8米，宽2米，周长是多少米？", "2*2+8*2")
    assert not any("平方" in line for line in solution.workings["mainland"].steps)


@pytest.mark.parametrize(
    ("text", "expression", "sentence"),
    [
        ("有17支笔，送出9支，还剩（    ）支。", "17-9", "答：还剩8支。"),
        ("每行8棵树，种了7行，一共种了______棵。", "8*7", "答：一共种了56棵。"),
        ("甲数是60，乙数比甲数多12，乙数=", "60+12", "答：乙数是72。"),
        ("一个数的3倍是27，求这个数。", "27/3", "答：这个数是9。"),
        ("一本书8元，那么买3本要多少钱呢？", "8*3", "答：买3本要24元。"),
        ("爺爺72歲，小翔8歲，請問爺爺的年齡是小翔的幾倍？", "72/8", "答：爺爺的年齡是小翔的9倍。"),
        ("男生20人，女生25人，男生是女生的几分之几？", "20/25", "答：男生是女生的4/5。"),
        ("男生20人，女生25人，男生和女生人数的比是多少？", "20/25", "答：男生和女生人数的比是4:5。"),
        ("3米长的绳子平均分成5段，每段长几分之几米？", "3/5", "答：每段长3/5米。"),
        ("种了25棵树，成活23棵，成活率是（ ）%。", "23/25", "答：成活率是92%。"),
        ("种了30棵树，成活28棵，成活率是百分之几？", "28/30", "答：成活率约是93.3%。"),
        ("原价200元，现价170元，打了几折？", "170/200", "答：打了八五折。"),
        ("原價200元，售價150元，是打幾折？", "150/200", "答：是打75折。"),
        ("去年收400吨，今年收480吨，增产几成？", "(480-400)/400", "答：增产二成。"),
        ("红绳长3米，黄绳是它的4倍，黄绳有多长？", "3*4", "答：黄绳长12米。"),
        ("一根绳子长12米，用去5米，还剩多长？", "12-5", "答：还剩7米。"),
        ("每 箱 24 瓶 ， 5 箱 共 有 多少 瓶 ？", "24*5", "答：5箱共有120瓶。"),
        ("相距300米，每分钟靠近60米，再过几分钟，两人相遇？", "300/60", "答：再过5分钟，两人相遇。"),
        ("原有8人，又来了几个同学，现在有13人，来了多少人？", "13-8", "答：来了5人。"),
        ("每盒6个，4盒有多少个？（  ）", "6*4", "答：4盒有24个。"),
        ("緞帶長3公尺5公分，剪掉120公分，還剩幾公尺幾公分？", "305-120", "答：還剩1公尺85公分。"),
        ("一包糖重2又1/3公斤，2包共重幾公斤？", "2又1/3×2", "答：2包共重4又2/3公斤。"),
        ("一瓶果汁3/4升，3瓶有多少升？", "3/4×3", "答：3瓶有9/4升。"),
        ("7公尺的繩子平分成3段，每段幾公尺？", "7/3", "答：每段7/3公尺（約2.33公尺）。"),
        ("一块糖0.1元，一张纸0.2元，共多少元？", "0.1+0.2", "答：共0.3元。"),
    ],
)
def test_the_answer_sentence_uses_the_questions_words_and_form(solve, text, expression, sentence):
    assert solve(text, expression).workings["mainland"].sentence == sentence


@pytest.mark.parametrize(
    ("text", "typed", "note"),
    [
        ("圆的直径是4米，周长是多少米？", "π×4", "π≈3.14"),
        ("每分鐘走70公尺，2時走幾公尺？", "70×120", "1時＝60分鐘"),
        ("三角形的底是6米，高是4米，面积是多少平方米？", "6×4÷2", "三角形面积＝底×高÷2"),
        ("三角形的两个角是48度和65度，第三个角是多少度？", "180-48-65", "三角形内角和＝180°"),
        ("上衣原价200元，打八折，现价多少元？", "200×0.8", "八折＝80%"),
        ("有20米布，用去3/4，还剩多少米？", "20×(1-3/4)", "1表示单位“1”"),
        ("每分钟走75米，走40分钟是多少千米？", "75×40÷1000", "1千米＝1000米"),
    ],
)
def test_each_constant_has_its_source_named(correct, text, typed, note):
    assert note in correct(text, typed).workings["mainland"].notes


def test_a_converted_quantity_gets_a_step_of_its_own(solve):
    solution = solve("有6公升的湯，每碗裝250毫公升，可以裝幾碗？", "6000/250")
    assert solution.workings["taiwan"].steps == ("6公升＝6000毫公升", "6000÷250＝24")
    first = solution.steps[0]
    assert (first.kind, first.front, first.result, first.written) == ("conversion", "6", "6000", "6公升")


def test_a_count_of_gaps_does_not_take_the_unit_of_the_pieces(solve):
    working = solve("木头锯成5段，每锯一次要3分钟，一共要几分钟？", "(5-1)*3").workings["mainland"]
    assert working.steps == ("5－1＝4", "4×3＝12（分钟）")


def test_a_chinese_comma_between_two_numbers_ends_a_clause(solve):
    working = solve("每支笔的价钱是3，12支多少元？", "3*12").workings["mainland"]
    assert working.sentence == "答：12支36元。"
