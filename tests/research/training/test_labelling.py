from fractions import Fraction

import pytest

from solver.core.parser import parse
from solver.core.printer import write_plain
from solver.research.data.rows import Row
from solver.research.training.labelling import find_labels, needs_label

PENS = "一支笔3元，买12支，付50元，应找回多少元？"


@pytest.mark.parametrize(
    ("equation", "answer", "is_needed"),
    [
        (None, 14, True),
        ("50-36", 14, True),
        ("50-3*12", 14, False),
        ("50-3*12", 15, False),
        (None, None, False),
    ],
)
def test_a_label_is_sought_only_for_an_answer_without_a_usable_equation(
    pipeline, equation, answer, is_needed
):
    assert (
        needs_label(
            Row.of("1", PENS, answer and Fraction(answer), equation and parse(equation)), pipeline.config
        )
        == is_needed
    )


def test_labels_come_from_the_beam_or_the_search_but_a_lucky_one_is_refused(pipeline):
    rows = [
        Row.of("beam", PENS, Fraction(14)),
        Row.of("search", "咕噜是137，呼啦是29，啪嗒是多少？", Fraction(137 * 29)),
        Row.of("luck", "小明有9个苹果，又买了4个，吃了3个，还剩几个？", Fraction(3)),
        Row.of("no numbers", "还剩几个？", Fraction(2)),
    ]
    labels = {
        row.id: equation and write_plain(equation) for row, equation in find_labels(pipeline.generators, rows)
    }
    assert labels == {"beam": "50-3*12", "search": "137*29", "luck": None, "no numbers": None}
