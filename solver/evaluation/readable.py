"""A data set's rows as the generator takes them, without the splitting and checks of `suanshu solve`."""

from collections.abc import Iterable
from contextlib import suppress

from solver.messages import SuanshuError
from solver.model.config import GeneratorConfig
from solver.reading.problem import Problem
from solver.reading.reader import read_problem


def read_texts(texts: Iterable[str], config: GeneratorConfig) -> list[Problem]:
    """The texts in which the reader finds a number for the pool."""
    problems = []
    for text in texts:
        with suppress(SuanshuError):
            if (problem := read_problem(text)).numbers(config.quantity_kinds):
                problems.append(problem)
    return problems
