"""One question on offer: its tick, its worked answer, and its editor."""

import streamlit as st

from solver.classroom import editing
from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.markup import Html, show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.more.decode import show_decode
from solver.ui.more.state import Offered, Shelf
from solver.ui.solve.traces import go_to_steps
from solver.ui.solve.worked import answer_html, question_html, working_html


def show_item(shelf: Shelf, item: Offered) -> None:
    with st.container(border=True, key=f"item_{item.name}"):
        with st.container(horizontal=True, wrap=False):
            _tick(item)
            with st.container():
                for entry in item.entries:
                    if not shelf.is_paper:
                        entry = entry.with_item(label=None, section=None, id=None)
                    asked = _written(item) or question_html(entry)
                    show(
                        tag("div", asked, answer_html(entry)),
                        working_html(entry, shelf.source.layout),
                        css="card",
                    )
                panel = _actions(item, shelf.source.model)
        if panel == "edit":
            _editor(shelf, item)
        elif panel == "decode" and item.written:
            show_decode(item.written, item.name)


def _tick(item: Offered) -> None:
    key = f"tick_{item.name}"
    st.session_state[key] = item.is_ticked
    st.checkbox(
        t("more.tick"),
        key=key,
        label_visibility="collapsed",
        on_change=lambda: setattr(item, "is_ticked", st.session_state[key]),
    )


def _written(item: Offered) -> Html | None:
    """The stories are nearly all the same, so the question stands out."""
    if item.written is None:
        return None
    return tag(
        "p", tag("span", item.written.story, css="quiet"), tag("b", item.written.question), css="question"
    )


def _actions(item: Offered, model: str) -> str | None:
    """Returns which of this item's panels is open."""
    name, panel = st.session_state.get("open_panel") or (None, None)
    opened: str | None = panel if name == item.name else None

    def toggle(panel: str) -> None:
        st.session_state["open_panel"] = None if panel == opened else (item.name, panel)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            t("solve.close" if opened == "edit" else "more.edit"),
            key=f"edit_{item.name}",
            icon=":material/close:" if opened == "edit" else ":material/edit:",
            on_click=toggle,
            args=("edit",),
            size="small",
        )
        if item.written:
            st.space("stretch")
            if item.written.solving and st.button(
                t("page.step_by_step"), key=f"solving_{item.name}", type="tertiary", size="small"
            ):
                go_to_steps(item.entries[0], model)
            st.button(
                t("solve.close" if opened == "decode" else "more.decode"),
                key=f"decode_{item.name}",
                type="tertiary",
                on_click=toggle,
                args=("decode",),
                size="small",
            )
    return opened


def _editor(shelf: Shelf, item: Offered) -> None:
    bodies = [entry.solution.question.body for entry in item.entries]
    with st.form(f"text_{item.name}_{hash(tuple(bodies))}", border=False):
        texts = [
            st.text_area(
                t("more.question_text"), body, key=f"body_{item.name}_{place}_{hash(body)}", height=90
            )
            for place, body in enumerate(bodies)
        ]
        if not st.form_submit_button(t("editor.rewrite"), key="rewrite", type="primary"):
            return
    key = shelf.source.model_copy(update={"entries": item.entries})
    try:
        for place in reversed(range(len(texts))):  # An edit may split a question in two.
            if texts[place] != bodies[place]:
                key = editing.rewrite(pipeline_for(), key, place, texts[place])
    except SuanshuError as error:
        show_error(error)
        return
    if texts != bodies:
        item.entries, item.written = key.entries, None
        if item in shelf.original:
            shelf.drawn = None
    st.session_state["open_panel"] = None
    st.rerun()
