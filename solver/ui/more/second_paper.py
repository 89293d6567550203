"""Paper B, a paper of its own on the Solve page: making it, and keeping it in step with the first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import streamlit as st

from solver.classroom.key import AnswerKey
from solver.classroom.library.papers import SavedPaper
from solver.classroom.practice import DEFAULT_SEED
from solver.classroom.practice.second_paper import followed, renewing, second_paper
from solver.core.messages import SuanshuError, message
from solver.core.paper import Item
from solver.solving.assembly import Solved
from solver.ui.clicks import pressed
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import tag
from solver.ui.models import pipeline_of
from solver.ui.solve.redrawing import save
from solver.ui.solve.state import add_paper, current_paper, show_paper

LARGEST_SEED = 9999
_AREA = "paper_b"


def open_second_paper() -> None:
    """The one that she has already, if she has."""
    if not (first := current_paper()) or not first.key:
        return
    store = library().store
    known = _find((store.get(_AREA, paper=first.id) or b"").decode())
    if known and known.key and known.key.renews and known.key.renews.paper == first.id:
        show_paper(known.id)
    else:
        with st.spinner(t("more.renewing")):
            key = _renewed(first.id, first.key, DEFAULT_SEED)
        add_paper(key, message("more.paper"))
        store.put(_AREA, "", st.session_state["paper"].encode(), paper=first.id)
    st.session_state["shows_results"] = True


def brought_up_to_date(paper: SavedPaper) -> SavedPaper:
    """Any paper but a paper B is left as it is."""
    renews = paper.key and paper.key.renews
    if not renews or not (first := _find(renews.paper)) or not (key := first.key):
        return paper
    renew = renewing(renews.seed, _Lazily(key))
    with suppress(SuanshuError):  # A library that can't be written to still shows it.
        return library().papers.change(paper.id, None, lambda second: followed(key, second, renew))
    return paper


def show_renewal(key: AnswerKey) -> None:
    """Under paper B's title: the way back to the first paper, and the number set."""
    if not key.renews or not (first := _find(key.renews.paper)) or not (first_key := first.key):
        return

    def draw_again() -> None:
        seed = st.session_state["paper_seed"]
        save(lambda _: _renewed(first.id, first_key, seed), message("more.did_seed", seed=seed))

    with st.container(horizontal=True, vertical_alignment="bottom", key="renewal"):
        st.session_state["paper_seed"] = min(max(key.renews.seed, 1), LARGEST_SEED)
        title, hint = t("more.seed"), t("more.paper_seed_help")
        st.number_input(title, 1, LARGEST_SEED, key="paper_seed", help=hint, width=150, on_change=draw_again)
        if pressed(t("more.first_paper"), key="first_paper", icon=":material/arrow_back:"):
            show_paper(first.id)
            st.rerun()
        st.html(tag("p", t("more.follows"), css="quiet"), width="content")


def _renewed(paper: str, key: AnswerKey, seed: int) -> AnswerKey:
    return second_paper(key, seed, renewing(seed, _Lazily(key)), paper)


def _find(paper: str) -> SavedPaper | None:
    with suppress(SuanshuError):
        return library().papers.open(paper)
    return None


class _Lazily:
    """Few items need the model to be renewed, so it is loaded only for those."""

    def __init__(self, key: AnswerKey) -> None:
        self.name, self._key = key.model, key

    def solve(self, questions: Sequence[Item]) -> Iterator[Solved]:
        return pipeline_of(self._key).solve(questions)
