"""Fitting the reranker and the calibration, on validation problems, comparisons and texts with no answer."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from solver.core.canonical import bind
from solver.core.messages import SuanshuError
from solver.core.paths import ASSETS
from solver.language.reader import read_problem
from solver.models.formulation import Formulation
from solver.models.generator.config import Judgement
from solver.papers.sheets import split_problem
from solver.research.data.augmenting.widening import leave_out_a_fact
from solver.research.data.curriculum.drawing import draw_rows
from solver.research.data.curriculum.stories import read_stories
from solver.research.data.formulations import gold_answers, row_of
from solver.research.data.rows import Row
from solver.solving.doubts import is_decisive
from solver.solving.outcomes.outcome import Outcome
from solver.solving.pipeline import Pipeline
from solver.solving.ranking.confidence import is_sure, rank
from solver.solving.ranking.features import Features, answer_features
from solver.solving.ranking.groups import AnswerGroup, group_by_answer, proposals_in
from solver.solving.story.text import Story
from solver.solving.working.sentence import typed_answers

_NONE = Formulation(())
_PENALTY = 1.0
_ROWS_FOR_EACH_CUT = 5


class Case(NamedTuple):
    """A validation problem's beam."""

    row: Row
    options: list[AnswerGroup]
    unfamiliar: float
    has_gap: bool

    def is_right(self, option: AnswerGroup) -> bool:
        """Some sets give a quotient that the problem asks to have rounded. Order counts, in every set."""
        worked, gold = option.worked, self.row.formulation
        if gold is not None:
            own = [
                p.value if isinstance(p, Outcome) else c
                for p, c in zip(worked.parts, gold_answers(worked.formulation), strict=True)
            ]
            return own == gold_answers(gold)
        if not worked.outcomes:
            return False
        rounding = worked.outcomes[0].rounding
        answers = [answer for outcome in worked.outcomes for answer in typed_answers(outcome)]
        return self.row.is_answered_by(answers) or self.row.has_answer(rounding.before if rounding else None)


def unanswerable_rows(rows: Sequence[Row]) -> list[Row]:
    """Model-written texts with no answer, and a few of `rows` without a fact that their equation needs."""
    lines = (ASSETS / "data" / "unanswerable.jsonl").read_text(encoding="utf-8").splitlines()
    found = [row_of(record["id"], record["text"], _NONE) for record in map(json.loads, lines)]
    for row in rows[::_ROWS_FOR_EACH_CUT]:
        with suppress(SuanshuError):
            problem = read_problem(row.text)
            equation = row.equation and bind(row.equation, problem.numbers())
            if equation and (cut := leave_out_a_fact(problem, equation, Random(row.text))):
                found.append(cut.row(f"{row.id} cut"))
    return found


def comparison_rows() -> list[Row]:
    """Model-written problems that ask for a verdict, which no public set has."""
    stories = read_stories(ASSETS / "data" / "comparisons.txt")
    return list(draw_rows(stories, len(stories), seed=0))


def decode_cases(pipeline: Pipeline, rows: Sequence[Row]) -> list[Case]:
    """Of the rows that reach the model whole. One item of several can't give all of its row's answers."""
    cases = []
    split = [(row, split_problem(row.text)) for row in rows]
    whole = [(row, items[0]) for row, items in split if len(items) == 1 or len(row.answers) <= 1]
    solved = pipeline.solve([item for _, item in whole])
    for (row, _), (solution, trace) in zip(whole, solved, strict=True):
        if trace:
            has_gap = any(
                is_decisive(d) and not d.key.startswith(("explaining.", "judging.")) for d in solution.doubts
            )
            with suppress(SuanshuError):
                options = group_by_answer(Story(trace.problem), proposals_in(trace), by_method=True)
                cases.append(Case(row, options, pipeline.passes[0].unfamiliar_share(trace), has_gap))
    return cases


