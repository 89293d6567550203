"""Above a paper's list: its title and counts, its settings, and the ways to hand it out."""

import streamlit as st

from solver.classroom import editing
from solver.classroom.files import file_stem
from solver.classroom.key import AnswerKey
from solver.core.messages import message
from solver.core.solution import LAYOUTS
from solver.ui.class_view import offer_class_view
from solver.ui.clicks import pressed
from solver.ui.language import t
from solver.ui.markup import plain, show, tag
from solver.ui.models import pipeline_of
from solver.ui.more.second_paper import open_second_paper, show_renewal
from solver.ui.solve.hand_out import show_hand_out
from solver.ui.solve.labelling import show_labelling
from solver.ui.solve.redrawing import HEAD, save
from solver.ui.solve.state import current_key, current_paper, set_view, view
from solver.ui.turns import TakingTurns
from solver.ui.unsent import Unsent, digest

_GRADES = range(7)
"""0 is for a paper whose grade isn't known."""
_LONGEST_HEADING = 200
_MOST_HEADINGS = 30


@st.fragment(key=HEAD)
def show_head(shown: list[str]) -> None:
    if not (paper := current_paper()) or not (key := paper.key):
        return
    with st.container(horizontal=True, vertical_alignment="center", key="paper_title"):
        if len(key.entries) != 1 or key.title:
            left = sum(entry.needs_review for entry in key.entries)
            counts = tag("span", t("solve.counts", total=len(key.entries), to_check=left))
            title = [tag("b", key.title)] if key.title else []
            file = [tag("small", paper.file_name, css="quiet")] if paper.file_name else []
            st.html(tag("div", title, counts, file, css="counts"), width="content")
        st.space("stretch")
        if (
            len(key.entries) > 1
            and not key.renews
            and pressed(t("more.paper"), key="paper_b", icon=":material/casino:")
        ):
            open_second_paper()
            st.rerun()
        if key.entries:
            with st.container(width="content"):
                offer_class_view(current_key)
        downloads = st.container(width="content")
    with st.container(horizontal=True, vertical_alignment="center", key="paper_settings"):
        _grade(key)
        _layout(key)
        if len(key.entries) > 1:
            st.session_state["only_to_check"] = bool(view("only"))
            st.toggle(t("solve.only_to_check"), key="only_to_check", on_change=_filter)
        show_labelling(key, shown)
        _headings(key, paper.id)
    show_renewal(key)
    with downloads:
        show_hand_out(key, file_stem(key, paper.file_name), paper)


def _filter() -> None:
    set_view(only="check" if st.session_state["only_to_check"] else None, page=None, in_view=None)
    st.rerun()


def _headings(key: AnswerKey, paper: str) -> None:
    names = filter(None, dict.fromkeys(entry.computed.question.section for entry in key.entries))
    sections = list(names)[:_MOST_HEADINGS]
    form = Unsent(digest(paper, "headings"), digest(paper, key.title, *sections), paper)
    fields = ["heading_title", *(f"heading_{digest(section)}" for section in sections)]

    def rename() -> None:
        title, *typed = (st.session_state[form.widget(name)] for name in fields)
        headings = dict(zip(sections, typed, strict=True))
        st.session_state["headings"] = False
        form.forget()
        save(
            lambda latest: editing.set_headings(
                latest, latest.title if title == key.title else title, headings
            ),
            message("solve.did_headings"),
        )

    st.session_state.setdefault("headings", bool(form))
    panel = st.popover(
        t("solve.headings"), icon=":material/edit:", type="tertiary", key="headings", on_change="rerun"
    )
    if not panel.open:
        return
    labels = [t("solve.paper_title"), *(t("solve.section", number=n + 1) for n in range(len(sections)))]
    with panel:
        with st.form(form.widget("headings"), border=False, width=420):
            for name, label, text in zip(fields, labels, (key.title, *sections), strict=True):
                longest = max(_LONGEST_HEADING, len(text))
                st.text_input(plain(label), form.start(name, text), longest, form.widget(name))
            show(t("solve.numbers_elsewhere"), css="quiet")
            st.form_submit_button(t("editor.save"), key="save_headings", type="primary", on_click=rename)
        form.offer_discarding()
        form.watch()


def _grade(key: AnswerKey) -> None:
    def regrade() -> None:
        grade = st.session_state["grade"] or None
        save(
            lambda key: editing.set_grade(TakingTurns(pipeline_of(key)), key, grade),
            message("solve.did_grade"),
        )

    names = {grade: t(f"solve.grade_{grade}") for grade in _GRADES}
    st.session_state["grade"] = key.grade if key.grade in _GRADES else 0
    st.selectbox(
        t("solve.grade"),
        names,
        format_func=names.__getitem__,
        key="grade",
        on_change=regrade,
        label_visibility="collapsed",
        filter_mode=None,
        width=140,
    )


def _layout(key: AnswerKey) -> None:
    def lay_out() -> None:
        layout = st.session_state["layout"]
        save(lambda key: key.model_copy(update={"layout": layout}), message("solve.did_layout"))

    names = {layout: t(f"solve.layout_{layout}") for layout in LAYOUTS}
    st.session_state["layout"] = key.layout
    st.segmented_control(
        t("solve.layout"),
        names,
        format_func=names.__getitem__,
        required=True,
        key="layout",
        on_change=lay_out,
        label_visibility="collapsed",
    )
