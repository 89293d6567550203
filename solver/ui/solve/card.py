"""One question in the list: its text, status, answer and working."""

import streamlit as st

from solver import review
from solver.arithmetic.canonical import bind
from solver.arithmetic.parser import parse
from solver.explaining.answer_key import AnswerKey, Entry
from solver.explaining.solution import Layout, Working
from solver.messages import SuanshuError, message
from solver.ui.chips import text_with_chips
from solver.ui.decode_view import DecodeView
from solver.ui.language import current_language, t
from solver.ui.markup import Html, percent, show, show_error, tag
from solver.ui.page import STEPS_PAGE
from solver.ui.solve.editor import show_editor
from solver.ui.solve.state import change_key
from solver.ui.solve.traces import trace_behind
from solver.ui.steps.state import open_trace
from solver.ui.tree import draw_expression

_SIGNS = {"confident": "✓", "accepted": "✓", "corrected": "✎", "check": "!", "unsolved": "×"}


def show_card(key: AnswerKey, index: int) -> None:
    entry = key.entries[index]
    section = entry.solution.question.section
    if section and (index == 0 or key.entries[index - 1].solution.question.section != section):
        show(section, css="section")
    with st.container(border=True, key=f"card_{index}"):
        if len(key.entries) == 1 and entry.solution.expression:
            words, tree = st.columns([3, 2])
            with words:
                show(_question(entry), _answer(entry), _working(entry, key.layout), css="card alone")
            with tree:
                _show_tree(entry)
        else:
            show(tag("div", _question(entry), _answer(entry)), _working(entry, key.layout), css="card")
        if _actions(key, index):
            show_editor(key, index)


def _question(entry: Entry) -> Html:
    question, problem = entry.solution.question, entry.solution.problem
    label = [tag("b", question.label, css="label")] if question.label else []
    choices = [tag("span", choice.written, css="choice") for choice in question.choices]
    return tag(
        "p",
        label,
        text_with_chips(problem, entry.edited) if problem else question.text,
        choices,
        css="question",
    )


def _answer(entry: Entry) -> Html:
    solution = entry.solution
    status = "corrected" if entry.correction else "accepted" if entry.accepted else solution.status
    line = [tag("span", f"{_SIGNS[status]} {t(f'status.{status}')}", css=f"status {status}")]
    if solution.answers:
        line.insert(0, tag("strong", solution.written_answer))
    if solution.answers and solution.source == "model":
        line.append(tag("small", t("solve.model_odds", odds=percent(solution.confidence)), css="quiet"))
    if entry.edited:
        line.append(tag("small", f"✎ {t('solve.edited')}", css="quiet"))
    doubts = [doubt.render(current_language()) for doubt in solution.doubts if entry.needs_review]
    if solution.included_answer_differs and not entry.needs_review:
        doubts.append(t("solve.sheet_differs", answer=solution.question.included_answer))
    listed = [tag("ul", (tag("li", doubt) for doubt in doubts), css="doubts")] if doubts else []
    return tag("div", tag("div", line, css="answer"), listed)


def _working(entry: Entry, layout: Layout) -> Html:
    working = entry.solution.workings.get(layout, Working())
    blocks = [
        tag(
            "div", tag("small", t(f"solve.working_{name}"), css="quiet"), (tag("div", line) for line in lines)
        )
        for name, lines in (("steps", (*working.notes, *working.steps)), ("combined", working.combined))
        if lines
    ]
    return tag("div", tag("div", blocks, css="side-by-side"), tag("div", working.sentence), css="working")


def _show_tree(entry: Entry) -> None:
    solution = entry.solution
    if entry.trace and not entry.correction:
        tree = DecodeView(entry.trace).tree()
    else:
        try:
            expression = parse(solution.expression or "")
            tree = draw_expression(
                bind(expression, solution.problem.numbers() if solution.problem else []), solution.problem
            )
        except (SuanshuError, ZeroDivisionError):
            return  # too large to draw; the working beside it is complete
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
                on_click=lambda: change_key(lambda key: review.accept(key, index)),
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
                on_click=lambda: change_key(lambda key: review.correct(key, index, None)),
                size="small",
            )
        wants_steps = bool(entry.alternatives) and st.button(
            t("page.step_by_step"), key=f"steps_{index}", icon=":material/account_tree:", size="small"
        )
    if wants_steps:
        try:
            place = open_trace(trace_behind(entry, key.model))
        except SuanshuError as error:
            show_error(error)
        else:
            place.note = message("steps.before_correction") if entry.correction else None
            st.switch_page(STEPS_PAGE, query_params=place.parameters())
    return is_open
