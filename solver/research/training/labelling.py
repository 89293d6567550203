"""Equations for training rows that have only an answer: the model's own if one reaches it, else searched."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import exp
from typing import NamedTuple

from solver.core.expression import Expression, leaves
from solver.core.problem import Problem
from solver.models.formulation import Formulation
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.decoding import decode
from solver.models.generator.gold import GoldStep, Inexpressible, gold_steps
from solver.models.generator.inputs import Text
from solver.models.generator.network import Generator
from solver.models.generator.scoring import log_probabilities
from solver.models.generator.search import Beam
from solver.models.trace import Trace
from solver.research.data.equation_search import find_equations, same_formula, surest_equation
from solver.research.data.grounding import is_grounded, reaches
from solver.research.data.rows import Row
from solver.research.evaluation.expressible import express, read_texts

_ROWS_AT_ONCE = 48
_BEAM = Beam(4, least_share=0.05)
_MOST_SEARCHED = 12
_PROBABLE = 0.3
# An improbable equation must use every number, have no rival, and reach an answer that few trees do.
_LEAST_PROBABILITY, _LEAST_SHARE, _COMMON_ANSWERS = 0.002, 0.9, 10


class _Sought(NamedTuple):
    row: Row
    problem: Problem
    answer: Fraction
    equations: dict[Expression, list[GoldStep]]


def needs_label(row: Row, config: GeneratorConfig) -> bool:
    """Whether the row has an answer and no usable equation. One that contradicts its answer stays out."""
    try:
        problem, equation, _ = express(row, config, restating=True)
    except Inexpressible as error:
        return row.answer is not None and error.obstacle in ("unreadable_equation", "outside_number")
    return not isinstance(equation, Formulation) and not is_grounded(equation, problem)


def find_labels(
    generators: Sequence[Generator], rows: Sequence[Row]
) -> Iterator[tuple[Row, Expression | None]]:
    """Each row, with an equation where one reaches the answer and is unlikely to do so by luck."""
    rows = sorted(rows, key=lambda row: len(row.text))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        labels = _label(generators, some)
        yield from ((row, labels.get(row.id)) for row in some)


def _label(generators: Sequence[Generator], rows: Sequence[Row]) -> dict[str, Expression | None]:
    config = generators[0].config
    problems = read_texts((row.text for row in rows), config)
    traces = {trace.problem.text: trace for trace in decode(generators, "", problems, _BEAM)}
    labels: dict[str, Expression | None] = {}
    sought = []
    for row in rows:
        if row.answer is None or (trace := traces.get(row.text)) is None:
            continue
        if own := _own_equation(trace, row.answer):
            labels[row.id] = own
        elif equations := _search(trace.problem, row.answer, config):
            sought.append(_Sought(row, trace.problem, row.answer, equations))
    if sought:
        texts = [Text.read(each.problem, config) for each in sought]
        scores = log_probabilities(generators, texts, [list(each.equations.values()) for each in sought])
        labels |= {each.row.id: _choose(each, score) for each, score in zip(sought, scores, strict=True)}
    return labels


def _own_equation(trace: Trace, answer: Fraction) -> Expression | None:
    hits = [
        (trace.expression(index), candidate.probability)
        for index, candidate in enumerate(trace.candidates)
        if trace.formulation(index).plain
        and reaches(trace.expression(index).value, answer, trace.problem.text)
    ]
    is_probable = sum(probability for _, probability in hits) >= _PROBABLE
    return hits[0][0] if is_probable and is_grounded(hits[0][0], trace.problem) else None


def _search(problem: Problem, answer: Fraction, config: GeneratorConfig) -> dict[Expression, list[GoldStep]]:
    equations = {}
    for equation in find_equations(
        problem, answer, config.quantity_kinds, config.constant_numbers(), _MOST_SEARCHED
    ):
        with suppress(Inexpressible):
            equations[equation] = gold_steps(equation, problem.numbers(config.quantity_kinds), config)
    return equations


def _choose(sought: _Sought, scores: Sequence[float]) -> Expression | None:
    problem, answer, equations = sought.problem, sought.answer, list(sought.equations)
    odds = dict(zip(equations, map(exp, scores), strict=True))
    surest = surest_equation(problem, answer, equations)
    best = surest or max(equations, key=odds.__getitem__)
    forms = [equation for equation in equations if same_formula(equation, best)]
    probability = sum(odds[form] for form in forms)
    stated = {each.working_value for each in problem.quantities if each.kind != "incidental"}
    is_telling = stated - {1} <= {leaf.value for leaf in leaves(best)} and answer not in stated
    is_telling &= answer.denominator > 1 or answer > _COMMON_ANSWERS
    is_unrivalled = probability >= _LEAST_SHARE * sum(odds.values())
    if surest or (is_unrivalled and probability >= (_LEAST_PROBABILITY if is_telling else _PROBABLE / 6)):
        return max(forms, key=odds.__getitem__)
    return None
