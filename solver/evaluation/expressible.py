"""Which rows a generator can express, and why it can't express the others."""

import random
from typing import NamedTuple

from solver.arithmetic.expression import Expression
from solver.data.grounding import reaches
from solver.data.restating import restate
from solver.data.rows import Row
from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.model.gold import GoldStep, Inexpressible, Obstacle, gold_steps
from solver.reading.problem import Problem
from solver.reading.reader import read_problem


class Expressed(NamedTuple):
    problem: Problem
    equation: Expression
    steps: list[GoldStep]


def express(
    row: Row, config: GeneratorConfig, *, restating: bool, rng: random.Random | None = None
) -> Expressed:
    """The row as it is read, and its equation in a form that the generator can write, or Inexpressible."""
    equation = row.equation
    if equation is None or row.answer is None:
        raise Inexpressible("unreadable_equation")
    if not restating and not row.has_answer(equation.value):
        raise Inexpressible("wrong_answer")
    try:
        problem = read_problem(row.text)
    except SuanshuError:
        raise Inexpressible("no_numbers") from None
    numbers = problem.numbers(config.quantity_kinds)
    if restating and numbers:
        restated = restate(equation, row.answer, problem, config.quantity_kinds, config.constant_numbers())
        if restated is None:
            is_right = reaches(equation.value, row.answer, row.text)
            raise Inexpressible("outside_number" if is_right else "wrong_answer")
        equation = restated
    return Expressed(problem, equation, gold_steps(equation, numbers, config, rng))


def obstacle_to(row: Row, config: GeneratorConfig) -> Obstacle | None:
    """Why the generator can write the row's equation neither as it stands nor restated."""
    try:
        express(row, config, restating=True)
    except Inexpressible as error:
        return error.obstacle
    return None
