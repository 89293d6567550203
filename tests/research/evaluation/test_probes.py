from fractions import Fraction

import pytest

from solver.core.parser import parse
from solver.research.data.rows import Row
from solver.research.evaluation.probes import PROBES, run_probes
from solver.research.evaluation.report import score

ROPE = Row.of("1", "红绳长2.5米，蓝绳长1,200米。两根共长多少米？", Fraction("1202.5"), parse("2.5+1200"))


@pytest.mark.parametrize(
    ("probe", "text"),
    [
        ("no_question", "红绳长2.5米，蓝绳长1,200米。"),
        ("question_first", "两根共长多少米？已知红绳长2.5米，蓝绳长1,200米。"),
        ("reordered", "蓝绳长1,200米，红绳长2.5米。两根共长多少米？"),
        ("no_fact", "红绳长2.5米，两根共长多少米？"),
        ("other_script", "紅繩長2.5米，藍繩長1,200米。兩根共長多少米？"),
    ],
)
def test_each_probe_changes_one_thing(probe, text):
    assert PROBES[probe](ROPE) == text


def test_an_irrelevant_number_is_none_of_the_problems():
    row = Row.of("1", "有17、19、23、29個梨，平均每堆幾個？", Fraction(31))
    assert "37" in PROBES["irrelevant_number"](row)


@pytest.mark.parametrize(
    ("probe", "text", "equation"),
    [
        ("reordered", "有50元，用了12元，又用去剩下的1/2，还剩几元？", "(50-12)/2"),
        ("no_fact", "小明9岁，有7本书，再买7本，共有几本？", "7+7"),
        ("no_question", "有26个梨，每盘4个，能放几盘？还剩几个？", "26/4"),
        ("question_first", "17+25=", "17+25"),
    ],
)
def test_a_probe_leaves_out_a_row_whose_answer_it_could_not_vouch_for(probe, text, equation):
    assert PROBES[probe](Row.of("1", text, parse(equation).value, parse(equation))) is None


def test_a_confident_answer_to_no_question_is_an_error_even_if_it_is_the_old_one(pipeline):
    [result] = [each.result for each in score(pipeline, [Row.of("1", "3+4=", Fraction(7))])]
    counts = {
        each.probe: each.counts() for each in run_probes([ROPE], [result], lambda rows: [result] * len(rows))
    }
    assert counts["no_question"] == {"rows": 1, "right_before": 1, "right": 1, "confident_errors": 1}
    assert counts["reordered"] == {"rows": 1, "right_before": 1, "right": 1, "confident_errors": 0}
