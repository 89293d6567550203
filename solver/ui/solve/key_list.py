"""The answer key as a list to review."""

from contextlib import suppress
from math import ceil

import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey
from solver.core.messages import SuanshuError, message
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import plain_message, scroll_to, show, tag
from solver.ui.models import pipeline_of
from solver.ui.solve.card import show_card
from solver.ui.solve.foot import show_foot
from solver.ui.solve.head import show_head
from solver.ui.solve.redrawing import card, note_drawn, save
from solver.ui.solve.state import paper_id, set_view, view
from solver.ui.typing_watch import watch_typing

CARDS_A_PAGE = 20
_ASIDE_SHOWN = 200
_TO_ADD = "to add"


def show_key(key: AnswerKey) -> None:
    with st.container(key="results"):
        for notice in key.notices:
            st.warning(plain_message(notice), icon=":material/warning:")
        head = st.container()
    listed = _listed(key)
    pages = ceil(len(listed) / CARDS_A_PAGE)
    page = min(int(wanted), pages) if (wanted := view("page") or "1") in map(str, range(1, 999)) else 1
    shown = listed[(page - 1) * CARDS_A_PAGE : page * CARDS_A_PAGE]
    note_drawn(key, shown)
    with st.container(key="cards"):
        if not listed:
            st.success(t("solve.nothing_to_check"), icon=":material/done_all:")
        above = None
        for uid in shown:
            section = key.entries[key.index_of(uid)].computed.question.section
            if section and section != above:
                show(section, css="section")
            above = section
            st.fragment(show_card, key=card(uid))(uid)
    if pages > 1:
        st.session_state["list_page"] = page
        st.pagination(pages, key="list_page", on_change=_turn_page)
    _set_aside(key)
    with st.bottom:
        show_foot()
    if st.session_state.pop("shows_results", False):
        scroll_to(card(edited) if (edited := view("edit")) in shown else "results")
    with head:  # Last, since for a reopened paper it may have to load the model.
        show_head(shown)


def _listed(key: AnswerKey) -> list[str]:
    """An item that she has just reviewed stays, so that she can read it."""
    if not view("only") or len(key.entries) == 1:
        return [entry.uid for entry in key.entries]
    in_view = st.session_state["view"].get("in_view") or {view("edit")}
    listed = [entry.uid for entry in key.entries if entry.needs_review or entry.uid in in_view]
    st.session_state["view"]["in_view"] = set(listed)
    return listed


def _turn_page() -> None:
    set_view(page=str(st.session_state["list_page"]), edit=None)
    st.session_state["shows_results"] = True


def _set_aside(key: AnswerKey) -> None:
    field = f"add_text_{len(key.entries)}"

    store, paper = library().store, paper_id() or ""
    unsent = (store.get(_TO_ADD, paper=paper) or b"").decode()

    def keep(typed: dict[str, str]) -> None:
        with suppress(SuanshuError):  # Adding it will say so.
            store.put(_TO_ADD, "", typed.get(field, "").encode(), paper=paper)

    def add() -> None:
        text, section = st.session_state[field], st.session_state.get("add_section")
        keep({})
        save(lambda key: editing.add(pipeline_of(key), key, text, section), message("solve.did_add"))

    words = t("solve.set_aside", count=len(key.set_aside)) if key.set_aside else t("solve.add_question")
    with st.expander(words, bool(unsent), key="set_aside"):
        hidden = ["…"] if len(key.set_aside) > _ASIDE_SHOWN else []
        show(tag("ul", (tag("li", line) for line in [*key.set_aside[:_ASIDE_SHOWN], *hidden])), css="quiet")
        with st.form("add", border=False):
            st.text_area(t("solve.add_text"), unsent, key=field, height=80)
            sections = list(
                filter(None, dict.fromkeys(each.computed.question.section for each in key.entries))
            )
            if len(sections) > 1:
                st.selectbox(t("solve.add_section"), sections, len(sections) - 1, key="add_section")
            st.form_submit_button(t("solve.add"), key="add_item", icon=":material/add:", on_click=add)
        watch_typing([field], keep)
