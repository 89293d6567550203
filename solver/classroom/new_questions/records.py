"""Written questions that the solver has confirmed."""

from pydantic import Field

from solver.core.numbers import Exact
from solver.core.records import Record
from solver.core.solution import Solution
from solver.models.trace import Trace
from solver.models.writer.trace import WritingTrace


class NewQuestion(Record):
    story: str
    """The teacher's own characters, up to where the question starts. It may leave out the last facts."""
    question: str
    """In the story's script and unit names."""
    target: str
    """The expression that it asks for."""
    solution: Solution
    """The solver's own, for `text`. It is confident, and has the target's value."""
    trace: WritingTrace | None
    """None for a plain question, put together from the story's own words."""
    solving: Trace | None = Field(default=None, exclude=True, repr=False)
    """The decode that gave `solution`."""

    @property
    def text(self) -> str:
        return self.story + self.question


class StepQuestion(Record):
    """What one step of a solution finds."""

    expression: str
    """The step with all that leads to it, as `write_plain` has it."""
    value: Exact
    question: str
