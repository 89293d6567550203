from fractions import Fraction

import pytest

from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.research.data.rows import Row
from solver.research.evaluation.metrics import Marks, interval, mark
from solver.research.failures.analysis import Analysis
from solver.research.failures.findings import examine

TEXT = "一支笔3元，买12支，付50元，应找回多少元？"
ROW = Row("right", TEXT, Fraction(14), parse("50-12*3"))


def evaluate(pipeline, rows):
    return Analysis.of(rows, [examine(pipeline, rows)], lambda _: None).report


@pytest.mark.parametrize(
    ("generated", "marks"),
    [
        ("50-3*12", Marks(True, True, True, True)),
        ("50*1-3*12", Marks(True, False, False, False)),
        ("50+3*12", Marks(False, False, False, True)),
        ("3-12*50", Marks(False, False, True, False)),
    ],
)
def test_each_metric_marks_its_own_part(generated, marks):
    assert mark(ROW, parse(generated), read_problem(TEXT).numbers()) == marks


def test_a_square_matches_the_product_that_it_stands_for():
    text = "正方形的边长是5米，面积是多少平方米？"
    assert mark(Row("1", text, Fraction(25), parse("5*5")), parse("5^2"), read_problem(text).numbers()).strict


@pytest.mark.parametrize(("count", "total", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_intervals_are_wilsons(count, total, bounds):
    assert interval(count, total) == pytest.approx(bounds, abs=1e-4)


def test_accuracy_is_counted_by_grade(pipeline):
    rows = [Row("a", "3+4=", Fraction(answer), grade=grade) for answer, grade in [(7, 2), (8, 2), (7, 1)]]
    assert evaluate(pipeline, rows).by_grade() == {1: (1, 1), 2: (1, 2)}


def test_value_accuracy_allows_less_than_a_ten_thousandth():
    assert ROW.has_answer(Fraction("14.00009"))
    assert not ROW.has_answer(Fraction("14.00011"))


def test_every_row_counts_and_an_unreadable_one_is_wrong(pipeline):
    rows = [ROW, Row("empty", "", Fraction(1)), Row("no answer", TEXT, None, ROW.equation)]
    report = evaluate(pipeline, rows)
    assert [report.counts()[name] for name in ("value", "solve")] == [(1, 3), (1, 3)]
    assert report.inexpressible == {"unreadable_equation": ["empty", "no answer"]}


def test_the_generator_is_scored_on_a_bare_sum_too(pipeline):
    (result,) = evaluate(pipeline, [Row("sum", "1456-299=", Fraction(1157))]).results
    assert result.answer_is_right
    assert "1456" in result.expression
