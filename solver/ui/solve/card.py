"""One question in the list: its text, status, answer and working."""

import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey, Entry
from solver.ui.decode_view import DecodeView
from solver.ui.language import chosen_language, t
from solver.ui.markup import show, tag
from solver.ui.more.state import open_problem
from solver.ui.page import script
from solver.ui.solve.editor import show_editor
from solver.ui.solve.state import change_key
from solver.ui.solve.traces import go_to_steps
from solver.ui.solve.worked import answer_html, question_html, working_html
from solver.ui.tree import draw_expression


def show_card(key: AnswerKey, index: int) -> None:
    entry = key.entries[index]
    section = entry.solution.question.section
    if section and (index == 0 or key.entries[index - 1].solution.question.section != section):
        show(section, css="section")
    asked = question_html(entry), answer_html(entry)
    working = working_html(entry, key.layout, (entry.labels or ()) if key.shows_labels else ())
    with st.container(border=True, key=f"card_{index}"):
        if len(key.entries) == 1 and entry.solution.expression:
            words, tree = st.columns([3, 2])
            with words:
                show(asked, working, css="card alone")
            with tree:
                _show_tree(entry)
        else:
            show(tag("div", asked), working, css="card")
        if _actions(key, index):
            show_editor(key, index)


def _show_tree(entry: Entry) -> None:
    solution = entry.solution
    if entry.trace and not entry.correction:
        tree = DecodeView(entry.trace).tree()
    elif solution.program:
        tree = draw_expression(solution.program.outputs[0], solution.problem)
    st.graphviz_chart(tree, alt=t("steps.tree"))


def _actions(key: AnswerKey, index: int) -> bool:
    """Returns whether this question's editor is open."""
    entry = key.entries[index]
    is_open: bool = st.session_state.get("editing") == index
    with st.container(horizontal=True):
        if entry.needs_review and entry.solution.answers:
            st.button(
                t("solve.accept"),
                key=f"accept_{index}",
                icon=":material/check:",
                on_click=lambda: change_key(lambda key: editing.accept(key, index)),
                size="small",
            )
        st.button(
            t("solve.close" if is_open else "solve.edit"),
            key=f"edit_{index}",
            icon=":material/close:" if is_open else ":material/edit:",
            on_click=lambda: st.session_state.update(editing=None if is_open else index),
            size="small",
        )
        if entry.correction or entry.accepted:
            st.button(
                t("solve.revert"),
                key=f"revert_{index}",
                icon=":material/undo:",
                on_click=lambda: change_key(lambda key: editing.correct(key, index, None)),
                size="small",
            )
        wants_steps = bool(entry.alternatives) and st.button(
            t("page.step_by_step"), key=f"steps_{index}", icon=":material/account_tree:", size="small"
        )
        wants_more = bool(entry.solution.answers) and st.button(
            t("page.more_questions"), key=f"more_{index}", icon=":material/playlist_add:", size="small"
        )
    if wants_more:
        open_problem(key, index)
        st.switch_page(script("more_questions"), query_params=chosen_language())
    if wants_steps:
        go_to_steps(entry, key.model)
    return is_open
