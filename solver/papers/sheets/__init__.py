"""From pasted text to its questions.

markup, lines, tables -> answer_lists -> labels, numbering -> outline -> sublists, drafts -> items -> doubts
"""

from solver.papers.sheets.parts import questions_in
from solver.papers.sheets.split import check_count, check_length, split_problem, split_sheet

__all__ = ["check_count", "check_length", "questions_in", "split_problem", "split_sheet"]
