import pytest

from solver.classroom.editing import accept, correct
from solver.classroom.key import AnswerKey, Entry
from solver.classroom.marking.marker import Marker
from solver.core.paper import Item
from solver.language.reader import read_problem
from solver.solving.explain import unsolved
from tests.classroom.marking.made import key_of

CHANGE = ("一本书13元，买6本，付100元，应找回多少元？", "100-13*6")
BOATS = ("有46人划船，每条船坐6人，至少要几条船？", "ceil(46/6)")
RIBBON = ("彩带长3米，用去45厘米，还剩多少厘米？", "300-45")
STAMPS = ("小军今年11岁，有邮票87张，又买了26张，现在有多少张？", "87+26")


def worked(text, working):
    item = Item(text=text, body=text)
    solution = unsolved(item, ()).model_copy(update={"problem": read_problem(text)})
    return correct(AnswerKey(model="", layout="mainland", entries=(Entry(computed=solution),)), 0, working)


def verdicts(entry, wanted):
    judged = {given: Marker(entry).judge(given) for given in wanted}
    return {given: each.mistake.kind if each.mistake else each.mark for given, each in judged.items()}


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [
        (CHANGE, {"22": "right", "二十二元": "right", "": "blank", "(空)": "blank", "不会": "check", "220角": "check"}),
        (CHANGE, {"78": "stopped_early", "87": "skipped_step", "522": "left_to_right", "81": "wrong_operator"}),
        (CHANGE, {"22本": "wrong_unit", "22，23": "two_answers", "22或23": "wrong", "57": "wrong"}),
        (CHANGE, {"13×6=68，100-68=32": "carry", "100-13×6=23": "false_step", "13×6=78（元）": "stopped_early"}),
        (CHANGE, {"6×10=60，6×3=18，100-60-18=22": "right", "11+11=22": "check"}),
        (BOATS, {"7": "rounded_down", "7.67": "not_rounded", "4": "gave_remainder", "7……4": "not_rounded"}),
        (BOATS, {"46÷6=7（条）……4（人） 7+1=8（条）": "right", "46÷6=7……4 答：要8条船。": "right"}),
        (RIBBON, {"42": "not_converted", "2955": "wrong_rate", "255厘米": "right", "255米": "wrong_unit"}),
        (STAMPS, {"124": "irrelevant_number", "103": "carry", "26+87=113": "right"}),
        (("把2米的木条平均分成5段，每段长多少米？", "2/5"), {"2.5": "reversed", "2/5": "right"}),
        (("长方形长6米，宽3米，周长是多少米？", "(6+3)*2"), {"6×3=18": "check", "6×2+3×2=18": "right", "6+3+6+3=18": "right"}),
    ],
)  # fmt: skip
def test_a_story_is_marked_and_its_mistakes_named(problem, wanted):
    assert verdicts(worked(*problem).entries[0], wanted) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("47÷5=（ ）……（ ）", {"9余2": "right", "9┋2": "right", "9": "missing_remainder", "8……7": "large_remainder"}),
        ("2.7+0.35=", {"0.62": "alignment", "2.05": "carry", "3.05E+00": "check"}),
        ("1/2+1/5=", {"2/7": "fraction_terms", "0.7": "right"}),
        ("解方程：x+18=53", {"x=35": "right", "x=71": "wrong_operator", "45": "borrow"}),
        ("4吨=（ ）千克", {"400": "wrong_rate", "4吨": "form"}),
        ("23×14=", {"115": "partial_product"}),
        ("估算：49×21≈", {"1000": "right", "1050": "check", "7000": "wrong"}),
        ("10的因数有（ ）。", {"1、2、5、10": "right", "1,10,2,5": "check", "1、2、5": "wrong"}),
        ("2.06米=（ ）米（ ）厘米", {"2米6厘米": "right", "2 6": "right", "206厘米": "form", "2米60厘米": "wrong"}),
        ("35○53", {"<": "right", "A.<": "right", ">": "wrong"}),
    ],
)  # fmt: skip
def test_a_sum_is_marked_and_its_mistakes_named(pipeline, text, wanted):
    assert verdicts(key_of(pipeline, text).entries[0], wanted) == wanted


def test_two_explanations_name_none_until_her_working_decides():
    wanted = {"70": "wrong", "90-35+15=70": "wrong_operator"}
    key = worked("有90个苹果，上午卖了35个，下午卖了15个，还剩多少个？", "90-35-15")
    assert verdicts(key.entries[0], wanted) == wanted


def test_an_unconfirmed_answer_marks_nobody():
    key = worked(*CHANGE)
    doubtful = key.entries[0].solution.model_copy(update={"status": "check"})
    key = key.replacing(0, 1, Entry(computed=doubtful))
    assert verdicts(key.entries[0], ["22", "57", ""]) == {"22": "check", "57": "check", "": "blank"}
    assert verdicts(accept(key, 0).entries[0], ["22", "57"]) == {"22": "right", "57": "wrong"}
