import json
import random
from collections import Counter
from fractions import Fraction

import pytest

from solver import Solver, SuanshuError
from solver.core.canonical import bind
from solver.core.paper import Item
from solver.core.parser import parse
from solver.language.reader import read_problem
from solver.models.generator.config import Judgement
from solver.research.data.formulations import gold_answers, read_formulation, row_of
from solver.research.data.rows import Row
from solver.research.training.combining import combine
from solver.research.training.fitting import (
    Case,
    comparison_rows,
    decode_cases,
    fit_judgement,
    fit_reranker,
    unanswerable_rows,
)
from solver.research.training.run import run_recipe
from solver.solving.pipeline import Pipeline
from solver.solving.ranking.confidence import conclude, rank
from solver.solving.ranking.groups import Proposal, group_by_answer
from solver.solving.story.text import Story


def case(beam, answer):
    problem = read_problem("绳子长12米，剪去5米，还剩多少米？")
    options = group_by_answer(
        Story(problem), [Proposal(bind(parse(each), problem.numbers()), odds) for each, odds in beam]
    )
    return Case(Row.of("", problem.text, answer), options, 0.0, False)


def test_the_reranker_learns_to_overrule_a_kind_of_answer_that_is_always_wrong():
    misled = case([("5-12", 0.8), ("12-5", 0.2)], Fraction(7))
    assert rank(misled.options, {}).options[0].outcome.value == -7
    assert rank(misled.options, fit_reranker([misled] * 20)).options[0].outcome.value == 7


def test_confidence_comes_to_match_how_often_such_answers_are_right():
    rng = random.Random(0)
    cases = [
        case([("12-5", odds)], Fraction(7) if place < right else None)
        for odds, right in [(0.999, 99), (0.9, 50)]
        for place in range(100)
    ]
    rng.shuffle(cases)
    judgement = fit_judgement(cases, Judgement(), precision=0.98)
    sure, unsure = (
        conclude(
            Item(text="", body=""),
            rank(case([("12-5", odds)], None).options, judgement.reranker),
            judgement,
        )
        for odds in (0.999, 0.9)
    )
    assert (sure.confidence, unsure.confidence) == pytest.approx((0.99, 0.5), abs=0.03)
    assert (sure.status, unsure.status) == ("confident", "check")


def test_nothing_is_confident_where_no_threshold_is_precise_enough():
    assert fit_judgement([case([("12-5", 0.99)], None)] * 5, Judgement(), 0.98).confident_above == 1


def test_a_cut_row_lacks_one_fact_and_has_no_answer():
    row = Row.of("1", "有50元，每支3元，买12支，找回几元？", Fraction(14), parse("50-3*12"))
    cut = unanswerable_rows([row])[-1]
    assert cut.answer is None and cut.text.endswith("找回几元？")
    assert sum(number in cut.text for number in ("50", "3", "12")) == 2
    assert not unanswerable_rows([Row.of("2", row.text, row.answer)])[-1].id.endswith("cut")


def test_a_row_that_splits_into_two_items_is_not_fitted_as_a_miss():
    one = Row.of("1", "有8个苹果和5个梨，一共有几个？", Fraction(13))
    two = row_of("2", f"{one.text}苹果比梨多几个？", read_formulation("8+5; 8-5"))
    assert [each.row.id for each in decode_cases(Pipeline("thesis"), [one, two])] == ["1"]


def test_the_comparisons_that_calibrate_are_balanced():
    rows = comparison_rows()
    verdicts = Counter(gold_answers(row.formulation)[0] for row in rows)
    assert min(verdicts[True], verdicts[False]) > len(rows) / 3


def test_tiny_networks_learn_and_combine_into_one_fitted_model(wide_recipe, tmp_path):
    recipes = [wide_recipe(16, seed=seed) for seed in (1, 2)]
    members = [str(run_recipe(recipe, tmp_path / str(recipe.seed))) for recipe in recipes]
    combine(members, recipes[0].data.validation, 0.9, tmp_path / "both")
    trace = Solver.load(tmp_path / "both").trace("圆的半径是7米，面积是几平方米？")
    assert trace.expression() == parse("3.14*7^2")
    assert len(trace.candidates[0].member_probabilities) == 2
    assert (
        trace.reranking
        and not Solver.load(tmp_path / "both", reranking=False).trace(trace.problem.text).reranking
    )
    assert (
        "odds" in json.loads((tmp_path / "both" / "config.json").read_text(encoding="utf-8"))["calibration"]
    )
    assert (tmp_path / "both" / "members" / "2" / "curves.jsonl").is_file()
    with pytest.raises(SuanshuError, match="other generator settings"):
        combine([members[0], "thesis"], recipes[0].data.validation, 0.9, tmp_path / "unlike")


def test_combining_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(SuanshuError, match="holds other files"):
        combine(["thesis"], ["sample"], 0.9, tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"
