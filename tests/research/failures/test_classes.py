from dataclasses import replace
from fractions import Fraction

import pytest

from solver.core.answers import Answer
from solver.core.messages import catalogue
from solver.models.trace import Ranked
from solver.research.data.rows import Row
from solver.research.evaluation.report import score
from solver.research.failures.classes import RIGHT_CLASSES, WRONG_CLASSES, classify, read_gold
from tests.research.failures.made import CHANGE, LEFT, SHARE, row_of, source_of

CIRCLE = "小红绕直径6米的圆形花坛走一圈，走了多少米？"
SPIDERS = "网上有9只蜘蛛，共有多少条腿？"
TRIP = "甲有12个，乙有7个，丙有18个，丁有8个，结果是多少个？"


@pytest.mark.parametrize(
    ("text", "gold", "beam", "name"),
    [
        (CHANGE, "50-3*12", ["50-12*3"], "exact"),
        (LEFT, "80*(1-25%)", ["80-80*25%"], "equivalent"),
        ("4个梨分给2人，每人几个？", "4/2", ["4-2"], "lucky"),
        (SHARE, "9", ["36/4"], "answer_only"),
        (SHARE, "36/4", ["4/36"], "swapped_operands"),
        (CHANGE, "50/3-12", ["12-3/50"], "swapped_operands"),
        (CHANGE, "50-3*12", ["50+3*12"], "wrong_operator"),
        (CHANGE, "50-3*12", ["50*(3+12)"], "wrong_operator"),
        (CHANGE, "50-(3+12)", ["50-12+3"], "wrong_operator"),
        (CHANGE, "50-3*12", ["50-3*3"], "wrong_number"),
        (TRIP, "12*7-18", ["18*8-7"], "wrong_number"),
        (CHANGE, "50-3*12", ["3*12"], "missing_step"),
        (CHANGE, "50-3*12", ["50-12"], "missing_step"),
        (TRIP, "(12+7)*(18-8)", ["12*18"], "missing_step"),
        (SHARE, "36/4", ["36/4-1"], "extra_step"),
        (LEFT, "80*25%", ["80*(1-25%)"], "extra_step"),
        (LEFT, "80*(1-25%)", ["80*25%"], "missing_constant"),
        (CIRCLE, "3.14*6", ["6*6"], "missing_constant"),
        (CHANGE, "50-3*12", ["(50+12)/3", "50-12*3"], "outranked"),
        (CHANGE, "50-3*12", ["(50+12)/3"], "other"),
        (TRIP, "(12-7)/(18-8)*8+12", ["12+7"], "other"),
        (SPIDERS, "9*8", ["9*9"], "inexpressible"),
        ("17+25=", "17+25", ["17*25"], "finished"),
        ("每米7元，20元能买多少米？（得数保留一位小数）", "2.9", ["20/7"], "finished"),
        ("每米7元，20元能买多少米？（得数保留一位小数）", "20/7", ["20/7"], "bad_finish"),
        ("17+25=", "25-17", ["17*25"], "bad_finish"),
    ],
)
def test_each_rule_names_its_class(find, text, gold, beam, name):
    finding = find(row_of(text, gold), *beam)
    assert finding.failure_class == name
    assert finding.result.answer_is_right == (name in RIGHT_CLASSES)


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        ({"answers": (Answer(value=Fraction(15)),)}, "bad_gold"),
        ({"answers": (Answer(value=Fraction(15)),), "program": None}, "no_equation"),
        ({"program": None}, "answer_only"),
        ({"answers": ()}, "unreadable"),
        ({"answers": (Answer(value=Fraction(14)), Answer(value=Fraction(36)))}, "partly_right"),
        ({"text": ""}, "unreadable"),
        ({"text": "小明有一些糖，还剩多少？"}, "unsolved"),
    ],
)
def test_a_row_that_cannot_be_compared_has_a_class_too(find, changes, name):
    assert find(replace(row_of(CHANGE, "50-3*12"), **changes), "50-3*12").failure_class == name


