"""Holding an answer against what the sheet itself says: its options, and its own answer."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from solver.core.answers import Answer
from solver.core.expression import Operation
from solver.core.messages import message
from solver.core.paper import Item
from solver.core.patterns import regex
from solver.core.program import Program
from solver.core.solution import LAYOUTS, Solution, Working
from solver.language.answers import compare, read_answers, without_lead_in
from solver.language.calculations import value_of
from solver.language.script import fold
from solver.solving.working.sentence import plain_sentence

_COMPARES = regex("比.+[大小多少]")


def find_options(item: Item, answers: Sequence[Answer], program: Program | None = None) -> list[int]:
    """The places, from 0, of the options that give these answers."""
    bare = item.model_copy(update={"choices": ()})
    # An option may be the sum itself, before any rounding: 50÷8.
    values = [answers[0].number, *(tree.value for tree in (program.outputs[:1] if program else ()))]
    verdicts: list[bool | None] = []
    for option in item.choices:
        text = fold(option.text)
        if re.search(r"[0-9)]\s*[-+×÷*]", text) and (value := value_of(text)) is not None:
            verdicts.append(value in values)
        else:
            verdicts.append(not _COMPARES.search(text) and agrees(bare, answers, program, option.text))
    return [place for place, verdict in enumerate(verdicts) if verdict]


def agrees(item: Item, answers: Sequence[Answer], program: Program | None, written: str) -> bool | None:
    """As `compare`, but a division may also be written with its remainder."""
    verdict = compare(answers, written, item)
    if verdict is False and any(compare(form, written, item) for form in _as_remainder(answers, program)):
        return True
    return verdict


def _as_remainder(answers: Sequence[Answer], program: Program | None) -> Iterator[list[Answer]]:
    """6……2 is as right for 26÷4 as 6.5 is, or as 6 whole boxes are, but not as 7 boats."""
    root = program.outputs[0] if program and program.outputs and len(answers) == 1 else None
    if isinstance(root, Operation) and root.operator in ("/", "floor") and root.back.value > 0:
        quotient, remainder = divmod(root.front.value, root.back.value)
        if answers[0].number in (quotient, root.value):
            yield [Answer(value=Fraction(quotient), unit=answers[0].unit), Answer(value=remainder)]


def against_sheet(solution: Solution) -> Solution:
    """The solution with the doubts that its item raises: a doubtful split, or another answer on the sheet."""
    item, doubts = solution.question, [*solution.doubts]
    included = item.included_answer or ""
    differs = bool(included) and agrees(item, solution.answers, solution.program, included) is False
    if item.doubt:
        doubts.insert(0, item.doubt)
    if differs:
        doubts.insert(
            0, message("explaining.included_differs", included=included, answer=solution.written_answer)
        )
    if not doubts:
        return solution
    if solution.source == "teacher":
        return solution.model_copy(update={"included_answer_differs": differs})
    changes = {"status": "check", "doubts": tuple(doubts), "included_answer_differs": differs}
    return solution.model_copy(update=changes)


def with_own_answer(solution: Solution) -> Solution:
    """An item that we can't solve takes the answer that the sheet gives it, if any."""
    item = solution.question
    written = without_lead_in(item.included_answer or "")
    if solution.status != "unsolved" or not (answers := read_answers(written, item)):
        return solution
    return solution.model_copy(
        update={
            "source": "sheet",
            "status": "check",
            "doubts": (message("explaining.own_answer"), *solution.doubts),
            "answers": answers,
            "written_answer": written,
            "workings": {layout: Working(sentence=plain_sentence(written, layout)) for layout in LAYOUTS},
        }
    )
