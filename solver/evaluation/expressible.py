"""Which rows a generator can express, and why it can't express the others."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.data.rows import Row
from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.model.gold import GoldStep, Inexpressible, Obstacle, gold_steps
from solver.reading.problem import Problem
from solver.reading.reader import read_problem


class Expressible(NamedTuple):
    problems: list[tuple[Problem, list[GoldStep]]]
    left_out: dict[Obstacle, list[str]]
    """Row ids, by reason."""


def sort_by_expressibility(rows: Sequence[Row], config: GeneratorConfig) -> Expressible:
    sorted_rows = Expressible([], {})
    for row in rows:
        try:
            if row.equation is None:
                raise Inexpressible("unreadable_equation")
            if not row.has_answer(row.equation.value):
                raise Inexpressible("wrong_answer")
            problem = read_problem(row.text)
            steps = gold_steps(row.equation, problem.numbers(config.quantity_kinds), config)
        except Inexpressible as error:
            sorted_rows.left_out.setdefault(error.obstacle, []).append(row.id)
        except SuanshuError:
            sorted_rows.left_out.setdefault("no_numbers", []).append(row.id)
        else:
            sorted_rows.problems.append((problem, steps))
    return sorted_rows
