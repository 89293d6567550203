"""The Papers page: every paper in the library, to find, reopen, rename, copy or delete."""

from collections.abc import Callable
from math import ceil

import streamlit as st

from solver.classroom.library.index import DAYS_IN_THE_BIN, Listed
from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import plain, show, show_error, tag
from solver.ui.papers.backups import show_backups
from solver.ui.papers.recent import name_of, retitle, show_listed
from solver.ui.solve.state import paper_id, show_paper
from solver.ui.unsent import Unsent, digest

PAPERS_A_PAGE = 10
_LONGEST_TITLE = 200
_DELETED_SHOWN = 50


def show_papers_page() -> None:
    show(tag("h1", t("papers.title")), tag("p", t("papers.lead"), css="quiet"), css="intro")
    _carry_out(library().index.erase_deleted)
    _list()
    _bin()
    show_backups()
    _undo_deleting()
    if error := st.session_state.pop("papers_fault", None):
        with st.bottom:
            show_error(error)


def _carry_out(action: Callable[..., object], *arguments: object) -> None:
    try:
        action(*arguments)
    except SuanshuError as error:
        st.session_state["papers_fault"] = error


def _list() -> None:
    words = st.text_input(
        t("papers.search"),
        key="search",
        type="search",
        live="100ms",
        bind="query-params",
        placeholder=t("papers.search"),
        label_visibility="collapsed",
        on_change=lambda: st.session_state.update(papers_page=1),
    )
    papers = library().index.search(words)
    count = t("papers.count", count=f"{len(papers):,}")
    show(count if papers else t("papers.none_found" if words else "papers.none"), css="quiet found")
    pages = ceil(len(papers) / PAPERS_A_PAGE)
    page = st.session_state["papers_page"] = max(1, min(st.session_state.get("papers_page", 1), pages))
    with st.container(gap="xsmall"):
        for paper in papers[(page - 1) * PAPERS_A_PAGE : page * PAPERS_A_PAGE]:
            _row(paper)
    if pages > 1:
        st.pagination(pages, key="papers_page")


def _row(paper: Listed) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"paper_{paper.id}"):
        if st.query_params.get("renaming") == paper.id:
            _renaming(paper)
            return
        show_listed(paper)
        for name, icon, action in (
            ("rename", "edit", lambda paper: st.query_params.update(renaming=paper.id)),
            ("duplicate", "content_copy", _duplicate),
            ("delete", "delete", _delete),
        ):
            st.button(
                t(f"papers.{name}"),
                key=f"{name}_{paper.id}",
                icon=f":material/{icon}:",
                type="tertiary",
                on_click=_carry_out,
                args=(action, paper),
                disabled=name == "rename" and not paper.is_solved,
                size="small",
            )


def _renaming(paper: Listed) -> None:
    form = Unsent(digest(paper.id, "title"), paper.id, paper.id)
    field, longest = form.widget("title"), max(_LONGEST_TITLE, len(paper.title))

    def finish(saves: bool) -> None:
        st.query_params.pop("renaming", None)
        form.forget()
        if saves:
            _carry_out(retitle, paper.id, st.session_state[field])

    with st.form("renaming_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("solve.paper_title"), form.start("title", paper.title), longest, field)
        st.form_submit_button(
            t("editor.save"), key="save_title", type="primary", on_click=finish, args=(True,)
        )
        st.form_submit_button(t("papers.cancel"), on_click=finish, args=(False,))
    form.watch()


def _duplicate(paper: Listed) -> None:
    retitle(library().index.duplicate(paper.id), t("papers.copy_of", title=name_of(paper)))
    st.session_state["papers_page"] = 1


def _delete(paper: Listed) -> None:
    library().index.delete(paper.id)
    if paper.id == paper_id():
        show_paper(None)
    st.query_params["deleted"] = paper.id


def _undo_deleting() -> None:
    """The address names the paper, so that Undo outlives a reload."""
    last = st.query_params.get("deleted")
    if not (paper := next((each for each in library().index.deleted() if each.id == last), None)):
        return
    with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False, key="foot"):
        st.html(tag("div", t("papers.deleted", title=name_of(paper))))
        _bring_back(paper, "undo", key="undo")


def _bring_back(paper: Listed, words: str, key: str) -> None:
    arguments = library().index.bring_back, paper.id
    st.button(
        t(f"papers.{words}"), key, on_click=_carry_out, args=arguments, icon=":material/undo:", size="small"
    )


def _bin() -> None:
    if not (papers := library().index.deleted()):
        return
    with st.expander(t("papers.bin", count=len(papers)), key="bin", icon=":material/delete:"):
        show(t("papers.bin_key", days=DAYS_IN_THE_BIN), css="quiet")
        for paper in papers[:_DELETED_SHOWN]:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html(tag("div", name_of(paper)))
                _bring_back(paper, "bring_back", key=f"bring_back_{paper.id}")
        with st.popover(t("papers.erase"), type="tertiary"):
            st.button(
                plain(t("papers.erase_all", count=len(papers))),
                key="erase",
                type="primary",
                on_click=_carry_out,
                args=(library().index.erase_deleted, 0),
            )
