"""A solved sheet with the teacher's corrections, and its saved form."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from solver.classroom.migrations import MIGRATIONS
from solver.core.messages import Language, Message, SuanshuError
from solver.core.numbers import write_exact
from solver.core.paper import Section
from solver.core.printer import write_plain, write_school
from solver.core.program import Finish
from solver.core.records import Many, Record
from solver.core.saved import read_saved
from solver.core.solution import Layout, Solution
from solver.core.storage import damaged
from solver.language.reader import is_sound
from solver.models.trace import Trace
from solver.solving.assembly import Solved
from solver.solving.working.step_questions import StepLabel

FORMAT = "suanshu-answer-key"
VERSION = 2

Generated = Literal["question", "variant"]


_PIECE = 10_000
_LongText = Annotated[
    str,
    BeforeValidator(lambda text: "".join(text) if isinstance(text, list) else text),
    PlainSerializer(
        lambda text: [text[n : n + _PIECE] for n in range(0, len(text), _PIECE)], when_used="json"
    ),
]
"""Saved in pieces, since a saved file with an endless string is refused."""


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
    typed_answer: str = ""
    typed_sentence: str = ""
    finish: Finish = "auto"
    """What the teacher gave, from which `correction` was worked."""
    keeps_working: bool = False
    """She changed only the words of the answer or the sentence."""
    own_label: str | None = None
    """The number that she gave it."""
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

    def with_item(self, **fields: object) -> Self:
        """With changes to its item that leave the solution as it is, such as a new label."""
        moved = self.computed.question.model_copy(update=fields)
        solutions = {"computed": self.computed, "correction": self.correction}
        changes = {
            name: each.model_copy(update={"question": moved}) for name, each in solutions.items() if each
        }
        return self.model_copy(update=changes)

    @property
    def uid(self) -> str:
        return self.computed.question.uid

    @property
    def solution(self) -> Solution:
        return self.correction or self.computed

    @property
    def needs_review(self) -> bool:
        return self.solution.status != "confident" and not self.accepted

    @property
    def is_touched(self) -> bool:
        """Whether solving the sheet again would fail to bring it back."""
        is_reviewed = self.accepted or self.edited or self.labels_edited or self.correction is not None
        return is_reviewed or self.generated is not None or self.own_label is not None


def _with_ids(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """An entry without an id of its own, such as a new or a copied one, gets one."""
    taken = {entry.uid for entry in entries}
    if len(taken) == len(entries) and "" not in taken:
        return tuple(entries)
    fresh = (uid for number in count(len(entries)) if (uid := f"e{number}") not in taken)
    seen, named = {""}, []
    for entry in entries:
        named.append(entry.with_item(uid=next(fresh)) if entry.uid in seen else entry)
        seen.add(entry.uid)
    return tuple(named)


class Followed(Record):
    """Digests of an item and of its answer, as they were when its variant was last worked."""

    item: str
    answer: str
    why_unvaried: Message | None = None


class Renewal(Record):
    """What paper B knows of the first paper."""

    paper: str = ""
    """Its id in the library."""
    seed: int
    items: dict[str, Followed] = {}
    """By uid, which the two papers share."""


class AnswerKey(Record):
    format: str = FORMAT
    version: int = VERSION
    model: str
    layout: Layout
    script: Language | None = None
    """Of its headings, whatever the layout. None leaves it to the items' characters."""
    title: str = ""
    grade: int | None = None
    source: _LongText = ""
    """The paper's text, to which the spans of items and sections point."""
    sections: Many[Section] = ()
    entries: Annotated[Many[Entry], AfterValidator(_with_ids)]
    removed: Many[str] = ()
    """Origins of the questions that the teacher took out."""
    set_aside: Many[str] = ()
    notices: Many[Message] = ()
    shows_labels: bool = True
    renews: Renewal | None = None
    own_title: str | None = None
    own_grade: int | None = None
    own_headings: dict[str, str] = {}
    """What the teacher set, which outlives solving the paper again. Her headings go by the paper's own."""

    def index_of(self, uid: str) -> int:
        """Raises SuanshuError where the item has gone, as it may have in another tab."""
        for index, entry in enumerate(self.entries):
            if entry.uid == uid:
                return index
        raise SuanshuError("explaining.item_gone")

    def replacing(self, start: int, stop: int, *entries: Entry) -> Self:
        changed = _with_ids((*self.entries[:start], *entries, *self.entries[stop:]))
        return self.model_copy(update={"entries": changed})

    def emptied(self) -> Self:
        """The teacher's settings, without the sheet."""
        settings = self.model_dump(include={"model", "layout", "script", "grade", "shows_labels"})
        return type(self)(**settings, entries=())

    def to_json(self) -> str:
        return self.model_dump_json()

    @classmethod
    def from_json(cls, content: str | bytes) -> Self:
        key = read_saved(cls, content, FORMAT, VERSION, MIGRATIONS)
        for place, entry in enumerate(key.entries):
            if not all(map(is_sound_solution, filter(None, (entry.computed, entry.correction)))):
                raise damaged(FORMAT, f"entries.{place}: problem")
        return key


def is_sound_solution(solution: Solution) -> bool:
    problem, leaves = solution.problem, solution.program.leaves if solution.program else []
    places = (None, *range(len(problem.quantities) if problem else 0))
    return (problem is None or is_sound(problem)) and all(leaf.quantity in places for leaf in leaves)


def _alternatives(trace: Trace) -> tuple[Alternative, ...]:
    """The chosen one first. Two that differ only in which of two equal numbers they pick are one."""
    merged: dict[str, Alternative] = {}
    for index in dict.fromkeys([trace.chosen, *range(len(trace.candidates))]):
        tree, candidate = trace.formulation(index).plain, trace.candidates[index]
        if tree is None:  # A teacher picks an alternative as she would type it: as one expression.
            continue
        plain = write_plain(tree)
        earlier = merged[plain].probability if plain in merged else 0.0
        merged[plain] = Alternative(
            expression=plain,
            school=write_school(tree),
            value=write_exact(tree.value),
            probability=earlier + candidate.probability,
        )
    return tuple(merged.values())
