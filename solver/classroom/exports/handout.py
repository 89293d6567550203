"""What every export shows, whatever its file format."""

from solver.classroom.key import Generated
from solver.core.messages import Language
from solver.core.records import Record
from solver.core.solution import Layout, Solution
from solver.solving.working.step_questions import StepLabel


class HandoutItem(Record):
    solution: Solution
    needs_review: bool
    """Doubtful or unsolved, and the teacher has neither corrected nor accepted it."""
    generated: Generated | None = None
    labels: tuple[StepLabel, ...] = ()


class Handout(Record):
    title: str
    items: tuple[HandoutItem, ...]
    layout: Layout
    language: Language
    """For headings and marks. The working stays in the problem's own script."""
