from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.messages import SuanshuError
from solver.core.problem import QUANTITY_KINDS, Problem, Quantity
from solver.language.reader import read_problem
from solver.language.tokens import NUMBER_TOKEN, tokenize

PIECES = [
    *"0123一两十百万半每打折成分之时点米元角天周年月个几/.,:()%$_-½² \n\u200b",
    "公尺",
    "多少",
    r"\frac{1}{2}",
    "下午",
]


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("要多少元？", "元"),
        ("要幾小時？", "小時"),
        ("一支5角，3支多少钱？", "角"),
        ("一共多少钱？", "元"),
        ("还剩（  ）支。", "支"),
        ("种了____棵。", "棵"),
        ("长=多少米．", "米"),
        ("速度是多少千米/时？", "千米/时"),
        ("有几人？（  ）", "人"),
        ("是百分之几？", ""),
        ("是它的几倍？", ""),
        ("大米25千克，吃了8千克，还剩多少米？", ""),
    ],
)
def test_the_asked_unit_is_as_written(text, unit):
    assert read_problem(text).asked_unit == unit


def test_a_question_in_two_units_is_worked_in_the_smaller():
    problem = read_problem("2.5小時是幾小時幾分鐘？")
    assert (problem.asked_parts, problem.asked_unit) == (("小時", "分鐘"), "分鐘")
    assert problem.numbers()[0].value == 150


def test_a_teachers_correction_is_converted_afresh():
    found = read_problem("6公升的湯，每碗250毫公升，可以裝幾碗？")
    corrected = [found.quantities[0].model_copy(update={"value": Fraction(8)}), found.quantities[1]]
    problem = read_problem(found.text, corrected)
    assert [number.value for number in problem.numbers()] == [8000, 250]
    assert problem.asked_unit == "碗"


def test_a_number_that_the_teacher_took_out_stays_out():
    found = read_problem("每天写15个字，一周写多少个？")
    assert read_problem(found.text, found.quantities[:1]).quantities == found.quantities[:1]


@pytest.mark.parametrize(
    "text", ["每天写15个字，一周写多少个？", "2元5角买一打，每枝几元？", "上半年用90吨，平均每月多少吨？"]
)
def test_an_unchanged_list_gives_the_same_problem(text):
    found = read_problem(text)
    assert read_problem(text, found.quantities) == found
    assert Problem.model_validate_json(found.model_dump_json()) == found


@pytest.mark.parametrize(
    ("spans", "key"),
    [
        ([(0, 99)], "quantities.outside_text"),
        ([(-1, 1)], "quantities.outside_text"),
        ([(2, 2)], "quantities.outside_text"),
        ([(3, 5), (0, 2)], "quantities.out_of_order"),
        ([(0, 2), (1, 3)], "quantities.out_of_order"),
    ],
)
def test_a_list_that_does_not_fit_the_text_is_refused(spans, key):
    quantities = [Quantity(start=start, end=end, value=1, kind="digits") for start, end in spans]
    with pytest.raises(SuanshuError) as refusal:
        read_problem("12加34", quantities)
    assert refusal.value.message.key == key


def test_an_endless_number_is_refused():
    with pytest.raises(SuanshuError, match="more than 60 digits"):
        read_problem("9" * 5000)


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_ordered_spans_and_one_mask_a_number(text):
    problem = read_problem(text)
    read_problem(text, problem.quantities)
    tokens = tokenize(problem, QUANTITY_KINDS)
    assert [token.symbol for token in tokens].count(NUMBER_TOKEN) == len(problem.numbers())
    assert all(0 <= token.start < token.end <= len(text) for token in tokens)
    assert all(a[1:] == b[1:] or a.end <= b.start for a, b in pairwise(tokens))
