"""One question on offer: its tick, its worked answer, and its editor."""

from collections.abc import Callable

import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey, Entry
from solver.classroom.practice.shelf import Offered, Shelf
from solver.core.messages import Message
from solver.ui.editor import show_editor
from solver.ui.language import t
from solver.ui.markup import Html, show, tag
from solver.ui.more.decode import show_decode
from solver.ui.more.state import open_panel, save, set_panel, shelves
from solver.ui.solve.traces import go_to_steps
from solver.ui.solve.worked import answer_html, question_html, working_html


def show_item(shelf: Shelf, item: Offered, has_decode: bool = False) -> None:
    key = shelf.key_of(item.entries)
    name, panel = open_panel()
    opened = panel if name == item.name else None

    def apply(change: Callable[[AnswerKey], AnswerKey], action: Message) -> None:
        """The editor closes, unless it has a disagreement to show her."""
        after = shelves().change(shelf.id, lambda latest: latest.edited(item.name, change), action)
        entries = (entry for each in after.offers if each.name == item.name for entry in each.entries)
        if not any(entry.correction and entry.needs_review for entry in entries):
            set_panel(item.name, None)

    with st.container(border=True, key=f"item_{item.name}"):
        with st.container(horizontal=True, wrap=False):
            _tick(shelf, item)
            with st.container():
                for entry in item.entries:
                    asked = _question(entry.with_item(label=None, section=None, id=None), item.question)
                    show(tag("div", asked, answer_html(entry)), working_html(entry, key.layout), css="card")
                _actions(shelf, item, key, opened, has_decode and bool(item.question))
        if opened == "edit":
            for entry in key.entries:
                show_editor(key, entry.uid, apply, item.name)
        elif opened == "decode" and (written := shelves().decode_of(item)) and written.trace:
            show_decode(written.trace, written.target, item.name)


def _tick(shelf: Shelf, item: Offered) -> None:
    key = f"tick_{item.name}"
    st.session_state[key] = item.is_ticked
    st.checkbox(
        t("more.tick"),
        key=key,
        label_visibility="collapsed",
        on_change=lambda: save(shelf, lambda latest: latest.ticked([item.name], st.session_state[key])),
    )


def _question(entry: Entry, written: str) -> Html:
    """The stories are nearly all the same, so a written question stands out."""
    text = entry.solution.question.text
    if not written or not text.endswith(written):
        return question_html(entry)
    return tag("p", tag("span", text.removesuffix(written), css="quiet"), tag("b", written), css="question")


def _actions(shelf: Shelf, item: Offered, key: AnswerKey, opened: str | None, has_decode: bool) -> None:
    def accept(parts: AnswerKey) -> AnswerKey:
        for index, entry in enumerate(parts.entries):
            parts = editing.accept(parts, index) if entry.needs_review else parts
        return parts

    with st.container(horizontal=True, vertical_alignment="center"):
        if any(entry.needs_review for entry in item.entries) and all(
            e.solution.answers for e in item.entries
        ):
            st.button(
                t("solve.accept"),
                key=f"accept_{item.name}",
                icon=":material/check:",
                on_click=save,
                args=(shelf, lambda latest: latest.edited(item.name, accept)),
                size="small",
            )
        st.button(
            t("solve.close" if opened == "edit" else "more.edit"),
            key=f"edit_{item.name}",
            icon=":material/close:" if opened == "edit" else ":material/edit:",
            on_click=set_panel,
            args=(item.name, None if opened == "edit" else "edit"),
            size="small",
        )
        st.space("stretch")
        steps = t("page.step_by_step")
        if item.entries[0].alternatives and st.button(
            steps, f"solving_{item.name}", type="tertiary", size="small"
        ):
            go_to_steps(item.entries[0], key.model)
        if has_decode:
            st.button(
                t("solve.close" if opened == "decode" else "more.decode"),
                key=f"decode_{item.name}",
                type="tertiary",
                on_click=set_panel,
                args=(item.name, None if opened == "decode" else "decode"),
                size="small",
            )
