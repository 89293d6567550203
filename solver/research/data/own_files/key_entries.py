"""The questions of a saved answer key that the teacher corrected or accepted."""

import re
from collections.abc import Iterator

from solver.classroom.key import FORMAT, AnswerKey
from solver.core.answers import Answer
from solver.core.expression import WHOLE_DIVISIONS, Operation, is_defined
from solver.core.messages import SuanshuError
from solver.core.printer import write_plain
from solver.core.solution import Solution
from solver.research.data.grounding import reaches
from solver.research.data.own_files.entries import RawRow
from solver.research.data.rows import write_program

_DECLARATION = re.compile(rf'"format"\s*:\s*"{FORMAT}"')


def is_answer_key(text: str) -> bool:
    return _DECLARATION.search(text) is not None


def key_entries(name: str, text: str) -> Iterator[RawRow]:
    """A question's place in the key stands for its line, and for its id where it has none."""
    key = AnswerKey.from_json(text)
    checked = {
        place: entry.solution
        for place, entry in enumerate(key.entries, 1)
        if entry.correction or entry.accepted
    }
    if not checked:
        raise SuanshuError("data.key_unchecked", name=name)
    for place, solution in checked.items():
        question = solution.question
        row_id = str(place if question.id is None else question.id)
        answers = tuple(
            each if each.number is None else Answer(value=each.value) for each in solution.answers
        )
        yield RawRow(place, question.body, equation=_equation(solution), id=row_id, answers=answers)


def _equation(solution: Solution) -> str:
    """A key rounds after its expression. A row has an equation that itself gives the answer, or none."""
    program = solution.program
    if program is None or not program.outputs:
        return ""
    if program.equations or len(program.outputs) > 1:
        is_all = [output.value for output in program.outputs] == [each.number for each in solution.answers]
        return write_program(program) * is_all
    equation = program.outputs[0]
    if not isinstance(equation, Operation) or (answer := solution.answers[0].number) is None:
        return ""
    forms = [equation]
    if equation.operator == "/" and is_defined("floor", equation.front.value, equation.back.value):
        forms += [Operation(operator, equation.front, equation.back) for operator in WHOLE_DIVISIONS]
    text = solution.question.body
    return next((write_plain(form) for form in forms if reaches(form.value, answer, text)), "")
