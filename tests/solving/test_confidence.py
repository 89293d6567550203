import math

import pytest

from solver.core.canonical import bind
from solver.core.messages import SuanshuError, message
from solver.core.paper import Item
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.generator.config import Judgement
from solver.research.data.formulations import read_formulation
from solver.solving.ranking.confidence import conclude, rank
from solver.solving.ranking.features import answer_features
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story

PENS = "一支笔3元，买12支，付50元，应找回多少元？"
FLOWERS = "有7朵红花、9朵黄花和4朵蓝花，红花比蓝花多几朵？"
RERANKER = {"probability": 1.0, "negative": -5.0}


def options(beam, text=PENS):
    problem = read_problem(text)
    return group_by_answer(
        Story(problem), [Proposal(bind(parse(each), problem.numbers()), *odds) for each, *odds in beam]
    )


def judge(beam, text=PENS, unfamiliar=0.0, gaps=(), **settings):
    judgement = Judgement(**settings)
    ranking = rank(options(beam, text), judgement.reranker)
    return conclude(Item(text=text, body=text), ranking, judgement, unfamiliar, gaps)


def test_uncalibrated_confidence_sums_the_proposals_with_the_same_value():
    solution = judge([("50-3*12", 0.6), ("50-12*3", 0.37), ("50/(3-3)", 0.02), ("50-3", 0.01)])
    assert (solution.status, solution.confidence, solution.reason) == ("confident", pytest.approx(0.97), None)


def test_a_quotient_and_its_ceiling_are_one_answer_where_the_wording_rounds_up():
    found = options(
        [("50/8", 0.5), ("50*8", 0.3), ("ceil(50/8)", 0.2)], "有50人划船，每条船坐8人，至少需要几条船？"
    )
    assert [(each.outcome.value, list(each.proposals), each.probability) for each in found] == [
        (7, [0, 2], 0.7),
        (400, [1], 0.3),
    ]


def test_without_reranking_the_answer_stays_with_the_first_proposal():
    solution = judge([("50+3*12", 0.4), ("50-3*12", 0.3), ("50-12*3", 0.3)])
    assert (solution.status, solution.answer) == ("check", "86")
    assert "40%" in solution.reason


def test_the_reranker_can_prefer_a_later_candidate_and_says_why():
    first, second = rank(options([("3*12-50", 0.7), ("50-3*12", 0.3)]), RERANKER).for_trace(RERANKER)
    assert (first.candidates, second.candidates, second.reasons["negative"]) == ((1,), (0,), -5)
    assert first.probability == pytest.approx(0.3 / (0.3 + 0.7 * math.exp(-5)), abs=1e-3)


def test_features_count_the_numbers_left_out_and_used_again():
    unused, reused = map(answer_features, options([("50-3", 0.5), ("50-3*12-3", 0.5)]))
    assert (unused["unused_numbers"], reused["reused_numbers"], "unused_numbers" in reused) == (1, 1, False)


def test_confidence_must_be_above_the_threshold():
    assert judge([("50-3*12", 0.95)]).status == "check"
    assert judge([("50-3*12", 0.95)], confident_above=0.9).status == "confident"


def test_only_a_calibrated_model_can_be_confident_with_a_number_unused():
    assert judge([("7-4", 1.0)], FLOWERS).status == "check"
    sure = judge([("7-4", 1.0)], FLOWERS, calibration={"bias": 5, "unused_numbers": -1})
    assert (sure.status, sure.confidence) == ("confident", pytest.approx(1 / (1 + math.exp(-4))))
    unsure = judge([("7-4", 1.0)], FLOWERS, calibration={"bias": 5, "unused_numbers": -4})
    assert (unsure.status, unsure.doubts[0].key) == ("check", "explaining.unused")


def test_no_confidence_outweighs_a_decisive_doubt_or_a_gap():
    assert judge([("3*12-50", 1.0)], calibration={"bias": 20}).status == "check"
    gap = message("input.several_questions", count=2)
    assert judge([("50-3*12", 1.0)], gaps=[gap], calibration={"bias": 20}).doubts == (gap,)


@pytest.mark.parametrize(
    ("beam", "unfamiliar", "words"),
    [
        ([("50-3*12", 0.6), ("50+3*12", 0.4)], 0, "gives 86元"),
        ([("50-3*12", 0.6, (0.99, 0.2))], 0, "several times"),
        ([("50-3*12", 0.9)], 0.3, "hasn't met"),
    ],
)
def test_low_confidence_comes_with_its_cause(beam, unfamiliar, words):
    assert words in judge(beam, unfamiliar=unfamiliar, calibration={"bias": 0}).reason


@pytest.mark.parametrize(("beam", "words"), [([], "expression"), ([("50/(3-3)", 1.0)], "zero")])
def test_a_beam_with_nothing_workable_says_so(beam, words):
    with pytest.raises(SuanshuError, match=words):
        options(beam)


@pytest.mark.parametrize(("probability", "status"), [(0.3, "check"), (0.7, "confident")])
def test_tidy_roots_do_not_make_an_unlikely_system_confident(probability, status):
    text = "甲乙两数的和是30，甲比乙多8，甲乙两数各是多少？"
    problem = read_problem(text)
    system = read_formulation("x+y=30; x-y=8; x; y").map(lambda tree: bind(tree, problem.numbers()))
    ranking = rank(group_by_answer(Story(problem), [Proposal(system, probability)]), {})
    judgement = Judgement(calibration={"tidy_roots": 9.0})
    assert conclude(Item(text=text, body=text), ranking, judgement).status == status
