"""What makes a solved item as hard as it is, whichever rule solved it."""

import re
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import chain

from solver.core.expression import Operation, leaves, operations
from solver.core.patterns import regex
from solver.core.solution import Solution
from solver.language.folding import fold

NUMBER = regex(r"[0-9]+(?:\.[0-9]+)?")
_DIGITS = str.maketrans("123456789", "9" * 9)


def _shape(written: str) -> str:
    """4.05 and 1.07 are alike, and 120 is like neither."""
    return written.translate(_DIGITS)


def outline(solution: Solution) -> tuple[Hashable, ...]:
    """What a renewed item must keep: its answers' forms and verdicts, its method, and whether it carries."""
    answers = [
        (
            each.kind,
            each.unit,
            _form(each.written or each.plain) if each.kind != "sign" else each.value == "=",
        )
        for each in solution.answers
    ]
    working = solution.workings["mainland"]
    notes = tuple(NUMBER.sub("", note) for note in working.notes)
    steps = tuple((step.operator, step.value.denominator == 1, step.value > 0) for step in _steps(solution))
    carries = any(_carries(step) for step in _steps(solution))
    return (
        tuple(answers),
        _is_close(solution),
        notes,
        len(working.combined),
        len(working.columns),
        steps,
        carries,
    )


def has_fixed_answer(solution: Solution) -> bool:
    """A verdict or a word is part of the outline, so no renewed item has another."""
    is_free = (
        each.kind == "sign" or NUMBER.search(fold(each.written + each.plain)) for each in solution.answers
    )
    return not (solution.question.choices or any(is_free))


def detail(solution: Solution) -> tuple[Hashable, ...]:
    """What it keeps if it can: the answer's zeros, the size of each number in the working, and each carry."""
    working = solution.workings["mainland"]
    lines = (NUMBER.findall(fold(line)) for line in (*working.steps, *working.combined))
    sizes = tuple((len(number), number.endswith("0")) for line in lines for number in line)
    answers = tuple(_shape(answer.plain) for answer in solution.answers if answer.kind == "number")
    return answers, sizes, tuple(map(_carries, _steps(solution)))


def _is_close(solution: Solution) -> bool:
    """Of a comparison: its sides are the results of its working, and any number that isn't worked with."""
    lines = [NUMBER.findall(line) for line in solution.workings["mainland"].steps]
    alone = (
        each
        for each in NUMBER.findall(fold(solution.question.text))
        if all(each not in line for line in lines)
    )
    sides = [Fraction(each) for each in (*(line[-1] for line in lines if line), *alone)]
    return solution.answers[0].kind == "sign" and len(sides) == 2 and 4 * max(sides) <= 5 * min(sides)


def _form(answer: str) -> str:
    """Whole, a decimal of so many places, or a fraction; zero or not; and any letters or words."""
    return NUMBER.sub(
        lambda number: re.sub("^9[90]*", "9", _shape(number[0])).replace(".0", ".9"), fold(answer)
    )


def _steps(solution: Solution) -> Iterator[Operation]:
    program = solution.program
    sides = (side for each in program.equations for side in (each.front, each.back)) if program else ()
    return (step for tree in chain(sides, program.outputs if program else ()) for step in operations(tree))


def _carries(step: Operation) -> int:
    """A sum's digits add up to 9 less for each carry, and a difference's to 9 more for each borrowing."""
    if any("/" in leaf.written for leaf in leaves(step)):
        return 0
    front, back, result = (_digit_sum(each.value) for each in (step.front, step.back, step))
    if front is None or back is None or result is None or step.operator not in "+-*":
        return 0
    if step.operator == "*":
        return int(front * back != result)
    return abs(result - (front + back if step.operator == "+" else front - back)) // 9


def _digit_sum(value: Fraction) -> int | None:
    scaled = abs(value) * 10**6
    return sum(map(int, str(scaled))) if scaled.denominator == 1 else None
