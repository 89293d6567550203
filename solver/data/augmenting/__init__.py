"""Seeded variants of real training rows. Each kind gives None where it isn't sure of the new row."""

from collections.abc import Callable
from random import Random

from solver.arithmetic.expression import Expression
from solver.data.augmenting.distractors import add_distractor
from solver.data.augmenting.other_questions import ask_another_question
from solver.data.augmenting.rewording import vary_wording
from solver.data.augmenting.spellings import respell
from solver.data.augmenting.story import Variant
from solver.data.augmenting.swapping import swap_known_and_unknown
from solver.reading.problem import Problem

__all__ = ["AUGMENTATIONS", "Variant"]

AUGMENTATIONS: dict[str, Callable[[Problem, Expression, Random], Variant | None]] = {
    "distractor": add_distractor,
    "numerals": respell,
    "other_question": ask_another_question,
    "swap": swap_known_and_unknown,
    "rewording": vary_wording,
}
