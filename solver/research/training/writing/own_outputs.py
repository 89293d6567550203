"""The writer's own questions about training stories, where the solver confirms them."""

from collections.abc import Sequence
from contextlib import suppress

from solver.classroom.new_questions.confirming import Confirmer, Wanted
from solver.classroom.new_questions.stories import Told
from solver.classroom.new_questions.targets import is_askable
from solver.core.expression import operations
from solver.core.messages import SuanshuError
from solver.language.reader import read_problem
from solver.research.data.rows import Row
from solver.research.evaluation.writing.pairs import Pair
from solver.solving.pipeline import Pipeline

_ROWS_AT_ONCE = 128


def confirmed_pairs(writer: str, rows: Sequence[Row]) -> list[Pair]:
    """For the intermediate results of the rows' equations."""
    confirmer, pairs = Confirmer(Pipeline(), writer), []
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        wanted = []
        for row in rows[start : start + _ROWS_AT_ONCE]:
            with suppress(SuanshuError):
                told = Told(read_problem(row.text))
                steps = operations(told.bind(row.equation))[:-1] if row.equation else []
                wanted += [Wanted(told, step, may_cut=True) for step in steps if is_askable(step)]
        drafts = (each.worded.draft for each in confirmer.confirm(wanted) if each)
        pairs += [Pair(draft.passage, tuple(draft.words)) for draft in drafts if draft]
    return pairs
