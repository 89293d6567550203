"""Reasons to check an answer, however sure the model is of it."""

from solver.explaining.doubts.knowledge import doubt_knowledge
from solver.explaining.doubts.numbers import doubt_numbers
from solver.explaining.doubts.operations import doubt_operations
from solver.explaining.doubts.questions import doubt_question
from solver.explaining.doubts.results import doubt_result, doubt_units
from solver.explaining.doubts.wording import doubt_wording
from solver.explaining.outcome import Outcome
from solver.messages import Message

_WEIGHTIEST_FIRST = (
    doubt_question,
    doubt_wording,
    doubt_knowledge,
    doubt_result,
    doubt_units,
    doubt_operations,
    doubt_numbers,
)


def find_doubts(outcome: Outcome) -> list[Message]:
    return [doubt for find in _WEIGHTIEST_FIRST for doubt in find(outcome)]
