"""The class on show. The library holds it; the address says which it is, and her place in it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.marking.classes import ClassAnswers, Classes
from solver.classroom.marking.columns import columns_of
from solver.classroom.marking.marker import Marker
from solver.core.messages import SuanshuError
from solver.ui.library import library
from solver.ui.solve.state import current_key, paper_id

NEW = "new"
"""In a class's place: the page that takes another."""


def classes() -> Classes:
    return Classes(library(), paper_id() or "")


def place(name: str) -> str | None:
    return st.query_params.get(name)


def go(**places: str | None) -> None:
    for name, value in places.items():
        if value is None:
            st.query_params.pop(name, None)
        elif st.query_params.get(name) != value:
            st.query_params[name] = value


def show_class(class_id: str | None, view: str | None = None) -> None:
    go(view=view, pupil=None, item=None, **{"class": class_id})


@contextmanager
def faults_on_the_page() -> Iterator[None]:
    """For a callback, which can draw nothing itself."""
    try:
        yield
    except SuanshuError as error:
        st.session_state["mark_fault"] = error


def change_class(class_id: str, change: Callable[[ClassAnswers, AnswerKey], ClassAnswers]) -> bool:
    """Whether it was saved. `change` gets the latest of both."""
    with faults_on_the_page():
        if (key := current_key()) is None:
            raise SuanshuError("marking.class_gone")
        classes().change(class_id, lambda answers: change(answers.following(columns_of(key)), key))
        return True
    return False


def marker_for(entry: Entry) -> Marker:
    """Kept while the item and its answer stay the same, so that a click marks only what is new."""
    kept: dict[str, tuple[object, Marker]] = st.session_state.setdefault("markers", {})
    basis = (entry.solution, entry.accepted)
    if entry.uid not in kept or kept[entry.uid][0] != basis:
        kept[entry.uid] = (basis, Marker(entry))
    return kept[entry.uid][1]
