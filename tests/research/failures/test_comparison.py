import pytest

from solver.core.messages import SuanshuError
from solver.research.evaluation.metrics import mcnemar
from solver.research.failures.comparison import compare, shared_measures
from solver.research.failures.predictions import read_predictions
from tests.research.failures.made import SHARE, lines, row_of, source_of

ROWS = source_of().splits["validation"]


@pytest.mark.parametrize(
    ("fixed", "broken", "p_value"),
    [(0, 0, 1), (4, 4, 1), (5, 0, 2 / 32), (1, 9, 22 / 1024), (25, 15, 0.15386), (5100, 4900, 0.04659)],
)
def test_the_p_value_is_the_exact_two_sided_binomials(fixed, broken, p_value):
    assert mcnemar(fixed, broken) == pytest.approx(p_value, abs=1e-5)


def test_each_row_is_fixed_broken_or_unchanged(study):
    content = lines([{"id": "change", "answer": 14}, {"id": "left", "expression": "80*(1-25%)"}])
    ours, theirs = study.analysis.report.results, read_predictions("p", content, ROWS).results
    assert compare(ours, theirs, "solve").changes == (
        "broken",
        "both_wrong",
        "fixed",
        "both_right",
        "both_wrong",
    )
    assert compare(ours, theirs, "strict").changes == (
        "both_wrong",
        "both_wrong",
        "fixed",
        "broken",
        "both_wrong",
    )


@pytest.mark.parametrize(("fixed", "broken", "verdict"), [(6, 0, "better"), (5, 0, "noise"), (0, 6, "worse")])
def test_a_difference_must_be_significant_to_be_called_one(study, fixed, broken, verdict):
    wrong, _, right, *_ = study.analysis.report.results
    ours, theirs = [right] * fixed + [wrong] * broken, [wrong] * fixed + [right] * broken
    comparison = compare([*ours, right], [*theirs, right], "solve")
    assert (comparison.verdict, comparison.right) == (verdict, (fixed + 1, broken + 1))


@pytest.mark.parametrize(
    ("fields", "is_right", "is_strict"),
    [
        ({"expression": "x=36/4"}, True, True),
        ({"expression": "36÷4＝9"}, True, True),
        ({"answer": 9.00001}, True, False),
        ({"answer": "18/2"}, True, False),
        ({"expression": "36/4", "answer": "8"}, False, True),
        ({"expression": "36/4", "answer": None, "status": "unsolved"}, False, True),
        ({"expression": "36/0"}, False, False),
        ({"expression": "9**9**9**9"}, False, False),
        ({"answer": 1e308}, False, False),
        ({"answers": [{"value": "9", "unit": "块"}]}, True, False),
        ({"answers": [4, 9]}, False, False),
    ],
)
def test_a_line_is_scored_by_its_answer_or_else_its_expression(fields, is_right, is_strict):
    (result,) = read_predictions("p", lines([{"id": 1, **fields}]), [row_of(SHARE, "36/4")]).results
    assert (result.answer_is_right, result.marks.strict) == (is_right, is_strict)


def test_bad_lines_are_reported_by_number_and_the_rest_count():
    content = b"""{"id": "change", "answer": "14"}
not json

[1]
{"id": "change", "answer": "0"}
{"id": "elsewhere", "answer": "1"}
{"id": "share", "expression": "36//"}
{"id": "birds", "expression": "19 7 -", "answer": 12}
"""
    predictions = read_predictions("p", content, ROWS)
    assert [result.answer_is_right for result in predictions.results] == [True, False, True, False, False]
    assert predictions.faults == {
        "unreadable": ["2", "4"],
        "repeated": ["5"],
        "unknown": ["6"],
        "no_prediction": ["7"],
        "bad_expression": ["8"],
        "missing": ["left", "=sweets"],
    }
    assert "2 (lines 2, 4)" in str(predictions.notices()[0])


def test_a_file_for_other_rows_is_refused_with_an_example():
    with pytest.raises(SuanshuError, match='"id": "change"'):
        read_predictions("p", lines([{"id": "7", "answer": 1}]), ROWS)


def test_answers_alone_are_not_compared_as_equations():
    theirs = read_predictions("p", lines([{"id": "change", "answer": 14}]), ROWS).results
    assert shared_measures(["solve", "value", "strict"], theirs) == ["solve", "value"]
