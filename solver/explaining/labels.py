"""What each step of a working finds: 先求：一共花了多少元？"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.explaining.solution import Solution, Working
from solver.messages import Language, translate
from solver.reading.script import is_traditional
from solver.records import Record


class StepLabel(Record):
    line: int
    """The step's first line in `Working.steps`, which is the same in both layouts."""
    question: str
    source: Literal["writer", "teacher", "problem"]
    """`problem` is the problem's own question, which the last step answers."""


class Caption(NamedTuple):
    text: str
    is_generated: bool


def write_captions(solution: Solution, working: Working, labels: Sequence[StepLabel]) -> dict[int, Caption]:
    """By line, in order and in the problem's script. The problem's own question alone says nothing new."""
    shown = sorted(
        (each for each in labels if 0 <= each.line < len(working.steps)), key=lambda each: each.line
    )
    if all(label.source == "problem" for label in shown):
        return {}
    script: Language = "zh-Hant" if is_traditional(solution.question.text) else "zh-Hans"
    sums = [place for place, line in enumerate(working.steps) if any(sign in line for sign in "＋－×÷")] or [
        0
    ]

    def write(label: StepLabel) -> str:
        if label is shown[0] and label.line <= sums[0]:
            return translate("practice.find_first", script, question=label.question)
        is_last = label is shown[-1] and (label.source == "problem" or label.line >= sums[-1])
        key = "practice.find_last" if is_last and len(sums) > 2 else "practice.find_next"
        return translate(key, script, question=label.question)

    return {label.line: Caption(write(label), label.source == "writer") for label in shown}
