"""Every rule, in the order in which they are tried."""

from solver.solving.rules import (
    calculation,
    comparing,
    consecutive,
    equations,
    estimates,
    fitting,
    laws,
    letters,
    missing_numbers,
    number_sentences,
    ordering,
    remainders,
    sums,
)
from solver.solving.rules.rule import Rule

RULES: tuple[Rule, ...] = (
    estimates.solve,
    calculation.solve,
    equations.solve,
    remainders.solve,
    missing_numbers.solve,
    letters.simplify,
    laws.fill,
    laws.name,
    fitting.solve,
    comparing.solve,
    ordering.solve,
    consecutive.solve,
    number_sentences.solve,
    sums.convert,
    letters.solve_story,
)
