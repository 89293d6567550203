"""From pasted text to its questions.

lines and tables -> keys -> labels and numbering -> outline -> sublists, drafts and parts -> questions
"""

from solver.reading.sheets.split import split_problem, split_sheet

__all__ = ["split_problem", "split_sheet"]
