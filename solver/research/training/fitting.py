"""Fitting the reranker and the calibration, on validation problems and on texts that have no answer."""

import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from solver.core.paths import ASSETS
from solver.models.generator.config import Judgement
from solver.papers.sheets import split_problem
from solver.research.data.rows import Row
from solver.solving.doubts import is_decisive
from solver.solving.pipeline import Pipeline
from solver.solving.ranking.confidence import rank
from solver.solving.ranking.features import Features, answer_features
from solver.solving.ranking.groups import AnswerGroup, group_by_answer, proposals_in
from solver.solving.story.text import Story

_PENALTY = 1.0
_CLAUSE = re.compile("[^，,。；;]+[，,。；;]")
_ROWS_FOR_EACH_CUT = 25


class Case(NamedTuple):
    """A validation problem's beam."""

    row: Row
    options: list[AnswerGroup]
    unfamiliar: float
    has_gap: bool

    def is_right(self, option: AnswerGroup) -> bool:
        """Some sets give a quotient that the problem asks to have rounded."""
        rounding = option.outcome.rounding
        return self.row.has_answer(option.outcome.value) or self.row.has_answer(
            rounding.before if rounding else None
        )


def unanswerable_rows(rows: Sequence[Row]) -> list[Row]:
    """Model-written texts with no answer, and a few of `rows` without a fact that their equation needs."""
    lines = (ASSETS / "data" / "unanswerable.jsonl").read_text(encoding="utf-8").splitlines()
    found = [Row.of(record["id"], record["text"], None) for record in map(json.loads, lines)]
    for row in rows[::_ROWS_FOR_EACH_CUT]:
        facts = [clause for clause in _CLAUSE.findall(row.text) if re.search("[0-9]", clause)]
        if len(facts) > 2:
            found.append(
                Row.of(f"{row.id} cut", row.text.replace(facts[len(row.text) % len(facts)], ""), None)
            )
    return found


def decode_cases(pipeline: Pipeline, rows: Sequence[Row]) -> list[Case]:
    """Of the rows that reach the model."""
    cases = []
    solved = pipeline.solve([split_problem(row.text)[0] for row in rows])
    for row, (solution, trace) in zip(rows, solved, strict=True):
        if trace and solution.answers:
            options = group_by_answer(Story(trace.problem), proposals_in(trace))
            has_gap = any(is_decisive(d) and not d.key.startswith("explaining.") for d in solution.doubts)
            cases.append(Case(row, options, pipeline.unfamiliar_share(trace), has_gap))
    return cases


def fit_judgement(cases: Sequence[Case], start: Judgement, precision: float) -> Judgement:
    """`precision` is the share of confident answers to `cases` that must be right."""
    reranker = fit_reranker(cases)
    rankings = [rank(case.options, reranker) for case in cases]
    features = [r.confidence_features(case.unfamiliar) for r, case in zip(rankings, cases, strict=True)]
    is_right = torch.tensor([c.is_right(r.options[0]) for r, c in zip(rankings, cases, strict=True)])
    names, table = _table(features)
    weights = _minimise(
        lambda w: torch.nn.functional.binary_cross_entropy_with_logits(
            table @ w, is_right.double(), reduction="sum"
        ),
        torch.zeros(len(names)),
    )
    may_be_sure = torch.tensor(
        [not (c.has_gap or f.get("decisive_doubt")) for c, f in zip(cases, features, strict=True)]
    )
    threshold = _threshold((table @ weights).sigmoid()[may_be_sure], is_right[may_be_sure], precision)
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
