"""The paper on show. The library holds it; the address and the session only say which it is."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from solver.classroom.key import AnswerKey
from solver.classroom.library.papers import SavedPaper
from solver.core.messages import Message, SuanshuError
from solver.ui.language import chosen_language
from solver.ui.library import library

MAX_QUESTIONS = 2000
_VIEW = ("edit", "only", "page")


def paper_id() -> str | None:
    """A page that was opened without one goes on with the last."""
    paper: str | None = st.query_params.get("paper") or st.session_state.get("paper")
    if paper != st.session_state.get("paper"):
        st.session_state.update(paper=paper, view={name: st.query_params.get(name) for name in _VIEW})
        st.session_state["shows_results"] = True
    return paper


def paper_link() -> dict[str, str]:
    """The parameters of a link to another page about this paper."""
    return ({"paper": paper} if (paper := paper_id()) else {}) | chosen_language()


def show_paper(paper: str | None) -> None:
    """From its start. None gives an empty page."""
    st.session_state.update(paper=paper, view={})
    _write_address(paper=paper, **dict.fromkeys(_VIEW))


def current_paper() -> SavedPaper | None:
    with suppress(SuanshuError):
        return library().papers.open(paper) if (paper := paper_id()) else None
    return None


def current_key() -> AnswerKey | None:
    return paper.key if (paper := current_paper()) else None


def change_key(change: Callable[[AnswerKey], AnswerKey], action: Message | None) -> None:
    """Takes a function, since another tab or a quick click may have changed the key that is on show.

    `action` is what Undo will say; None for a change that isn't the teacher's.
    """
    if paper := paper_id():
        library().papers.change(paper, action, change)


def linked_entry() -> tuple[AnswerKey, int] | None:
    """The key and the place in it that a card's link names. It is taken out of the address."""
    uid = st.query_params.pop("entry", None)
    key = current_key() if uid else None
    return (key, key.index_of(uid)) if key and uid else None


def add_paper(key: AnswerKey, action: Message) -> None:
    """A new paper takes the place of the one on show, which stays in the library."""
    show_paper(library().papers.add(key, action, came_from=paper_id()).id)


def view(name: str) -> str | None:
    """Her place in the paper: the entry that she is editing, the filter, and the list's page."""
    value: str | None = st.session_state.get("view", {}).get(name)
    return value


def set_view(**changes: str | None) -> None:
    st.session_state.setdefault("view", {}).update(changes)
    _write_address(**{name: value for name, value in changes.items() if name in _VIEW})


def keep_address() -> None:
    """So that a reload comes back to this place, however she came to it."""
    _write_address(paper=paper_id(), **{name: view(name) for name in _VIEW})


def _write_address(**values: str | None) -> None:
    present = st.query_params.to_dict()
    wanted = {name: value for name, value in (present | values).items() if value}
    if wanted != present:
        st.query_params.from_dict(wanted)
