"""The editor of one entry of a key, for any page that lists them."""

import streamlit as st

from solver.classroom.key import AnswerKey
from solver.ui.editor.answer import show_answer, show_quick_answers, show_step_questions
from solver.ui.editor.item import show_numbers, show_text
from solver.ui.editor.target import Apply, Target, if_as_seen, item_name
from solver.ui.language import t

__all__ = ["Apply", "if_as_seen", "item_name", "show_editor", "show_quick_answers"]

_TABS = {"answer": show_answer, "text": show_text, "numbers": show_numbers, "labels": show_step_questions}


def show_editor(key: AnswerKey, uid: str, apply: Apply, scope: str = "", *, paper: str = "") -> None:
    """`apply` is called from a widget's callback, and saves the change to the latest key.

    `paper` is the key's id in the library. For other keys, `scope` tells apart entries with the same uid.
    """
    target = Target(key, uid, apply, scope, paper)
    tabs = st.tabs([t(f"editor.tab_{name}") for name in _TABS])
    for tab, (name, show_tab) in zip(tabs, _TABS.items(), strict=True):
        target.tab = name
        with tab:
            show_tab(target)
    target.offer_discarding()
    target.watch()
