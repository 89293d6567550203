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
    operation_parts,
    ordering,
    precedence,
    remainders,
    sums,
)
from solver.solving.rules.rule import Rule

RULES: tuple[Rule, ...] = (
    estimates.solve,
    calculation.solve,
    equations.solve,
    remainders.solve,
    laws.fill,
    laws.as_product,
    missing_numbers.solve,
    missing_numbers.among_measures,
    letters.simplify,
    laws.name,
    fitting.solve,
    comparing.solve,
    ordering.solve,
    consecutive.solve,
    operation_parts.solve,
    precedence.first_step,
    precedence.combine,
    number_sentences.solve,
    sums.convert,
    letters.solve_story,
)
