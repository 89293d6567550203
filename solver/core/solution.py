"""A question's answer, its working and how far to trust it."""

from typing import Literal, get_args

from solver.core.answers import Answer
from solver.core.columns import ColumnSum
from solver.core.messages import Message
from solver.core.paper import Item
from solver.core.problem import Problem
from solver.core.program import Program
from solver.core.records import Many, Record

Status = Literal["confident", "check", "unsolved"]
Source = Literal["model", "rule", "teacher", "sheet"]
Layout = Literal["mainland", "taiwan"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)


class Step(Record):
    """All numbers are exact strings. See docs/reference.md for what each kind puts in each field."""

    kind: Literal["operation", "conversion", "rounding", "remainder", "elapsed"]
    operator: str | None = None
    front: str
    back: str | None = None
    result: str
    unit: str = ""
    remainder: str | None = None
    written: str | None = None


class Working(Record):
    """The lines that a teacher would write, as plain text."""

    notes: Many[str] = ()
    """Where the constants come from: `π≈3.14`, `1時＝60分`."""
    steps: Many[str] = ()
    """`3×12＝36（元）`"""
    combined: Many[str] = ()
    """`50－3×12`, `＝50－36`, `＝14（元）`; empty where it would only repeat a single step."""
    columns: Many[ColumnSum] = ()
    """The column sum, and its check, to stand under the steps."""
    sentence: str = ""
    """`答：应找回14元。`"""


class Solution(Record):
    question: Item
    problem: Problem | None = None
    """None where no quantities were read: plain arithmetic, or text that was refused."""
    source: Source = "model"
    status: Status
    confidence: float = 0.0
    doubts: Many[Message] = ()
    """Why the status is not `confident`, the weightiest first."""
    answers: Many[Answer] = ()
    """One for each blank or thing asked, in the sheet's order."""
    written_answer: str = ""
    """The whole answer in the question's form: `14元`, `25%`, `6盒……2个`, `C（140个）`."""
    program: Program | None = None
    """None where the answer was not computed from the item's numbers."""
    steps: Many[Step] = ()
    workings: dict[Layout, Working] = {}
    included_answer_differs: bool = False

    @property
    def answer(self) -> str | None:
        return self.answers[0].plain if self.answers else None

    @property
    def expression(self) -> str | None:
        return self.program.plain if self.program else None

    @property
    def unit(self) -> str:
        return self.answers[0].unit if self.answers else ""

    @property
    def reason(self) -> str | None:
        return " ".join(map(str, self.doubts)) or None
