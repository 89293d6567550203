import pytest

from solver.core.printer import write_plain
from tests.research.failures.made import CHANGE, LEFT, SHARE, TAKEN, row_of

FOUR = "甲有12个，乙有7个，丙有18个，丁有8个，结果是多少个？"


@pytest.mark.parametrize(
    ("text", "gold", "predicted", "step", "part", "wanted", "probability"),
    [
        (CHANGE, "50-3*12", "50+3*12", 1, "operator", "50-3*12", 0.4 / 4),
        (SHARE, "36/4", "4/36", 0, "front", "36/4", 0.4 / 3),
        (CHANGE, "50-3*12", "50-3*50", 0, "back", "3*12", 0.4 / 4),
        # Either operand of × may come first, so both count.
        (CHANGE, "50-3*12", "50*50", 0, "front", "3*12", 2 * 0.4 / 4),
        (CHANGE, "50-3*12", "3*12", 1, "operator", "50-3*12", 0.4 / 4),
        (SHARE, "36/4", "36/4-1", 1, "operator", None, 0.4 / 4),
        # Another order of independent steps, and of the operands of ＋, is no parting.
        (FOUR, "(18-8)/(12+7)", "(7+12)*(18-8)", 2, "operator", "(18-8)/(12+7)", 0.4 / 4),
        # Nor is a regrouped sum.
        (FOUR, "(12+7+18)*8", "(12+(7+18))/8", 2, "operator", "(12+7+18)*8", 0.4 / 4),
        # Either of two equal numbers is the gold choice.
        ("甲有9个，乙有4个，丙有4个，差几个？", "9-4", "9-1", 0, "back", "9-4", 2 * 0.4 / 4),
    ],
)
def test_the_first_parting_has_the_gold_choices_probability(
    find, text, gold, predicted, step, part, wanted, probability
):
    found = find(row_of(text, gold), predicted).divergence
    assert (found.step, found.part, found.wanted and write_plain(found.wanted)) == (step, part, wanted)
    assert (found.wanted_probability, found.taken_probability) == pytest.approx((probability, TAKEN))


def test_an_equivalent_equation_never_parts(find):
    assert find(row_of(LEFT, "80*(1-25%)"), "80-80*25%").divergence is None


def test_a_lucky_equation_parts(find):
    assert find(row_of("4个梨分给2人，每人几个？", "4/2"), "4-2").divergence.operators == ("/", "-")


def test_the_confusion_matrix_counts_steps_up_to_the_parting(study):
    assert study.analysis.confusion() == {
        ("*", "*"): 2,
        ("-", "+"): 1,
        ("/", "/"): 1,
        ("-", "-"): 2,
        ("+", "*"): 1,
        ("=", "="): 2,
    }