def test_a_repair_names_the_class_and_the_golds_rank_is_kept(find):
    finding = find(row_of(CHANGE, "50-3*12"), "50+3*12", "50-3", "50-12*3")
    assert (finding.failure_class, finding.gold_rank) == ("wrong_operator", 3)


def test_gold_that_the_reranker_overruled_is_outranked(script, thesis):
    row = row_of(CHANGE, "50-3*12")
    wrong = next(score(thesis, [row]))
    script.beams[CHANGE] = {"50-3*12": 0.6, "50+3*12": 0.3}
    overruled = (Ranked(candidates=(1,), probability=0.9, reasons={}),)
    trace = next(score(thesis, [row])).trace.model_copy(update={"reranking": overruled})
    assert classify(row, wrong._replace(trace=trace), read_gold(row, trace, thesis.config)) == "outranked"


def test_every_class_has_a_name_and_a_rule():
    keys = {f"failures.{part}_{name}" for name in RIGHT_CLASSES + WRONG_CLASSES for part in ("class", "rule")}
    assert keys <= set(catalogue())


@pytest.mark.parametrize(
    ("text", "gold", "ours", "name"),
    [
        ("一台机器2.4万元，运费是它的5%，运费是多少元？", "2.4*0.05", "24000*5%", "gold_units"),
        ("农场去年养鸡6万只，今年是去年的3倍，今年养多少只？", "6*3", "60000*3", "gold_units"),
        ("一条路长3千米，每天修200米，要修几天？", "3/200", "3000/200", "gold_units"),
        ("农场去年养鸡6万只，今年是去年的3倍，今年养多少只？", "6*3", "60000/3", "inexpressible"),
    ],
)
def test_a_label_that_ignores_its_units_is_a_fault_of_the_row(find, text, gold, ours, name):
    finding = find(row_of(text, gold), ours)
    assert (finding.failure_class, finding.result.answer_is_right) == (name, False)


def test_a_dropped_myriad_is_seen_without_a_gold_equation(find):
    row = Row.of("1", "农场去年养鸡6万只，今年是去年的3倍，今年养多少只？", Fraction(18))
    assert find(row, "60000*3").failure_class == "gold_units"


def test_an_exact_answer_to_a_rounded_label_is_no_miss(find):
    finding = find(Row.of("1", "把10米绳子平均分成3段，每段几米？", Fraction("3.33")), "10/3")
    assert (finding.failure_class, finding.result.answer_is_right) == ("rounded_gold", True)


PAIR = "甲乙两数的和是35，差是7，甲乙各是多少？"
SYSTEM = "x+y=35;x-y=7;x;y"


@pytest.mark.parametrize(
    ("fields", "beam", "name", "rank"),
    [
        ({"text": PAIR, "expression": SYSTEM}, [SYSTEM], "exact", 1),
        ({"text": PAIR, "expression": SYSTEM}, ["x+y=35;y+7=x;x;y"], "other_form", 1),
        ({"text": PAIR, "answer": "21；14"}, [SYSTEM], "answer_only", 1),
        ({"text": PAIR, "expression": SYSTEM}, ["x+y=35;y-x=7;x;y", SYSTEM], "outranked", 2),
        ({"text": PAIR, "expression": SYSTEM}, ["35-7"], "other", None),
        ({"text": CHANGE, "expression": "50-3*12"}, ["3*12+x=50;x"], "other_form", 1),
        ({"text": CHANGE, "expression": "50-3*12"}, ["12+x=50;x"], "other", None),
        ({"text": CHANGE, "expression": "50-3*12"}, ["none"], "unsolved", None),
        ({"text": "每支笔3元，买12支，带50元够不够？", "answer": "够"}, ["3*12<=50"], "answer_only", None),
    ],
)
def test_equations_and_comparisons_are_classed_too(find, fields, beam, name, rank):
    finding = find(source_of([fields]).splits["validation"][0], *beam)
    assert (finding.failure_class, finding.gold_rank) == (name, rank)
    assert finding.result.marks.value == finding.result.answer_is_right
