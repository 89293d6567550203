"""A text file of one problem a line. Read as a sheet, a line could take facts from the one before."""

import re
from collections.abc import Iterable
from itertools import islice

from solver.language.sentences import asks, is_whole_problem
from solver.papers.files.document import Document, Row
from solver.papers.files.notation import tidy
from solver.papers.sheets.boilerplate import is_heading, is_title
from solver.papers.sheets.labels import find_labels

_FEWEST_LINES = 500
_LEAST_SHARE = 0.85
_LONGEST_LINE = 500


def is_problem_list(text: str) -> bool:
    """Longer than a worksheet, with no heading, and nearly every line a whole, unnumbered problem."""
    found = (line[0][:_LONGEST_LINE] for line in re.finditer(r"\S.*", text))
    lines = list(islice(found, _FEWEST_LINES))
    if len(lines) < _FEWEST_LINES:
        return False
    others = [line for line in lines if not _is_bare_problem(line)]
    has_heading = any((is_heading(line) or is_title(line)) and not asks(line) for line in others)
    return len(others) <= (1 - _LEAST_SHARE) * len(lines) and not has_heading


def read_problem_list(lines: Iterable[str]) -> Document:
    return Document(rows=tuple(Row(text=text) for line in lines if (text := tidy(line).strip())))


def _is_bare_problem(line: str) -> bool:
    is_numbered = any(label.start == 0 for label in find_labels(line))
    return is_whole_problem(line) and not is_numbered
