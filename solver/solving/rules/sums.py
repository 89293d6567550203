"""Amounts restated in another unit."""

from solver.core.patterns import regex
from solver.language.reader import read_problem
from solver.language.script import has_chinese
from solver.solving.explain import explain_conversion
from solver.solving.gaps import find_gaps
from solver.solving.rules.rule import Finding, Query
from solver.solving.story.text import Story

_SEVERAL_CLAUSES = regex("[,;。](?![0-9]{3})")


def convert(query: Query) -> Finding | None:
    item = query.as_item()
    if _SEVERAL_CLAUSES.search(query.text) or not has_chinese(item.body):
        return None
    story = Story(read_problem(item.body), item.script)
    if not story.problem.numbers() or explain_conversion(item, story) is None:
        return None
    gaps = find_gaps(item.body, item)
    solution = explain_conversion(item, story, [gap.message for gap in gaps])
    return None if solution is None or any(gap.fatal for gap in gaps) else Finding.of(solution)
