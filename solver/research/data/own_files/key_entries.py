"""The questions of a saved answer key that the teacher corrected or accepted."""

import re
from collections.abc import Iterator

from solver.core.expression import WHOLE_DIVISIONS, Operation, is_defined
from solver.core.messages import SuanshuError
from solver.core.numbers import Exact, write_exact
from solver.core.paper import Item
from solver.core.printer import write_plain
from solver.core.records import Many, Record
from solver.core.saved import read_saved
from solver.research.data.grounding import reaches
from solver.research.data.own_files.entries import RawRow
from solver.research.data.rows import read_equation

# explaining/ lies above this layer, so these records name only the fields that a row needs.
_FORMAT, _VERSION = "suanshu-answer-key", 1
_DECLARATION = re.compile(rf'"format"\s*:\s*"{_FORMAT}"')


class _Answer(Record):
    value: Exact


class _Solution(Record):
    question: Item
    answers: Many[_Answer] = ()
    expression: str | None = None


class _Entry(Record):
    computed: _Solution
    correction: _Solution | None = None
    accepted: bool = False


class _Key(Record):
    entries: Many[_Entry]


def is_answer_key(text: str) -> bool:
    return _DECLARATION.search(text) is not None


def key_entries(name: str, text: str) -> Iterator[RawRow]:
    """A question's place in the key stands for its line, and for its id where it has none."""
    key = read_saved(_Key, text, _FORMAT, _VERSION)
    checked = {
        place: entry.correction or entry.computed
        for place, entry in enumerate(key.entries, 1)
        if entry.correction or entry.accepted
    }
    if not checked:
        raise SuanshuError("data.key_unchecked", name=name)
    for place, solution in checked.items():
        question, answer = (
            solution.question,
            write_exact(solution.answers[0].value) if solution.answers else "",
        )
        row_id = str(place if question.id is None else question.id)
        yield RawRow(place, question.body, answer, _equation(solution), row_id)


def _equation(solution: _Solution) -> str:
    """A key rounds after its expression. A row has an equation that itself gives the answer, or none."""
    equation = read_equation(solution.expression or "")
    if not isinstance(equation, Operation) or not solution.answers:
        return ""
    forms = [equation]
    if equation.operator == "/" and is_defined("floor", equation.front.value, equation.back.value):
        forms += [Operation(operator, equation.front, equation.back) for operator in WHOLE_DIVISIONS]
    answer, text = solution.answers[0].value, solution.question.body
    return next((write_plain(form) for form in forms if reaches(form.value, answer, text)), "")
