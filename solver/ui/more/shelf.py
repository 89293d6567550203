"""The questions on offer, and where the chosen ones go."""

from math import ceil

import streamlit as st

from solver.classroom.practice import MAX_VARIANTS, QUESTION_LIMIT
from solver.classroom.practice.offers import Offer, is_bare_story, load_asker, offer_questions, offer_variants
from solver.classroom.practice.papers import second_paper, sharing_a_stem, with_added
from solver.core.messages import Message, SuanshuError, message
from solver.ui.language import t
from solver.ui.markup import plain_message, show, tag
from solver.ui.models import pipeline_for
from solver.ui.more.card import show_item
from solver.ui.more.state import Offered, Shelf, items_of
from solver.ui.page import SOLVE_PAGE
from solver.ui.solve.hand_out import show_hand_out
from solver.ui.solve.key_list import CARDS_A_PAGE
from solver.ui.solve.state import add_paper, change_key, current_key, paper_link, set_view
from solver.ui.turns import in_turn

_LARGEST_SEED = 9999


def show_shelf(shelf: Shelf) -> None:
    with st.container(), st.spinner(t("more.writing")):
        if shelf.questions is None:
            _write_questions(shelf)
        if shelf.drawn != (shelf.count, shelf.seed):
            (_draw_paper if shelf.is_paper else _draw_variants)(shelf)
    if shelf.notice:
        _say(shelf.notice)
    if not shelf.items:
        _say(shelf.why_no_questions)
        return
    _toolbar(shelf)
    (_show_paper if shelf.is_paper else _show_problem)(shelf)


def _write_questions(shelf: Shelf) -> None:
    parts = shelf.source.entries
    try:
        pipeline = pipeline_for()
        found, why_none = in_turn(lambda: offer_questions(load_asker(pipeline), parts, QUESTION_LIMIT))
    except SuanshuError as error:  # Variants need no writer.
        found, why_none = [], error.message
    is_a_problem = not is_bare_story(parts) and (found or any(part.solution.answers for part in parts))
    shelf.original = [Offered(parts)] if is_a_problem else []
    shelf.questions, shelf.why_no_questions = items_of(found), why_none


def _draw_variants(shelf: Shelf) -> None:
    parts = shelf.original[0].entries if shelf.original else shelf.source.entries
    questions = [Offer(item.entries) for item in shelf.questions or ()]
    found, shelf.why_no_variants = offer_variants(parts, questions, shelf.count, shelf.seed)
    shelf.kept = [
        item
        for item in (*shelf.kept, *shelf.variants)
        if item.is_ticked or any(e.edited for e in item.entries)
    ]
    kept = {item.entries[0].solution.question.body for item in shelf.kept}
    shelf.variants = items_of(offer for offer in found if offer.entries[0].solution.question.body not in kept)
    shelf.drawn = shelf.count, shelf.seed


def _draw_paper(shelf: Shelf) -> None:
    shelf.paper = second_paper(shelf.source, shelf.seed)
    shelf.variants = [Offered(tuple(parts), is_ticked=True) for parts in sharing_a_stem(shelf.paper.entries)]
    shelf.drawn = shelf.count, shelf.seed


def _toolbar(shelf: Shelf) -> None:
    key, has_all = shelf.chosen_key(), all(item.is_ticked for item in shelf.items)

    def tick_all() -> None:
        for item in shelf.items:
            item.is_ticked = not has_all

    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        st.html(tag("div", t("more.ticked", count=len(key.entries)), css="counts"), width="content")
        st.button(
            t("more.tick_none" if has_all else "more.tick_all"),
            key="tick_all",
            on_click=tick_all,
            size="small",
        )
        st.space("stretch")
        title = t("more.open_as_key" if shelf.is_paper else "more.add_to_key")
        sends = st.button(title, key="send", icon=":material/edit_note:", disabled=not key.entries)
        show_hand_out(key, t("more.paper" if shelf.is_paper else "page.more_questions").replace(" ", "-"))
    if sends:
        if current_key() and not shelf.is_paper:
            change_key(lambda key: with_added(key, shelf.chosen), message("solve.did_add"))
            total = len((current_key() or key).entries)
            set_view(only=None, page=str(ceil(total / CARDS_A_PAGE)))
        else:
            add_paper(key, message("solve.did_add"))
        st.switch_page(SOLVE_PAGE, query_params=paper_link())


def _show_problem(shelf: Shelf) -> None:
    show(t("more.questions"), css="section")
    _say(shelf.why_no_questions)
    for item in shelf.questions or ():
        show_item(shelf, item)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show(t("more.variants"), css="section")
        _number(shelf, "count", t("more.variant_count"), MAX_VARIANTS)
        _number(shelf, "seed", t("more.seed"), _LARGEST_SEED, t("more.seed_help"))
    _say(shelf.why_no_variants)
    for item in (*shelf.kept, *shelf.variants):
        show_item(shelf, item)
    if 0 < (made := len(shelf.kept) + len(shelf.variants)) < shelf.count:
        show(t("more.fewer", count=made), css="quiet")
    for item in shelf.original:
        show(t("more.original"), css="section")
        show_item(shelf, item)


def _show_paper(shelf: Shelf) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        show(t("more.paper_heading"), css="section")
        _number(shelf, "seed", t("more.seed"), _LARGEST_SEED, t("more.paper_seed_help"))
    for notice in shelf.paper.notices if shelf.paper else ():
        st.warning(plain_message(notice), icon=":material/warning:")
    cards, pages = st.container(), ceil(len(shelf.variants) / CARDS_A_PAGE)
    page = st.pagination(pages, key="paper_page", persist_state="session") if pages > 1 else 1
    with cards:
        for item in shelf.variants[(page - 1) * CARDS_A_PAGE : page * CARDS_A_PAGE]:
            show_item(shelf, item)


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
        on_change=lambda: setattr(shelf, name, st.session_state[key]),
    )


def _say(reason: Message | None) -> None:
    if reason:
        st.info(plain_message(reason), icon=":material/info:")
