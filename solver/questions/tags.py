"""Answer tagging: what each word has to do with the value that is to be asked for."""

from itertools import accumulate
from typing import NamedTuple, get_args

from solver.arithmetic.expression import Operator
from solver.reading.problem import QUANTITY_KINDS

OPERATORS: tuple[Operator, ...] = get_args(Operator)
ANSWER = "answer"
ROLES = ("", ANSWER, *(f"{operator}:{side}" for operator in OPERATORS for side in ("front", "back")))
IN_FRONT, IN_BACK, IN_TARGET = 1, 2, 4
MOST_ORDERED = 6


class Tag(NamedTuple):
    kind: int = 0
    """Of a number, counting from 1. It says nothing of the target, so it is there without tagging too."""
    role: int = 0
    order: int = 0
    """A number's place among the target's, which ties its mention in the story to that in the target."""
    branch: int = 0
    """Whether the word's clause has a number from the last step's front operand, its back, or both."""
    last_step: int = 0
    """Its operator, and whether its value is below 1: 几分之几 or 几倍."""


_RANGES = Tag(1 + len(QUANTITY_KINDS), len(ROLES), 1 + MOST_ORDERED, 2 * IN_TARGET, 1 + 2 * len(OPERATORS))
*TAG_OFFSETS, TAG_COUNT = (0, *accumulate(_RANGES))
