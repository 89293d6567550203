"""What is left to the teacher: a question on a concept, with nothing in it to compute."""

import re

from solver.core.messages import message
from solver.language.reader import read_problem
from solver.language.script import has_chinese
from solver.solving.explain import unsolved
from solver.solving.gaps import find_gaps
from solver.solving.rules.rule import Finding, Query


def decline(query: Query) -> Finding | None:
    """A missing figure or number is the better reason, where there is one."""
    is_asked = query.item.choices or "_" in query.text
    if not query.is_whole or not is_asked or not has_chinese(query.text) or re.search("[0-9]", query.text):
        return None
    if read_problem(query.item.body).numbers() or any(gap.fatal for gap in find_gaps(query.item.body)):
        return None
    return Finding.of(unsolved(query.item, [message("phrases.concept")]))
