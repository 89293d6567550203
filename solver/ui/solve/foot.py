"""The bar that stays in view under a paper: what is left to check, Undo and Redo."""

from collections.abc import Callable

import streamlit as st

from solver.classroom.library.papers import SavedPaper
from solver.ui.language import current_language, t
from solver.ui.library import library
from solver.ui.markup import plain, show_error, tag
from solver.ui.solve.redrawing import FOOT, faults_at_the_foot
from solver.ui.solve.state import current_paper, set_view, show_paper


@st.fragment(key=FOOT)
def show_foot() -> None:
    if error := st.session_state.pop("foot_fault", None):
        show_error(error)
    if not (paper := current_paper()) or not paper.key:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="foot"):
        left = sum(entry.needs_review for entry in paper.key.entries)
        words = t("solve.left", count=left) if left else t("solve.none_left")
        saved = [tag("span", t("solve.saved"), css="quiet saved")] if library().database.path else []
        st.html(tag("div", tag("b", words), saved, css="progress"), width="content")
        st.space("stretch")
        if paper.undoes:
            _button("undo", t("solve.undo", what=paper.undoes), on_click=lambda: _step(paper, later=False))
        elif paper.came_from and (earlier := library().index.find(paper.came_from)):
            words = t("solve.undo_to", title=earlier.title) if earlier.title else t("solve.undo_to_earlier")
            _button("undo", words, on_click=lambda: _go_back(earlier.id))
        if paper.redoes:
            hint = plain(paper.redoes.render(current_language()))
            _button("redo", t("solve.redo"), on_click=lambda: _step(paper, later=True), hint=hint)


def _button(name: str, words: str, on_click: Callable[[], None], hint: str | None = None) -> None:
    st.button(plain(words), name, hint, on_click, icon=f":material/{name}:", size="small", wrap=False)


def _step(paper: SavedPaper, later: bool) -> None:
    with faults_at_the_foot():
        library().papers.step(paper.id, paper.revision, later=later)
    set_view(edit=None)
    st.rerun()


def _go_back(paper: str) -> None:
    show_paper(paper)
    st.rerun()
