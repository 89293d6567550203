"""Written answers: reading them, and comparing them."""

from solver.language.answers.comparing import compare, same_answer, same_answers
from solver.language.answers.forms import keeps_form
from solver.language.answers.reading import (
    LONGEST_ANSWER,
    before_checking,
    cut_sentence,
    final_part,
    final_results,
    read_answers,
    read_option,
    without_lead_in,
)

__all__ = [
    "LONGEST_ANSWER",
    "before_checking",
    "compare",
    "cut_sentence",
    "final_part",
    "final_results",
    "keeps_form",
    "read_answers",
    "read_option",
    "same_answer",
    "same_answers",
    "without_lead_in",
]
