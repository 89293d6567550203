"""Seeded variants of real training rows. Each kind gives None where it isn't sure of the new row."""

from collections.abc import Callable
from random import Random

from solver.core.expression import Expression
from solver.core.problem import Problem
from solver.research.data.augmenting.clauses import Variant
from solver.research.data.augmenting.distractors import add_distractor
from solver.research.data.augmenting.other_questions import ask_another_question
from solver.research.data.augmenting.rewording import vary_wording
from solver.research.data.augmenting.spellings import respell
from solver.research.data.augmenting.swapping import swap_known_and_unknown
from solver.research.data.augmenting.widening import demand_an_equation, leave_out_a_fact

__all__ = ["AUGMENTATIONS", "Variant"]

AUGMENTATIONS: dict[str, Callable[[Problem, Expression, Random], Variant | None]] = {
    "distractor": add_distractor,
    "numerals": respell,
    "other_question": ask_another_question,
    "swap": swap_known_and_unknown,
    "rewording": vary_wording,
    "missing_fact": leave_out_a_fact,
    "equation": demand_an_equation,
}
