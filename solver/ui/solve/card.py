"""One question in the list: its text, status, answer and working."""

from collections.abc import Callable
from typing import Literal

import streamlit as st
from graphviz import Digraph

from solver.classroom import editing
from solver.classroom.key import AnswerKey, Entry
from solver.core.messages import message
from solver.core.solution import Layout, Working
from solver.language.script import has_chinese
from solver.ui.decode_view import DecodeView
from solver.ui.editor import if_as_seen, item_name, show_editor, show_quick_answers
from solver.ui.language import t
from solver.ui.markup import plain, show, tag
from solver.ui.models import pipeline_of
from solver.ui.page import PageName, script
from solver.ui.solve.photos import crop_html
from solver.ui.solve.redrawing import apply, card, redraw, save
from solver.ui.solve.state import current_key, paper_id, paper_link, set_view, view
from solver.ui.solve.worked import answer_html, question_html, working_html
from solver.ui.tree import draw_expression

_QUOTED = 16


def show_card(uid: str) -> None:
    """A fragment, so it reads the latest key itself."""
    key = current_key()
    if key is None or not (entry := next((each for each in key.entries if each.uid == uid), None)):
        st.rerun()
    is_open = view("edit") == uid
    is_brief = len(key.entries) > 1 and _is_brief(entry, key.layout)
    asked = (
        crop_html(entry),
        question_html(entry),
        answer_html(entry, with_doubts=not (is_open and entry.correction)),
    )
    working = working_html(entry, key.layout, (entry.labels or ()) if key.shows_labels else ())
    with st.container(border=True, key=card(uid), gap="xsmall"):
        with st.container(horizontal=is_brief, vertical_alignment="center", gap="xsmall"):
            if len(key.entries) == 1 and (tree := _tree(entry)):
                words, picture = st.columns([3, 2])
                with words:
                    show(asked, working, css="card alone")
                picture.graphviz_chart(tree, alt=t("steps.tree"))
            else:
                css = "card" + " brief" * is_brief + " to-check" * entry.needs_review
                show(tag("div", asked), working if entry.solution.answers and not is_brief else [], css=css)
            _actions(key, entry, is_open, is_brief)
        if is_open:
            show_editor(key, uid, apply, paper=paper_id() or "")


def _is_brief(entry: Entry, layout: Layout) -> bool:
    """A drill whose working would only repeat it takes one line."""
    solution = entry.solution
    working = solution.workings.get(layout, Working()).model_dump(exclude={"sentence"}, exclude_defaults=True)
    is_one_step = working.keys() <= {"steps"} and len(working.get("steps", ())) <= 1
    is_sum = solution.source == "rule" and not (solution.doubts or has_chinese(solution.question.text))
    return is_sum and is_one_step


def _tree(entry: Entry) -> Digraph | None:
    solution = entry.solution
    if not solution.expression:
        return None
    if entry.trace and not entry.correction:
        return DecodeView(entry.trace).tree()
    outputs = solution.program.outputs if solution.program else ()
    return draw_expression(outputs[0], solution.problem) if outputs else None


def _actions(key: AnswerKey, entry: Entry, is_open: bool, is_brief: bool) -> None:
    uid = entry.uid

    def button(name: str, icon: str, change: Callable[[AnswerKey, int], AnswerKey], text: str = "") -> None:
        def act() -> None:
            action = message(f"editor.did_{name}", item=item_name(key, uid))
            save(if_as_seen(entry, change), action)

        words = plain(t(f"solve.{name}", text=text[:_QUOTED] + "…" * (len(text) > _QUOTED)))
        st.button(words, f"{name}_{uid}", on_click=act, icon=f":material/{icon}:", size="small")

    def link(page: PageName, icon: str) -> None:
        # Not st.switch_page: a tick of the step questions' timer, already on its way, would undo that.
        address = paper_link() | {"entry": uid}
        st.page_link(script(page), label=t(f"page.{page}"), icon=f":material/{icon}:", query_params=address)

    width: Literal["content", "stretch"] = "content" if is_brief else "stretch"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width=width):
        is_hers = bool(entry.correction or entry.accepted)
        if entry.needs_review or is_hers or is_open:
            show_quick_answers(key, uid, save)
        if entry.needs_review and entry.solution.answers and not (is_open and entry.correction):
            button("accept", "check", editing.accept)
        if entry.needs_review and (other := entry.computed.question.other_reading):
            button(
                "reading",
                "swap_horiz",
                lambda key, n: editing.rewrite(pipeline_of(key), key, n, other),
                other,
            )
        st.button(
            t("solve.close" if is_open else "solve.edit" if entry.solution.answers else "solve.write"),
            key=f"edit_{uid}",
            icon=":material/close:" if is_open else ":material/edit:",
            on_click=_open_editor,
            args=(None if is_open else uid,),
            size="small",
        )
        if is_hers:
            button("revert", "history", lambda key, index: editing.correct(key, index, None))
        if is_brief:
            return
        st.space("stretch")
        if entry.computed.answers or entry.computed.problem:
            link("step_by_step", "account_tree")
        if entry.solution.answers:
            link("more_questions", "playlist_add")


def _open_editor(uid: str | None) -> None:
    earlier = view("edit")
    set_view(edit=uid)
    redraw(earlier, uid)
