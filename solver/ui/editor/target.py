"""The entry in an editor: its widgets' names, what was typed in them, and how a change is sent."""

from collections.abc import Callable

import streamlit as st

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.practice.papers import name_of
from solver.core.messages import Message, SuanshuError, message
from solver.ui.markup import show_error
from solver.ui.unsent import Unsent, digest

Apply = Callable[[Callable[[AnswerKey], AnswerKey], Message], None]
"""Takes a change, and what Undo is to call it."""


def item_name(key: AnswerKey, uid: str) -> str:
    index = key.index_of(uid)
    return name_of(key.entries[index], index + 1)


def _content(entry: Entry) -> str:
    """Without its step questions, which may arrive while she types, or its place in the paper."""
    return entry.solution.model_dump_json(exclude={"question": {"label", "section", "span", "blanks"}})


def if_as_seen(
    seen: Entry, change: Callable[[AnswerKey, int], AnswerKey]
) -> Callable[[AnswerKey], AnswerKey]:
    """The change for the latest key. It refuses if another tab has changed the entry meanwhile."""

    def on_latest(key: AnswerKey) -> AnswerKey:
        index = key.index_of(seen.uid)
        if _content(key.entries[index]) != _content(seen):
            raise SuanshuError("library.changed_elsewhere")
        return change(key, index)

    return on_latest


class Target(Unsent):
    def __init__(self, key: AnswerKey, uid: str, apply: Apply, scope: str, paper: str) -> None:
        self.key, self.uid, self._apply = key, uid, apply
        self.index = key.index_of(uid)
        self.entry = key.entries[self.index]
        self._name = digest(scope or paper, uid)
        label = self.entry.computed.question.label or ""
        super().__init__(self._name, digest(self._name, _content(self.entry), label), paper)
        self.tab = ""
        """The one being drawn."""
        self._tabs: dict[str, str] = {}

    def start(self, name: str, saved: str) -> str:
        self._tabs[name] = self.tab
        return super().start(name, saved)

    def send(self, tab: str, action: str, change: Callable[[AnswerKey, int], AnswerKey]) -> None:
        """For a callback. A fault is shown by `show_fault` in that tab."""
        # What she typed in another tab waits for her. A new text outdates the numbers, and they the text.
        sent = ("text", "numbers") if tab in ("text", "numbers") else (tab,)
        waiting = [name for name, owner in self._tabs.items() if owner not in sent]
        self.forget(but=() if action == "remove" else waiting)
        try:
            self._apply(
                if_as_seen(self.entry, change),
                message(f"editor.did_{action}", item=item_name(self.key, self.uid)),
            )
        except SuanshuError as error:
            st.session_state[f"fault_{tab}_{self._name}"] = error
            self.keep_fields()

    def show_fault(self, tab: str) -> None:
        if error := st.session_state.pop(f"fault_{tab}_{self._name}", None):
            show_error(error)
