"""From pasted text to its questions.

lines, tables -> keys -> labels, numbering -> outline -> sublists, drafts and parts -> questions -> doubts
"""

from solver.papers.sheets.split import check_count, check_length, split_problem, split_sheet

__all__ = ["check_count", "check_length", "split_problem", "split_sheet"]
