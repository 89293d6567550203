"""The answer key as a list to review."""

from math import ceil

import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey
from solver.core.messages import SuanshuError
from solver.ui.language import chosen_language, t
from solver.ui.markup import plain_message, show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.more.state import open_paper
from solver.ui.page import script
from solver.ui.solve.card import show_card
from solver.ui.solve.hand_out import show_hand_out
from solver.ui.solve.labelling import show_labelling
from solver.ui.solve.state import can_undo, change_key, undo

CARDS_A_PAGE = 20
_ASIDE_SHOWN = 200


def show_key(key: AnswerKey) -> None:
    with st.container():
        for notice in key.notices:
            st.warning(plain_message(notice), icon=":material/warning:")
        if st.session_state.get("lost_corrections"):
            st.info(t("solve.displaced"), icon=":material/undo:")
    indices = list(range(len(key.entries)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(key.entries) != 1:
            to_check = [index for index in indices if key.entries[index].needs_review]
            counts = t("solve.counts", total=len(indices), to_check=len(to_check))
            st.html(
                tag("div", [tag("b", key.title)] if key.title else [], tag("span", counts), css="counts"),
                width="content",
            )
            if st.toggle(t("solve.only_to_check"), key="only_to_check", persist_state="session"):
                indices = to_check
        st.space("stretch")
        if can_undo():
            st.button(t("solve.undo"), key="undo", icon=":material/undo:", on_click=undo)
        _layout_choice(key)
        if len(key.entries) > 1 and st.button(t("more.paper"), key="paper_b", icon=":material/casino:"):
            open_paper(key)
            st.switch_page(script("more_questions"), query_params=chosen_language())
        downloads = st.container(width="content")
    labelling = st.container(horizontal=True, vertical_alignment="center")

    pages = ceil(len(indices) / CARDS_A_PAGE)
    cards = st.container()
    page = _page_choice(pages) if pages > 1 else 1
    shown = indices[(page - 1) * CARDS_A_PAGE : page * CARDS_A_PAGE]
    with cards:
        if not indices:
            st.success(t("solve.nothing_to_check"), icon=":material/done_all:")
        for index in shown:
            show_card(key, index)
    _set_aside(key)
    if any(entry.is_touched for entry in key.entries):
        show(t("solve.save_first"), css="quiet")
    # These come last, since for a saved key they may have to load the model.
    with downloads:
        show_hand_out(key)
    with labelling:
        show_labelling(key, shown)


def _page_choice(pages: int) -> int:
    if st.session_state.get("list_page", 1) > pages:
        st.session_state["list_page"] = pages
    page = st.pagination(
        pages,
        key="list_page",
        on_change=lambda: st.session_state.update(turned_page=True),
        persist_state="session",
    )
    if st.session_state.pop("turned_page", False):
        # The page's number makes each script differ from the last, or the browser wouldn't run it again.
        scroll = f'<script data-page="{page}">document.querySelector(".counts").scrollIntoView()</script>'
        st.html(scroll, unsafe_allow_javascript=True)
    return page


def _layout_choice(key: AnswerKey) -> None:
    st.session_state["layout"] = key.layout
    names = {layout: t(f"solve.layout_{layout}") for layout in ("mainland", "taiwan")}
    st.segmented_control(
        t("solve.layout"),
        names,
        format_func=names.__getitem__,
        required=True,
        key="layout",
        on_change=lambda: change_key(
            lambda key: key.model_copy(update={"layout": st.session_state["layout"]})
        ),
        label_visibility="collapsed",
    )


def _set_aside(key: AnswerKey) -> None:
    if len(key.entries) == 1 and not key.set_aside:
        return
    with st.expander(t("solve.set_aside", count=len(key.set_aside)), key="set_aside"):
        hidden = ["…"] if len(key.set_aside) > _ASIDE_SHOWN else []
        show(tag("ul", (tag("li", line) for line in [*key.set_aside[:_ASIDE_SHOWN], *hidden])), css="quiet")
        with st.form(f"add_{len(key.entries)}", border=False):
            text = st.text_area(t("solve.add_text"), height=80)
            if st.form_submit_button(t("solve.add"), icon=":material/add:"):
                try:
                    change_key(lambda key: editing.add(pipeline_for(), key, text))
                except SuanshuError as error:
                    show_error(error)
                else:
                    st.rerun()
