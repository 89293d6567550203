"""Which rows a generator can express, and why it can't express the others."""

import random
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from solver.core.expression import Expression
from solver.core.messages import SuanshuError
from solver.core.problem import Problem
from solver.language.reader import read_problem
from solver.models.formulation import Formulation
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import GoldStep, Inexpressible, Obstacle, gold_steps
from solver.research.data.formulations import restate_formulation
from solver.research.data.grounding import reaches
from solver.research.data.restating import restate
from solver.research.data.rows import Row


class Expressed(NamedTuple):
    problem: Problem
    equation: Expression | Formulation
    """A formulation only where one expression won't do."""
    steps: list[GoldStep]


def express(
    row: Row, config: GeneratorConfig, *, restating: bool, rng: random.Random | None = None
) -> Expressed:
    """The row as it is read, and its equation in a form that the generator can write, or Inexpressible."""
    equation = row.equation
    if equation is None and row.formulation is not None and config.wide_language:
        problem = _read(row)
        whole = restate_formulation(
            row.formulation, problem, config.quantity_kinds, config.constant_numbers()
        )
        if whole is None:
            raise Inexpressible("outside_number")
        return Expressed(
            problem, whole, gold_steps(whole, problem.numbers(config.quantity_kinds), config, rng)
        )
    if equation is None or row.answer is None:
        raise Inexpressible("unreadable_equation")
    if not restating and not row.has_answer(equation.value):
        raise Inexpressible("wrong_answer")
    problem = _read(row)
    numbers = problem.numbers(config.quantity_kinds)
    if restating and numbers:
        restated = restate(equation, row.answer, problem, config.quantity_kinds, config.constant_numbers())
        if restated is None:
            is_right = reaches(equation.value, row.answer, row.text)
            raise Inexpressible("outside_number" if is_right else "wrong_answer")
        equation = restated
    return Expressed(problem, equation, gold_steps(equation, numbers, config, rng))


def _read(row: Row) -> Problem:
    try:
        return read_problem(row.text)
    except SuanshuError:
        raise Inexpressible("no_numbers") from None


def obstacle_to(row: Row, config: GeneratorConfig) -> Obstacle | None:
    """Why the generator can write the row's equation neither as it stands nor restated."""
    if row.formulation is not None and not config.wide_language:
        return "outside_operator"
    try:
        express(row, config, restating=True)
    except Inexpressible as error:
        return error.obstacle
    return None


def read_texts(texts: Iterable[str], config: GeneratorConfig) -> list[Problem]:
    """The texts in which the reader finds a number for the pool."""
    problems = []
    for text in texts:
        with suppress(SuanshuError):
            if (problem := read_problem(text)).numbers(config.quantity_kinds):
                problems.append(problem)
    return problems
