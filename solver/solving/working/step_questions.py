"""What each step of a working finds: 先求：一共花了多少元？"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from solver.core.messages import translate
from solver.core.patterns import regex
from solver.core.records import Record
from solver.core.solution import Solution, Working
from solver.language.script import script_for

GENERATED_SIGN = "◇"
_OPERATOR = regex("[＋－×÷]")


class StepLabel(Record):
    line: int
    """The step's first line in `Working.steps`, which is the same in both layouts."""
    question: str
    source: Literal["writer", "teacher", "problem"]
    """`problem` is the problem's own question, which the last step answers."""


class Caption(NamedTuple):
    text: str
    is_generated: bool

    @property
    def marked(self) -> str:
        return self.text + GENERATED_SIGN * self.is_generated


def write_captions(
    solution: Solution, working: Working, labels: Sequence[StepLabel], *, stand_alone: bool = False
) -> dict[int, Caption]:
    """By line, in order and in the problem's script. The problem's own question alone says nothing new.

    Captions that `stand_alone` have no working around them, so nothing comes before the first.
    """
    shown = sorted(
        (each for each in labels if 0 <= each.line < len(working.steps)), key=lambda each: each.line
    )
    if all(label.source == "problem" for label in shown):
        return {}
    script = script_for(solution.question)
    sums = [place for place, line in enumerate(working.steps) if _OPERATOR.search(line)]

    def write(label: StepLabel) -> str:
        if label is shown[0] and (stand_alone or all(label.line <= place for place in sums)):
            return translate("practice.find_first", script, question=label.question)
        is_last = (
            label is shown[-1] and len(sums) > 2 and (label.source == "problem" or label.line >= sums[-1])
        )
        return translate(
            "practice.find_last" if is_last else "practice.find_next", script, question=label.question
        )

    return {label.line: Caption(write(label), label.source == "writer") for label in shown}
