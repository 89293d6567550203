"""What is typed in a form and not yet sent. The library keeps it, so that a reload loses none of it."""

import hashlib
import json
from collections.abc import Container
from contextlib import suppress

import streamlit as st

from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import tag
from solver.ui.typing_watch import watch_typing

_AREA = "editor"
_FORMS_KEPT = 50


def digest(*texts: str) -> str:
    """For a widget's key. Unlike `hash`, it is the same after a restart."""
    return hashlib.sha256("\n".join(texts).encode(errors="replace")).hexdigest()[:12]


class Unsent:
    """`form` names the form for good. Its widgets start afresh when `state` changes.

    What is typed about a `paper` is erased with it.
    """

    def __init__(self, form: str, state: str, paper: str = "") -> None:
        self._form, self._state, self._paper = form, state, paper
        self._saved: dict[str, str] = {}
        self._typed: dict[str, str] = json.loads(library().store.get(_AREA, form, paper=paper) or "{}")

    def __bool__(self) -> bool:
        return bool(self._typed)

    def widget(self, name: str) -> str:
        return f"{name}_{self._state}"

    def start(self, name: str, saved: str) -> str:
        """A text field's first value: what she was typing, if she never sent it."""
        self._saved[name] = saved
        return self._typed.get(name, saved)

    def offer_discarding(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            if any(self._typed.get(name, saved) != saved for name, saved in self._saved.items()):
                st.html(tag("span", t("editor.unsent"), css="quiet"), width="content")
                st.button(t("editor.discard"), self.widget("discard"), on_click=self._discard, size="small")

    def watch(self) -> None:
        """Keep what she types from now on."""
        watch_typing([self.widget(name) for name in self._saved], self._keep)

    def keep_fields(self) -> None:
        """For a form that was sent, and refused."""
        widgets = map(self.widget, self._saved)
        self._keep({each: st.session_state[each] for each in widgets if each in st.session_state})

    def forget(self, but: Container[str] = ()) -> None:
        """`but` names fields that have yet to be sent."""
        with suppress(SuanshuError):  # Sending it will say so.
            typed = json.loads(library().store.get(_AREA, self._form, paper=self._paper) or "{}")
            self._put({name: text for name, text in typed.items() if name in but})

    def _discard(self) -> None:
        self.forget()
        st.session_state.update({self.widget(name): saved for name, saved in self._saved.items()})

    def _keep(self, typed: dict[str, str]) -> None:
        texts = {name: typed.get(self.widget(name), saved) for name, saved in self._saved.items()}
        with suppress(SuanshuError):
            self._put({name: text for name, text in texts.items() if text != self._saved[name]})

    def _put(self, unsent: dict[str, str]) -> None:
        store = library().store
        content = json.dumps(unsent, ensure_ascii=False).encode(errors="replace")
        store.put(_AREA, self._form, content, paper=self._paper)
        for name in store.names(_AREA, paper=self._paper)[_FORMS_KEPT:]:
            store.delete(_AREA, name, paper=self._paper)
