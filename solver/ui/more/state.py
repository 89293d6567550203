"""What is on offer, and which of it the teacher has chosen. It belongs to the session."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.new_questions.records import NewQuestion
from solver.classroom.practice import DEFAULT_SEED
from solver.classroom.practice.offers import Offer
from solver.classroom.practice.papers import sharing_a_stem, with_added
from solver.core.messages import Message


@dataclass
class Offered:
    entries: tuple[Entry, ...]
    written: NewQuestion | None = None
    """As the writer left it; None for a variant, and once the teacher has edited it."""
    is_ticked: bool = False
    name: str = field(default_factory=lambda: uuid4().hex)
    """For its widgets' keys."""


@dataclass
class Shelf:
    source: AnswerKey
    """The problem alone, or for paper B the whole key."""
    is_paper: bool = False
    original: list[Offered] = field(default_factory=list)
    questions: list[Offered] | None = None
    """None until the writer has been asked."""
    why_no_questions: Message | None = None
    variants: list[Offered] = field(default_factory=list)
    kept: list[Offered] = field(default_factory=list)
    """Variants of earlier draws that the teacher chose or edited."""
    why_no_variants: Message | None = None
    paper: AnswerKey | None = None
    count: int = 2
    seed: int = DEFAULT_SEED
    drawn: tuple[int, int] | None = None
    """The count and seed behind `variants`."""
    notice: Message | None = None

    @property
    def items(self) -> list[Offered]:
        return [*self.original, *(self.questions or ()), *self.kept, *self.variants]

    @property
    def chosen(self) -> list[tuple[Entry, ...]]:
        return [item.entries for item in self.items if item.is_ticked]

    def chosen_key(self) -> AnswerKey:
        if self.paper:
            return self.paper.model_copy(
                update={"entries": tuple(entry for parts in self.chosen for entry in parts)}
            )
        return with_added(self.source.emptied(), self.chosen)


def items_of(offers: Iterable[Offer]) -> list[Offered]:
    return [Offered(*offer) for offer in offers]


def current_shelf() -> Shelf | None:
    shelf: Shelf | None = st.session_state.get("shelf")
    return shelf


def start_shelf(key: AnswerKey, parts: Iterable[Entry]) -> Shelf:
    shelf = st.session_state["shelf"] = Shelf(key.emptied().replacing(0, 0, *parts))
    return shelf


def open_problem(key: AnswerKey, index: int) -> None:
    """Start from one entry of a key, with the teacher's correction and the parts that share its stem."""
    entry = key.entries[index]
    start_shelf(
        key, next(parts for parts in sharing_a_stem(key.entries) if any(part is entry for part in parts))
    )
    st.session_state["story_to_show"] = entry.solution.question.text


def open_paper(key: AnswerKey) -> None:
    st.session_state.update(shelf=Shelf(key, is_paper=True, questions=[]), paper_page=1)
