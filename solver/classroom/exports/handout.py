"""What every export shows, whatever its file format."""

from typing import Literal, Self

from solver.classroom.key import Entry, Generated
from solver.core.messages import Language
from solver.core.records import Record
from solver.core.solution import Layout, Solution
from solver.solving.working.step_questions import StepLabel

KeyStyle = Literal["worked", "short", "in-place", "class"]


class HandoutItem(Record):
    solution: Solution
    needs_review: bool
    """Doubtful or unsolved, and the teacher has neither corrected nor accepted it."""
    generated: Generated | None = None
    labels: tuple[StepLabel, ...] = ()
    has_own_words: bool = False
    """The teacher typed more than the answer, so a filled blank doesn't say it all."""

    @classmethod
    def of(cls, entry: Entry, shows_labels: bool) -> Self:
        typed = (entry.typed, entry.typed_answer, entry.typed_sentence) if entry.correction else ()
        return cls(
            solution=entry.solution,
            needs_review=entry.needs_review,
            generated=entry.generated,
            labels=(entry.labels or ()) if shows_labels else (),
            has_own_words=any(text.strip() not in entry.solution.written_answer for text in typed),
        )


class Handout(Record):
    title: str
    items: tuple[HandoutItem, ...]
    layout: Layout
    language: Language
    """For headings and marks. The working stays in the problem's own script."""
    script: Language | None = None
    """The paper's. None leaves it to the items' characters."""
    source: str = ""
    """The paper's text, to which the items' spans point."""
