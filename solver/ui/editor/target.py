"""The entry in an editor: its widgets' names, what was typed in them, and how a change is sent."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.practice.papers import name_of
from solver.core.messages import Message, SuanshuError, message
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import show_error, tag
from solver.ui.typing_watch import watch_typing

Apply = Callable[[Callable[[AnswerKey], AnswerKey], Message], None]
"""Takes a change, and what Undo is to call it."""

_UNSENT = "editor"
_UNSENT_KEPT = 50


def item_name(key: AnswerKey, uid: str) -> str:
    index = key.index_of(uid)
    return name_of(key.entries[index], index + 1)


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:12]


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


class Target:
    def __init__(self, key: AnswerKey, uid: str, apply: Apply, scope: str) -> None:
        self.key, self.uid, self._apply = key, uid, apply
        self.index = key.index_of(uid)
        self.entry = key.entries[self.index]
        self._name = _digest(scope, uid)
        # Widgets start afresh when the entry under them changes.
        self._state = _digest(self._name, _content(self.entry), self.entry.computed.question.label or "")
        self._saved: dict[str, str] = {}
        self._unsent: dict[str, str] = json.loads(library().store.get(_UNSENT, self._name) or "{}")

    def widget(self, name: str) -> str:
        return f"{name}_{self._state}"

    def start(self, name: str, saved: str) -> str:
        """A text field's first value: what she was typing, if she never sent it."""
        self._saved[name] = saved
        return self._unsent.get(name, saved)

    def watch(self) -> None:
        """Keep what she types from now on, and let her drop what she typed before."""
        with st.container(horizontal=True, vertical_alignment="center"):
            if any(self._unsent.get(name, saved) != saved for name, saved in self._saved.items()):
                st.html(tag("span", t("editor.unsent"), css="quiet"), width="content")
                st.button(t("editor.discard"), self.widget("discard"), on_click=self._discard, size="small")
        watch_typing([self.widget(name) for name in self._saved], self._keep)

    def send(self, tab: str, action: str, change: Callable[[AnswerKey, int], AnswerKey]) -> None:
        """For a callback. A fault is shown by `show_fault` in that tab."""

        typed = {self.widget(name): st.session_state.get(self.widget(name)) for name in self._saved}
        try:
            library().store.delete(_UNSENT, self._name)
            self._apply(
                if_as_seen(self.entry, change),
                message(f"editor.did_{action}", item=item_name(self.key, self.uid)),
            )
        except SuanshuError as error:
            st.session_state[f"fault_{tab}_{self._name}"] = error
            self._keep({name: text for name, text in typed.items() if text is not None})

    def show_fault(self, tab: str) -> None:
        if error := st.session_state.pop(f"fault_{tab}_{self._name}", None):
            show_error(error)

    def _discard(self) -> None:
        self._keep({})
        st.session_state.update({self.widget(name): saved for name, saved in self._saved.items()})

    def _keep(self, typed: dict[str, str]) -> None:
        texts = {name: typed.get(self.widget(name), saved) for name, saved in self._saved.items()}
        unsent = {name: text for name, text in texts.items() if text != self._saved[name]}
        with suppress(SuanshuError):  # Sending it will say so.
            store = library().store
            store.put(_UNSENT, self._name, json.dumps(unsent, ensure_ascii=False).encode(errors="replace"))
            for name in store.names(_UNSENT)[_UNSENT_KEPT:]:
                store.delete(_UNSENT, name)
