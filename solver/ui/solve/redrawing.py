"""Saving a change from a widget's callback, and drawing again only the parts of the page that it touches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.errors import StreamlitAPIException

from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import Message, SuanshuError
from solver.ui.solve.state import change_key, current_key, set_view, view

HEAD, FOOT = "head", "foot"


def card(uid: str) -> str:
    return f"card_{uid}"


def note_drawn(key: AnswerKey, cards: list[str]) -> None:
    st.session_state["drawn"] = key, cards


def redraw(*uids: str | None) -> None:
    """These cards, and any whose entries have changed. Where items came or went, the whole page."""
    before, cards = st.session_state["drawn"]
    after = current_key()
    if after is None or _outline(after) != _outline(before):
        st.rerun()
    changed = {new.uid for new, old in zip(after.entries, before.entries, strict=True) if new is not old}
    if not changed.issubset(cards):
        st.rerun()
    note_drawn(after, cards)
    try:
        st.rerun([*(card(uid) for uid in cards if uid in changed or uid in uids), HEAD, FOOT])
    except StreamlitAPIException:  # The last run was stopped before it had drawn them all.
        st.rerun()


def apply(change: Callable[[AnswerKey], AnswerKey], action: Message) -> None:
    """The editor closes, unless it has a disagreement to show her."""
    edited = view("edit")
    before = current_key()
    change_key(change, action)
    entries = [_entry(key, edited) for key in (before, current_key())]
    if entries[0] is not entries[1] and not (
        entries[1] and entries[1].correction and entries[1].needs_review
    ):
        set_view(edit=None)
    redraw(edited)


def save(change: Callable[[AnswerKey], AnswerKey], action: Message) -> None:
    """As `apply`, for a widget that has no place of its own for a fault."""
    with faults_at_the_foot():
        apply(change, action)


@contextmanager
def faults_at_the_foot() -> Iterator[None]:
    try:
        yield
    except SuanshuError as error:
        st.session_state["foot_fault"] = error
        st.rerun()


def _entry(key: AnswerKey | None, uid: str | None) -> Entry | None:
    return next((entry for entry in key.entries if entry.uid == uid), None) if key else None


def _outline(key: AnswerKey) -> tuple[object, ...]:
    places = [(entry.uid, entry.computed.question.section) for entry in key.entries]
    return places, key.layout, key.shows_labels, key.set_aside, key.notices
