"""The shelf on show. The library holds it; the address and the session only say which it is."""

from collections.abc import Callable

import streamlit as st

from solver.classroom.key import AnswerKey
from solver.classroom.practice.papers import sharing_a_stem
from solver.classroom.practice.shelf import Shelf
from solver.classroom.practice.shelves import Shelves
from solver.core.messages import Message, SuanshuError
from solver.ui.library import library

_PARAMETER = "story"


def shelves() -> Shelves:
    return Shelves(library().store)


def current_shelf() -> Shelf | None:
    """A page that was opened without one goes on with the last."""
    name = st.query_params.get(_PARAMETER) or st.session_state.get("shelf")
    shelf = shelves().find(name) or next(iter(shelves().latest(1)), None)
    if shelf:
        go_to_shelf(shelf.id)
    return shelf


def go_to_shelf(name: str) -> None:
    st.session_state["shelf"] = name
    if st.query_params.get(_PARAMETER) != name:
        st.query_params[_PARAMETER] = name


def save(shelf: Shelf, change: Callable[[Shelf], Shelf]) -> None:
    """For a widget's callback. A fault is shown under the box."""
    try:
        shelves().change(shelf.id, change)
    except SuanshuError as error:
        st.session_state["more_fault"] = error


def open_problem(key: AnswerKey, index: int, text: str | None = None, notice: Message | None = None) -> None:
    """Start from one entry of a key, with the teacher's correction and the parts that share its stem."""
    entry = key.entries[index]
    parts = next(parts for parts in sharing_a_stem(key.entries) if any(part is entry for part in parts))
    source, text = key.emptied().replacing(0, 0, *parts), text or entry.solution.question.text
    st.session_state["shelf"] = shelves().open(text, source, st.session_state.get("shelf"), notice).id


def open_panel() -> tuple[str, str]:
    """The offer whose editor or decode is open, and which. It is in the address, so a reload keeps it."""
    name, _, panel = st.query_params.get("open", "").partition("-")
    return name, panel


def set_panel(name: str, panel: str | None) -> None:
    if panel:
        st.query_params["open"] = f"{name}-{panel}"
    else:
        st.query_params.pop("open", None)
