from fractions import Fraction

import pytest

from solver.core.answers import Answer
from solver.core.parser import parse
from solver.core.program import Program
from solver.language.reader import read_problem
from solver.research.data.rows import Row
from solver.research.evaluation.metrics import Marks, interval, mark
from solver.research.failures.analysis import Analysis
from solver.research.failures.findings import examine

TEXT = "一支笔3元，买12支，付50元，应找回多少元？"
ROW = Row.of("right", TEXT, Fraction(14), parse("50-12*3"))


def program(written):
    return Program(outputs=tuple(map(parse, written.split(";"))))


def numbers(*values):
    return tuple(Answer(value=Fraction(value)) for value in values)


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
    assert mark(ROW, program(generated), read_problem(TEXT).numbers()) == marks


def test_a_square_matches_the_product_that_it_stands_for():
    text = "正方形的边长是5米，面积是多少平方米？"
    assert mark(
        Row.of("1", text, Fraction(25), parse("5*5")), program("5^2"), read_problem(text).numbers()
    ).strict


@pytest.mark.parametrize(("count", "total", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))])
def test_intervals_are_wilsons(count, total, bounds):
    assert interval(count, total) == pytest.approx(bounds, abs=1e-4)


def test_value_accuracy_allows_less_than_a_ten_thousandth():
    assert ROW.has_answer(Fraction("14.00009"))
    assert not ROW.has_answer(Fraction("14.00011"))


def test_every_row_counts_and_an_unreadable_one_is_wrong(pipeline):
    rows = [ROW, Row.of("empty", "", Fraction(1)), Row.of("no answer", TEXT, None, ROW.equation)]
    report = evaluate(pipeline, rows)
    assert [report.counts()[name] for name in ("value", "solve")] == [(1, 3), (1, 3)]
    assert report.inexpressible == {"unreadable_equation": ["empty", "no answer"]}


def test_the_generator_is_scored_on_a_bare_sum_too(pipeline):
    (result,) = evaluate(pipeline, [Row.of("sum", "1456-299=", Fraction(1157))]).results
    assert result.answer_is_right
    assert "1456" in result.expression


@pytest.mark.parametrize(
    ("given", "is_ordered", "is_right"),
    [
        ((23, 12), True, True),
        ((23,), True, False),
        ((23, 13), True, False),
        ((12, 23), True, False),
        ((12, 23), False, True),
        ((23, 23), False, False),
        ((), False, False),
    ],
)
def test_a_row_is_right_only_when_all_its_answers_are(given, is_ordered, is_right):
    row = Row("1", "鸡兔各几只？", numbers(23, 12), is_ordered=is_ordered)
    assert row.is_answered_by(numbers(*given)) == row.has_values(given) == is_right


def test_a_quotient_with_the_wrong_remainder_is_wrong(pipeline):
    text = "26个苹果，每盘放4个，可以放几盘，还剩几个？"
    rows = [Row(str(place), text, numbers(*gold)) for place, gold in enumerate([(6, 2), (6, 3), (6,)])]
    assert [each.answer_is_right for each in evaluate(pipeline, rows).results] == [True, False, True]


def test_every_output_must_match_for_an_equation_to_count():
    row = Row("1", TEXT, numbers(36, 14), program("3*12;50-3*12"))
    assert all(mark(row, program("3*12;50-3*12"), []))
    assert not any(mark(row, program("3*12"), []))


@pytest.mark.parametrize(
    ("text", "gold", "equation", "given", "is_right"),
    [
        ("每段几米？", "3.33", None, "10/3", True),
        ("每段几米？", "0.67", None, "2/3", True),
        ("每段几米？", "3.3", "10/3", "10/3", True),
        ("每段几米？", "3.3", None, "10/3", False),
        ("每段几米？", "0.25", None, "18/73", False),
        ("每段几米？", "3.33", "6.66/2", "10/3", False),
        ("每段几米？", "3.33", None, "3.334", False),
        ("每段几米？（保留两位小数）", "3.33", "10/3", "10/3", False),
    ],
)
def test_an_exact_answer_is_right_where_the_set_rounded_it_unasked(text, gold, equation, given, is_right):
    row = Row.of("1", text, Fraction(gold), equation and parse(equation))
    assert row.is_answered_by(numbers(given)) == is_right
    assert not row.has_answer(Fraction(given))


def test_each_question_of_a_row_is_answered_and_scored(pipeline):
    text = "小明有12支笔，小红比他多5支。(1)小红有多少支笔？(2)两人一共有多少支笔？"
    rows = [Row(str(place), text, numbers(*gold)) for place, gold in enumerate([(17, 29), (17, 30)])]
    assert [each.answer_is_right for each in evaluate(pipeline, rows).results] == [True, False]
