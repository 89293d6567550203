"""The editor's tabs for what the item asks: its text and number, and the numbers read in it."""

import streamlit as st

from solver.classroom import editing
from solver.classroom.editing.retyped import QuantityRow, as_rows, from_rows
from solver.classroom.key import AnswerKey
from solver.core.problem import Problem
from solver.ui.editor.target import Target
from solver.ui.language import t
from solver.ui.markup import show
from solver.ui.models import pipeline_of

_LONGEST_NUMBER = 12
_COLUMNS = ("written", "value", "unit", "used")


def show_text(target: Target) -> None:
    item = target.entry.computed.question
    saved = "\n".join(filter(None, (item.text, "  ".join(option.written for option in item.choices))))

    def typed(name: str) -> str:
        return str(st.session_state[target.widget(name)])

    def rewrite(key: AnswerKey, index: int) -> AnswerKey:
        if typed("label") != (item.label or ""):
            key = editing.renumber(key, index, typed("label"))
            if typed("text") == saved:
                return key
        return editing.rewrite(pipeline_of(key), key, index, typed("text"), with_options=True)

    def join(key: AnswerKey, index: int) -> AnswerKey:
        text = item.text if typed("text") == saved else typed("text")
        return editing.join_with_next(pipeline_of(key), key, index, text)

    with st.form(target.widget("text_form"), border=False):
        with st.container(horizontal=True):
            label = target.start("label", item.label or "")
            st.text_input(t("editor.label"), label, _LONGEST_NUMBER, target.widget("label"), width=90)
            st.text_area(t("editor.text"), target.start("text", saved), "content", key=target.widget("text"))
        target.show_fault("text")
        with st.container(horizontal=True):
            for name, change in (("rewrite", rewrite), ("join", join), ("remove", editing.remove)):
                st.form_submit_button(
                    t(f"editor.{name}"),
                    key=target.widget(name),
                    type="primary" if change is rewrite else "secondary",
                    disabled=change is join and target.index + 1 == len(target.key.entries),
                    on_click=target.send,
                    args=("text", name, change),
                )


def show_numbers(target: Target) -> None:
    problem = target.entry.computed.problem
    if problem is None:
        show(t("editor.no_numbers_to_edit"), css="quiet")
        return
    show(t("editor.numbers_key"), css="quiet")
    rows = [*sorted(as_rows(problem), key=lambda row: not row.used), QuantityRow("", "", "", used=True)]
    with st.form(target.widget("numbers_form"), border=False):
        for place, row in enumerate(rows):
            with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                for name in _COLUMNS[:-1]:
                    st.text_input(
                        t(f"editor.column_{name}"),
                        target.start(f"{name}_{place}", getattr(row, name)),
                        key=target.widget(f"{name}_{place}"),
                        label_visibility="collapsed" if place else "visible",
                        autocomplete="off",
                    )
                st.checkbox(t("editor.column_used"), row.used, target.widget(f"used_{place}"))
        target.show_fault("numbers")
        st.form_submit_button(
            t("editor.use_numbers"),
            key=target.widget("use_numbers"),
            type="primary",
            on_click=_reread,
            args=(target, problem, rows),
        )


def _reread(target: Target, problem: Problem, rows: list[QuantityRow]) -> None:
    def retyped(place: int) -> QuantityRow:
        written, value, unit, used = (st.session_state[target.widget(f"{name}_{place}")] for name in _COLUMNS)
        return QuantityRow(written.strip(), value.strip(), unit.strip(), used, rows[place].start)

    def change(key: AnswerKey, index: int) -> AnswerKey:
        quantities = from_rows(problem, [retyped(place) for place in range(len(rows))])
        return editing.reread(pipeline_of(key), key, index, quantities)

    target.send("numbers", "numbers", change)
