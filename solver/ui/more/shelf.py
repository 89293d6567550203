"""The questions on offer, and where the chosen ones go."""

from math import ceil

import streamlit as st

from solver.classroom.practice import MAX_VARIANTS, QUESTION_LIMIT
from solver.classroom.practice.offers import Offers, load_asker, offer_questions
from solver.classroom.practice.papers import with_added
from solver.classroom.practice.shelf import Shelf
from solver.core.messages import Message, SuanshuError, message
from solver.ui.language import t
from solver.ui.markup import plain_message, show, tag
from solver.ui.models import pipeline_for
from solver.ui.more.card import show_item
from solver.ui.more.second_paper import LARGEST_SEED
from solver.ui.more.state import save, shelves
from solver.ui.page import SOLVE_PAGE
from solver.ui.solve.hand_out import show_hand_out
from solver.ui.solve.key_list import CARDS_A_PAGE
from solver.ui.solve.state import add_paper, change_key, current_key, paper_link, set_view
from solver.ui.turns import in_turn


def filled(shelf: Shelf) -> Shelf:
    """With its questions and variants, which are saved as soon as they are written."""
    if shelf.source is None or (shelf.has_questions and not shelf.needs_variants):
        return shelf
    with st.spinner(t("more.writing")):
        pipeline, source = pipeline_for(), shelf.source
        if not shelf.has_questions:
            try:
                written = in_turn(
                    lambda: offer_questions(load_asker(pipeline), source.entries, QUESTION_LIMIT)
                )
            except SuanshuError as error:  # Variants need no writer.
                written = Offers([], error.message)
            shelf = shelves().change(
                shelf.id, lambda old: old if old.has_questions else old.with_questions(written)
            )
            shelves().keep_decodes(shelf, written.found)
        return shelves().change(
            shelf.id, lambda old: old.with_variants(pipeline) if old.needs_variants else old
        )


def show_shelf(shelf: Shelf) -> None:
    _say(shelf.notice)
    if not shelf.offers:
        _say(shelf.why_no_questions)
        return
    _toolbar(shelf)
    show(t("more.questions"), css="section")
    _say(shelf.why_no_questions)
    decoded = shelves().decoded()
    for item in shelf.of_kind("question"):
        show_item(shelf, item, item.name in decoded)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show(t("more.variants"), css="section")
        _number(shelf, "count", t("more.variant_count"), MAX_VARIANTS)
        _number(shelf, "seed", t("more.seed"), LARGEST_SEED, t("more.seed_help"))
    _say(shelf.why_no_variants)
    for item in (variants := shelf.of_kind("variant")):
        show_item(shelf, item)
    if 0 < len(variants) < shelf.count:
        show(t("more.fewer", count=len(variants)), css="quiet")
    for item in shelf.of_kind("original"):
        show(t("more.original"), css="section")
        show_item(shelf, item)


def _toolbar(shelf: Shelf) -> None:
    key, has_all = shelf.chosen_key(), all(item.is_ticked for item in shelf.offers)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        st.html(tag("div", t("more.ticked", count=len(key.entries)), css="counts"), width="content")
        st.button(
            t("more.tick_none" if has_all else "more.tick_all"),
            key="tick_all",
            on_click=save,
            args=(shelf, lambda latest: latest.ticked((item.name for item in shelf.offers), not has_all)),
            size="small",
        )
        st.space("stretch")
        sends = st.button(
            t("more.add_to_key"), key="send", icon=":material/edit_note:", disabled=not key.entries
        )
        show_hand_out(key, t("page.more_questions").replace(" ", "-"))
    if sends:
        if current_key():
            change_key(lambda key: with_added(key, shelf.chosen), message("solve.did_add"))
            set_view(only=None, page=str(ceil(len((current_key() or key).entries) / CARDS_A_PAGE)))
        else:
            add_paper(key, message("solve.did_add"))
        st.switch_page(SOLVE_PAGE, query_params=paper_link())


def _number(shelf: Shelf, name: str, title: str, largest: int, explanation: str | None = None) -> None:
    key = f"variant_{name}"
    st.session_state[key] = getattr(shelf, name)
    st.number_input(
        title,
        1,
        largest,
        key=key,
        help=explanation,
        width=150,
        on_change=lambda: save(shelf, lambda latest: latest.model_copy(update={name: st.session_state[key]})),
    )


def _say(reason: Message | None) -> None:
    if reason:
        st.info(plain_message(reason), icon=":material/info:")
