"""Every rule, in the order in which they are tried."""

from solver.solving.rules import sums
from solver.solving.rules.rule import Rule

RULES: tuple[Rule, ...] = (
    sums.solve,
    sums.convert,
)
