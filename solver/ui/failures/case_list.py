"""The cases that the filters leave, a page at a time, beside the one that is open."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import streamlit as st

from solver.research.failures.analysis import Case
from solver.research.failures.export import write_csv, write_jsonl
from solver.research.failures.slices import ANY, NONE
from solver.research.failures.study import Study
from solver.ui.failures import address
from solver.ui.failures.case import show_case
from solver.ui.failures.tagging import show_tags_file
from solver.ui.failures.words import name_cause, name_facet, name_group
from solver.ui.language import t
from solver.ui.markup import plain, show, tag

_A_PAGE = 10
_CHARACTERS_SHOWN = 60
_FILES = {"csv": (write_csv, "text/csv"), "jsonl": (write_jsonl, "application/jsonl")}


def show_cases(study: Study) -> None:
    _drop_stale_filters(study)
    cases = study.cases(address.filters())
    with st.container(horizontal=True, vertical_alignment="center", key="cases_bar"):
        wrong = sum(not study.is_right(case) for case in cases)
        counts = t(f"failures.case_counts_{study.measure}", count=f"{len(cases):,}", wrong=f"{wrong:,}")
        show(tag("b", t("failures.cases")), " ", tag("span", counts, css="quiet"), css="cases-title")
        _choose_filters(study)
        show_tags_file(study)
        _offer_files(study, cases)
    with st.container(horizontal=True, gap="xsmall", key="filters"):
        _show_filters()
    if not cases:
        st.info(t("failures.no_cases"), icon=":material/search_off:")
        return
    opened = _opened(study, cases)
    listing, detail = st.columns([1, 2.6], gap="medium")
    with listing:
        _show_page(study, cases, opened)
    with detail, st.container(border=True, key="case"):
        if opened:
            show_case(study, opened)
        else:
            _say_where(study, st.query_params["case"])


def _drop_stale_filters(study: Study) -> None:
    """After a change of model, split or rival, those that would leave no case."""
    subject = (study.source.digest, study.part, study.model, study.rival and study.rival.name, study.measure)
    if st.session_state.get("failures_subject", subject) != subject:
        kept: dict[str, str] = {}
        for name, group in address.filters().items():
            if study.cases(kept | {name: group}):
                kept[name] = group
            else:
                del st.query_params[name]
    st.session_state["failures_subject"] = subject


def _say_where(study: Study, row_id: str) -> None:
    """For a link to a case that isn't among these rows."""
    splits = [split for split, rows in study.source.splits.items() if any(row.id == row_id for row in rows)]
    st.warning(plain(t("failures.case_elsewhere" if splits else "failures.no_such_case", id=row_id)))
    for split in splits:
        st.button(
            t("failures.open_in", split=t(f"failures.split_{split}")),
            key=f"case_in_{split}",
            on_click=st.query_params.update,
            kwargs={"split": split},
        )


def _choose_filters(study: Study) -> None:
    address.choose(
        st.selectbox,
        "answer",
        t("failures.by_answer"),
        ("", "wrong", "right"),
        lambda group: name_group("answer", group or "all"),
        label_visibility="collapsed",
        width=180,
    )
    address.choose(
        st.selectbox,
        "tag",
        t("failures.by_tag"),
        list(dict.fromkeys(["", ANY, NONE, *study.tags.causes(), address.filters().get("tag", "")])),
        lambda group: name_group("tag", group) if group else t("failures.whatever_tags"),
        label_visibility="collapsed",
        width=200,
    )


def _offer_files(study: Study, cases: Sequence[Case]) -> None:
    """They are offered once the menu is open, because that click also brings a note that was just typed."""
    menu = st.popover(t("failures.export"), icon=":material/download:", key="export_menu", on_change="rerun")
    if not menu.open:
        return
    with menu:
        show(t("failures.export_cases", count=f"{len(cases):,}"))
        with st.container(horizontal=True):
            for extension, (write, media_type) in _FILES.items():
                st.download_button(
                    extension.upper(),
                    partial(write, study, cases),
                    f"cases.{extension}",
                    media_type,
                    key=f"export_{extension}",
                    on_click="ignore",
                )


def _show_filters() -> None:
    for name, group in address.filters().items():
        words = t("failures.filter", name=name_facet(name), group=name_group(name, group))
        st.button(
            plain(words),
            key=f"unfilter_{name}",
            icon=":material/close:",
            icon_position="right",
            on_click=address.put,
            args=(name, None),
        )
    if len(address.filters()) > 1:
        st.button(t("failures.clear"), key="unfilter", type="tertiary", on_click=address.clear_filters)


def _opened(study: Study, cases: Sequence[Case]) -> Case | None:
    """It stays open when a new tag takes it out of the list."""
    if not (row_id := st.query_params.get("case")):
        return cases[0]
    return next((case for case in study.analysis.cases if case.row.id == row_id), None)


def _open(case: Case) -> None:
    address.put("case", case.row.id)


def _show_page(study: Study, cases: Sequence[Case], opened: Case | None) -> None:
    page = next((index for index, case in enumerate(cases) if case is opened), 0) // _A_PAGE
    with st.container(gap="xxsmall", key="case_list"):
        for case in cases[page * _A_PAGE : (page + 1) * _A_PAGE]:
            st.button(
                _label(study, case),
                key=f"open_{case.place}",
                type="primary" if case is opened else "secondary",
                width="stretch",
                on_click=_open,
                args=(case,),
            )
    if len(cases) > _A_PAGE:
        st.session_state["cases_page"] = page + 1
        st.pagination(
            ceil(len(cases) / _A_PAGE),
            max_visible_pages=5,
            key="cases_page",
            on_change=lambda: _open(cases[(st.session_state["cases_page"] - 1) * _A_PAGE]),
        )


def _label(study: Study, case: Case) -> str:
    mark = "✓" if study.is_right(case) else "✗"
    facts = [case.row.id, name_group("class", case.finding.failure_class)]
    if example := study.example(case):
        facts.insert(1, t(f"failures.split_{example.split}"))
    facts += map(name_cause, study.tags.of(case.row).causes)
    heading, text = (
        " ".join(each.split()) for each in (" · ".join(facts), case.row.text[:_CHARACTERS_SHOWN])
    )
    return f"**{plain(f'{mark} {heading}')}** {plain(text)}"
