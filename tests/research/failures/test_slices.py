import pytest

from solver.research.data.datasets import Source
from solver.research.data.rows import Row
from solver.research.failures.calibration import calibration_error, coverage, reliability
from solver.research.failures.parts import THESIS, examples_in, part_rows, part_sizes, template_counts
from solver.research.failures.slices import by_template_frequency, slice_by
from tests.research.failures.made import ROWS, source_of


def ids(cases):
    return [case.row.id for case in cases]


@pytest.mark.parametrize(
    ("name", "measure", "slices"),
    [
        ("operators", "solve", [("1", 1, 3), ("2", 1, 2)]),
        ("operators", "strict", [("1", 1, 3), ("2", 0, 2)]),
        ("length", "solve", [("0-29", 2, 4), ("30-39", 0, 1)]),
        ("grade", "solve", [("1", 1, 2), ("2", 0, 1), ("3", 0, 1), ("6", 1, 1)]),
        ("constant", "solve", [("none", 1, 4), ("1", 1, 1)]),
        ("template", "solve", []),
    ],
)
def test_a_slice_counts_its_right_rows(study, name, measure, slices):
    assert slice_by(study.analysis.cases, study.facet(name), measure) == slices


def test_templates_are_counted_in_the_training_split_alone(study):
    records = [ROWS[2] | {"split": "train"}] * 10 + [
        ROWS[1] | {"split": "train"},
        ROWS[0] | {"split": "test"},
    ]
    facet = by_template_frequency(template_counts(source_of(records)))
    assert slice_by(study.analysis.cases, facet, "solve") == [("0", 1, 3), ("1-9", 0, 1), ("10-99", 1, 1)]


def test_the_surest_misses_are_listed_first(study):
    assert ids(study.cases({})) == ["share", "change", "=sweets", "birds", "left"]


@pytest.mark.parametrize(
    ("filters", "listed"),
    [
        ({"class": "wrong_operator"}, ["change", "=sweets"]),
        ({"class": "wrong_operator", "grade": "1"}, ["=sweets"]),
        ({"beam": "any"}, ["change"]),
        ({"confusion": "-,+"}, ["change"]),
        ({"confidence": "90-100"}, ["birds", "left"]),
        ({"class": "nonsense"}, []),
    ],
)
def test_filters_combine(study, filters, listed):
    assert ids(study.cases(filters)) == listed


@pytest.fixture
def results(study):
    first = study.analysis.report.results[0]
    marks = [(1.0, True), (0.9, True), (0.9, False), (0.2, True)]
    answered = [first.model_copy(update={"confidence": c, "answer_is_right": right}) for c, right in marks]
    return [*answered, first.model_copy(update={"status": "unsolved", "confidence": 0.0})]


def test_reliability_sets_accuracy_beside_confidence(results):
    bands = reliability(results)
    assert bands == [("20-30", 0.2, 1, 1), ("90-100", pytest.approx(2.8 / 3), 2, 3)]
    assert calibration_error(bands) == pytest.approx((0.8 + 0.8) / 4)


def test_coverage_takes_equal_confidences_together(results):
    assert coverage(results) == [(1.0, 1, 1), (0.9, 2, 3), (0.2, 3, 4)]


def test_the_thesiss_examples_are_a_part_of_math23k_and_know_their_split(script):
    rows = [Row.of(str(number), "有3个", None) for number in range(23_000)]
    splits = {"train": rows[:22_000], "validation": rows[22_000:]}
    source = Source("math23k", "made", lambda: splits)
    assert part_sizes(source) == {"validation": 1000, "train": 22_000, THESIS: 14}
    assert [row.id for row in part_rows(source, THESIS)][:3] == ["727", "642", "22237"]
    assert [(each.figure, each.split) for each in examples_in(source)][1:3] == [
        (4, "train"),
        (5, "validation"),
    ]
    assert THESIS not in part_sizes(Source("upload", "another", lambda: splits))
