"""Reasons to check an answer. A decisive one is enough; the others count against the model's confidence."""

from solver.explaining.doubts.directions import doubt_directions
from solver.explaining.doubts.knowledge import doubt_knowledge
from solver.explaining.doubts.numbers import doubt_numbers
from solver.explaining.doubts.operations import doubt_operations
from solver.explaining.doubts.questions import doubt_question
from solver.explaining.doubts.results import doubt_result
from solver.explaining.doubts.units import doubt_units, unit_verdict
from solver.explaining.doubts.weights import DOUBT_GROUPS, doubt_group, is_decisive
from solver.explaining.doubts.wording import doubt_wording
from solver.explaining.outcome import Outcome
from solver.messages import Message

__all__ = ["DOUBT_GROUPS", "doubt_group", "find_doubts", "is_decisive", "unit_verdict"]

_WEIGHTIEST_FIRST = (
    doubt_question,
    doubt_wording,
    doubt_knowledge,
    doubt_result,
    doubt_units,
    doubt_directions,
    doubt_operations,
    doubt_numbers,
)


def find_doubts(outcome: Outcome) -> list[Message]:
    """Every doubt, the decisive ones first."""
    doubts = [doubt for find in _WEIGHTIEST_FIRST for doubt in find(outcome)]
    return sorted(doubts, key=is_decisive, reverse=True)
