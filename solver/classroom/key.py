"""A solved sheet with the teacher's corrections, and its saved form."""

from typing import Literal, Self

from pydantic import Field

from solver.core.messages import Message
from solver.core.numbers import write_exact
from solver.core.printer import write_plain, write_school
from solver.core.records import Many, Record
from solver.core.saved import damaged, read_saved
from solver.core.solution import Layout, Solution
from solver.language.reader import is_sound
from solver.models.trace import Trace
from solver.solving.assembly import Solved
from solver.solving.outcomes.finishing import Finish
from solver.solving.working.step_questions import StepLabel

FORMAT = "suanshu-answer-key"
VERSION = 1

Generated = Literal["question", "variant"]


class Alternative(Record):
    """One of the beam's candidates, which the teacher may pick."""

    expression: str
    school: str
    value: str
    probability: float


class Entry(Record):
    computed: Solution
    correction: Solution | None = None
    typed: str = ""
    finish: Finish = "auto"
    """What the teacher gave, from which `correction` was worked."""
    accepted: bool = False
    edited: bool = False
    """The teacher changed the question's text or numbers."""
    alternatives: Many[Alternative] = ()
    origins: Many[str] = ()
    """The sheet's questions that this came from, so that it outlives solving an edited sheet again."""
    generated: Generated | None = None
    """What Suanshu made of the text: its question, or its numbers."""
    labels: Many[StepLabel] | None = None
    """What the steps of `solution` find; None until the question writer has been asked."""
    labels_edited: bool = False
    trace: Trace | None = Field(default=None, exclude=True, repr=False)

    @classmethod
    def of(
        cls,
        solved: Solved,
        origins: tuple[str, ...] = (),
        edited: bool = False,
        generated: Generated | None = None,
    ) -> Self:
        alternatives = _alternatives(solved.trace) if solved.trace else ()
        return cls(
            computed=solved.solution,
            trace=solved.trace,
            alternatives=alternatives,
            origins=origins,
            edited=edited,
            generated=generated,
        )

    def placed(self, *, label: str | None, section: str | None, id: str | int | None) -> Self:
        """The same question at another place in a sheet."""
        moved = self.computed.question.model_copy(update={"label": label, "section": section, "id": id})
        solutions = {"computed": self.computed, "correction": self.correction}
        changes = {
            name: each.model_copy(update={"question": moved}) for name, each in solutions.items() if each
        }
        return self.model_copy(update=changes)

    @property
    def solution(self) -> Solution:
        return self.correction or self.computed

    @property
    def needs_review(self) -> bool:
        return self.computed.status != "confident" and not self.accepted and self.correction is None

    @property
    def is_touched(self) -> bool:
        """Whether solving the sheet again would fail to bring it back."""
        is_reviewed = self.accepted or self.edited or self.labels_edited or self.correction is not None
        return is_reviewed or self.generated is not None


class AnswerKey(Record):
    format: str = FORMAT
    version: int = VERSION
    model: str
    layout: Layout
    title: str = ""
    entries: Many[Entry]
    removed: Many[str] = ()
    """Origins of the questions that the teacher took out."""
    set_aside: Many[str] = ()
    notices: Many[Message] = ()
    shows_labels: bool = True

    def replacing(self, start: int, stop: int, *entries: Entry) -> Self:
        return self.model_copy(update={"entries": (*self.entries[:start], *entries, *self.entries[stop:])})

    def emptied(self) -> Self:
        """The teacher's settings, without the sheet."""
        return type(self)(model=self.model, layout=self.layout, shows_labels=self.shows_labels, entries=())

    def to_json(self) -> str:
        return self.model_dump_json()

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        key = read_saved(cls, content, FORMAT, VERSION)
        for place, entry in enumerate(key.entries):
            problems = (each.problem for each in (entry.computed, entry.correction) if each and each.problem)
            if not all(map(is_sound, problems)):
                raise damaged(FORMAT, f"entries.{place}: problem")
        return key


def _alternatives(trace: Trace) -> tuple[Alternative, ...]:
    """The chosen one first. Two that differ only in which of two equal numbers they pick are one."""
    merged: dict[str, Alternative] = {}
    for index in dict.fromkeys([trace.chosen, *range(len(trace.candidates))]):
        tree, candidate = trace.expression(index), trace.candidates[index]
        plain = write_plain(tree)
        earlier = merged[plain].probability if plain in merged else 0.0
        merged[plain] = Alternative(
            expression=plain,
            school=write_school(tree),
            value=write_exact(tree.value),
            probability=earlier + candidate.probability,
        )
    return tuple(merged.values())
