"""Reasons to check an answer. A decisive one is enough; the others count against the model's confidence."""

from solver.core.messages import Message
from solver.solving.doubts.directions import doubt_directions
from solver.solving.doubts.numbers import doubt_numbers
from solver.solving.doubts.questions import doubt_question
from solver.solving.doubts.results import doubt_result
from solver.solving.doubts.units import doubt_units, unit_verdict
from solver.solving.doubts.weights import DOUBT_GROUPS, doubt_group, is_decisive
from solver.solving.doubts.whole import doubt_whole
from solver.solving.doubts.wording import doubt_wording
from solver.solving.outcomes.outcome import Outcome
from solver.solving.outcomes.worked import Worked

__all__ = ["DOUBT_GROUPS", "doubt_group", "find_all_doubts", "find_doubts", "is_decisive", "unit_verdict"]

_WEIGHTIEST_FIRST = (
    doubt_question,
    doubt_wording,
    doubt_result,
    doubt_units,
    doubt_directions,
    doubt_numbers,
)


def find_all_doubts(worked: Worked) -> list[Message]:
    """Of every answer, the decisive ones first."""
    doubts = list(doubt_whole(worked, find_doubts))
    each_once = (doubt for place, doubt in enumerate(doubts) if doubt not in doubts[:place])
    return sorted(each_once, key=is_decisive, reverse=True)


def find_doubts(outcome: Outcome) -> list[Message]:
    """Every doubt, the decisive ones first."""
    doubts = [doubt for find in _WEIGHTIEST_FIRST for doubt in find(outcome)]
    return sorted(doubts, key=is_decisive, reverse=True)
