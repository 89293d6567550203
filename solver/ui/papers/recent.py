"""A paper in a list, and the last few for Solve's empty page."""

from datetime import UTC, datetime, timedelta

import streamlit as st

from solver.classroom.editing import set_headings
from solver.classroom.library.index import Listed
from solver.core.messages import message
from solver.ui.language import chosen_language, t
from solver.ui.library import library
from solver.ui.markup import plain, show, tag
from solver.ui.page import SOLVE_PAGE, script

_RECENT = 5
_LONGEST_NAME = 30


def name_of(paper: Listed) -> str:
    opening = " ".join(paper.opening.split())
    return (
        paper.title or opening[:_LONGEST_NAME] + "…" * (len(opening) > _LONGEST_NAME) or t("papers.untitled")
    )


def retitle(paper: str, title: str) -> None:
    library().papers.change(paper, message("solve.did_headings"), lambda key: set_headings(key, title))


def show_listed(paper: Listed) -> None:
    with st.container(gap=None, key=f"listed_{paper.id}"):
        st.page_link(
            SOLVE_PAGE, label=plain(name_of(paper)), query_params={"paper": paper.id} | chosen_language()
        )
        when = datetime.fromtimestamp(paper.changed, UTC) - timedelta(minutes=st.context.timezone_offset or 0)
        facts = [tag("time", f"{when:%Y-%m-%d %H:%M}")]
        if not paper.is_solved:
            facts.append(tag("span", t("papers.unsolved"), css="status check"))
        else:
            facts.append(tag("span", t("papers.items", count=paper.items)))
            left = t("solve.left", count=paper.to_check) if paper.to_check else t("solve.none_left")
            facts.append(tag("span", left, css="status check" if paper.to_check else "status"))
        show(facts, css="facts quiet")


def show_recent(but: str | None) -> None:
    if not (papers := [paper for paper in library().index.search() if paper.id != but]):
        return
    show(t("papers.recent"), css="section")
    for paper in papers[:_RECENT]:
        show_listed(paper)
    if len(papers) > _RECENT:
        st.page_link(
            script("papers"), label=t("papers.all"), icon=":material/folder:", query_params=chosen_language()
        )