def settled_by(judgement: Judgement, cases: Sequence[Case]) -> dict[str, bool | None]:
    """The texts that a first pass is sure of -> whether it is right; None where a gap forces a check."""
    ranked = ((case, rank(case.options, judgement.reranker)) for case in cases)
    return {
        case.row.text: None if case.has_gap else case.is_right(ranking.options[0])
        for case, ranking in ranked
        if is_sure(ranking, judgement, case.unfamiliar)
    }


def fit_judgement(
    cases: Sequence[Case],
    start: Judgement,
    precision: float,
    settled: Mapping[str, bool | None] | None = None,
) -> Judgement:
    """`precision` is the share of confident answers that must be right, counting those already `settled`."""
    reranker, settled = fit_reranker(cases), settled or {}
    ranked = [(case, rank(case.options, reranker)) for case in cases]
    ranked = [(case, ranking) for case, ranking in ranked if ranking.options[0].worked.parts]
    features = [ranking.confidence_features(case.unfamiliar) for case, ranking in ranked]
    is_right = torch.tensor([case.is_right(ranking.options[0]) for case, ranking in ranked])
    names, table = _table(features)
    weights = _minimise(
        lambda w: torch.nn.functional.binary_cross_entropy_with_logits(
            table @ w, is_right.double(), reduction="sum"
        ),
        torch.zeros(len(names)),
    )
    may_be_sure = torch.tensor(
        [
            not (case.has_gap or own.get("decisive_doubt") or case.row.text in settled)
            for (case, _), own in zip(ranked, features, strict=True)
        ]
    )
    earlier = torch.tensor([each for each in settled.values() if each is not None], dtype=torch.bool)
    confidences = torch.cat([(table @ weights).sigmoid()[may_be_sure], torch.ones(len(earlier))])
    threshold = _threshold(confidences, torch.cat([is_right[may_be_sure], earlier]), precision)
    fitted = {"reranker": reranker, "calibration": _named(names, weights), "confident_above": threshold}
    return start.model_copy(update=fitted)


def fit_reranker(cases: Sequence[Case]) -> dict[str, float]:
    """A softmax over each beam's answers, drawn towards the model's own probabilities."""
    useful = [case for case in cases if set(map(case.is_right, case.options)) == {True, False}]
    if not useful:
        return {"probability": 1.0}
    names, table = _table([answer_features(option) for case in useful for option in case.options])
    owners = torch.tensor([index for index, case in enumerate(useful) for _ in case.options])
    is_right = torch.tensor([case.is_right(option) for case in useful for option in case.options])

    def loss(weights: Tensor) -> Tensor:
        odds, zeros = (table @ weights).exp(), table.new_zeros(len(useful))
        return -(zeros.index_add(0, owners, odds * is_right) / zeros.index_add(0, owners, odds)).log().sum()

    return _named(names, _minimise(loss, torch.tensor([float(name == "probability") for name in names])))


def _threshold(confidences: Tensor, is_right: Tensor, precision: float) -> float:
    """The lowest confidence, from a half, above which enough answers are right; 1 if there is none."""
    thresholds = torch.arange(500, 1000, dtype=torch.double) / 1000
    is_above = confidences > thresholds[:, None]
    is_enough = (is_above & is_right).sum(1) >= precision * is_above.sum(1).clamp(min=1)
    return float(thresholds[is_enough][0]) if is_enough.any() else 1.0


def _table(rows: Sequence[Features]) -> tuple[list[str], Tensor]:
    names = sorted({name for row in rows for name in row})
    return names, torch.tensor([[row.get(name, 0.0) for name in names] for row in rows], dtype=torch.double)


def _minimise(loss: Callable[[Tensor], Tensor], prior: Tensor) -> Tensor:
    weights = prior.double().clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def penalised() -> Tensor:
        optimizer.zero_grad()
        total = loss(weights) + _PENALTY * (weights - prior).square().sum()
        total.backward()
        return total

    optimizer.step(penalised)
    return weights.detach()


def _named(names: Sequence[str], weights: Tensor) -> dict[str, float]:
    return {name: round(weight, 4) for name, weight in zip(names, weights.tolist(), strict=True)}
