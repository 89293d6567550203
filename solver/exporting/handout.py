"""What every export shows, whatever its file format."""

from solver.explaining.answer_key import Generated
from solver.explaining.labels import StepLabel
from solver.explaining.solution import Layout, Solution
from solver.messages import Language
from solver.records import Record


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
