"""The Mark page: a paper's classes, and the report on one of them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from solver.classroom.exports import MEDIA_TYPES
from solver.classroom.files import file_stem
from solver.classroom.key import AnswerKey
from solver.classroom.marking.classes import ClassAnswers
from solver.classroom.marking.report import Report
from solver.core.messages import Language
from solver.ui.language import chosen_language, current_language, t
from solver.ui.library import library
from solver.ui.mark.bringing import show_bringing, show_empty_grid
from solver.ui.mark.grid import show_grid, show_heat_map
from solver.ui.mark.state import (
    NEW,
    change_class,
    classes,
    faults_on_the_page,
    go,
    marker_for,
    place,
    show_class,
)
from solver.ui.mark.views import show_items, show_pupils, show_to_check
from solver.ui.markup import plain, show, show_error, tag
from solver.ui.page import SOLVE_PAGE, script
from solver.ui.papers.recent import name_of
from solver.ui.solve.state import current_key, paper_id

_VIEWS: dict[str, Callable[[Report, str], None]] = {
    "scores": lambda report, _: show_heat_map(report),
    "check": show_to_check,
    "items": show_items,
    "pupils": show_pupils,
    "grid": show_grid,
}
_DOWNLOADS = {"report_excel": "xlsx", "report_word": "docx", "sheets_word": "docx"}
_PAPERS_LISTED = 10


def show_mark_page() -> None:
    key = current_key()
    if key is None or not key.entries:
        _show_papers()
        return
    go(paper=paper_id())
    found: dict[str, ClassAnswers] = {}
    for class_id in classes().ids():
        with faults_on_the_page():
            found |= {class_id: answers} if (answers := classes().open(class_id)) else {}
    shown = place("class") if place("class") in (*found, NEW) else next(iter(found), NEW)
    shown = shown or NEW
    go(**{"class": shown if found else None})
    report = Report(key, found[shown], marker_for) if shown in found else None
    _head(key, found, shown, report)
    # The containers stay, so that what comes after them keeps its place, and the grid its cursor.
    with st.container(key="mark_news"):
        if fault := st.session_state.pop("mark_fault", None):
            show_error(fault)
        _offer_deleted()
    if report:
        _show_report(report, shown)
    else:
        show_bringing(key)


def _show_papers() -> None:
    show(tag("h1", t("page.mark")), tag("p", t("marking.lead"), css="quiet"), css="intro")
    st.page_link(
        SOLVE_PAGE,
        label=t("marking.needs_paper"),
        icon=":material/edit_note:",
        query_params=chosen_language(),
    )
    if papers := [paper for paper in library().index.search() if paper.is_solved]:
        show(t("marking.choose_paper"), css="section")
    for paper in papers[:_PAPERS_LISTED]:
        st.page_link(
            script("mark"), label=plain(name_of(paper)), query_params={"paper": paper.id} | chosen_language()
        )


def _head(key: AnswerKey, found: dict[str, ClassAnswers], shown: str, report: Report | None) -> None:
    lead = [] if found else [tag("p", t("marking.lead"), css="quiet")]
    show(tag("h1", key.title or t("page.mark")), lead, css="intro")
    if not found:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.session_state["class_choice"] = shown if report else None
        st.selectbox(
            t("marking.class"),
            sorted(found, key=lambda each: (found[each].name, each)),
            None,
            lambda each: found[each].name or t("marking.class"),
            "class_choice",
            placeholder=t("marking.class"),
            label_visibility="collapsed",
            width=220,
            on_change=lambda: show_class(st.session_state["class_choice"] or NEW),
        )
        if report:
            st.button(
                t("marking.add_class"), "add_class", icon=":material/add:", on_click=show_class, args=(NEW,)
            )
            _settings(shown, found[shown])
            st.space("stretch")
            _downloads(report)


def _settings(class_id: str, answers: ClassAnswers) -> None:
    field = f"class_name_{class_id}"

    def rename() -> None:
        change_class(
            class_id, lambda each, _: each.model_copy(update={"name": st.session_state[field].strip()})
        )

    def delete() -> None:
        with faults_on_the_page():
            classes().delete(class_id)
            show_class(None)

    with st.popover(t("marking.settings"), type="tertiary", key=f"settings_{class_id}"):
        st.text_input(t("marking.class_name"), answers.name, max_chars=60, key=field, on_change=rename)
        st.button(t("marking.delete"), "delete_class", icon=":material/delete:", on_click=delete)


def _offer_deleted() -> None:
    def restore() -> None:
        with faults_on_the_page():
            show_class(classes().restore())

    if deleted := classes().last_deleted():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(tag("span", t("marking.deleted", name=deleted.name), css="quiet"), width="content")
            st.button(
                t("marking.restore"), "restore_class", icon=":material/undo:", size="small", on_click=restore
            )
            st.button(
                t("marking.forget"), "forget_class", type="tertiary", size="small", on_click=classes().forget
            )


def _downloads(report: Report) -> None:
    stem = file_stem(report.key.model_copy(update={"title": report.title}))
    with st.popover(t("solve.download"), icon=":material/download:", type="primary", key="hand_out"):
        if report.to_check:
            show(t("marking.undecided", count=report.to_check), css="doubts")
        for name, file_format in _DOWNLOADS.items():
            kind = t("marking.pupil_sheets" if name == "sheets_word" else "marking.report")
            st.download_button(
                t(f"marking.{name}"),
                partial(_file, report, name, current_language()),
                "-".join(filter(None, (stem, f"{kind}.{file_format}"))),
                MEDIA_TYPES[file_format],
                key=f"download_{name}",
                on_click="ignore",
                disabled=not report.present,
            )
        show_empty_grid(report.key, [pupil.name for pupil in report.answers.pupils])


def _file(report: Report, name: str, language: Language) -> bytes:
    # Both writers are slow to import.
    from solver.classroom.marking.word import write_word
    from solver.classroom.marking.workbook import write_workbook

    if name == "report_excel":
        return write_workbook(report, language)
    return write_word(report, language, for_pupils=name == "sheets_word")


def _show_report(report: Report, class_id: str) -> None:
    language, view = current_language(), place("view") or ""
    view = view if view in _VIEWS else "scores" if report.present else "grid"
    go(view=view)
    st.session_state["mark_view"] = view
    figures = (tag("span", each) for each in report.summary(language))
    waiting = [tag("p", t("marking.undecided", count=report.to_check), css="doubts")] * bool(report.to_check)
    notices = (tag("li", notice.render(language)) for notice in report.notices())
    st.segmented_control(
        t("marking.view"),
        list(_VIEWS),
        format_func=lambda each: t(f"marking.view_{each}"),
        required=True,
        key="mark_view",
        label_visibility="collapsed",
        on_change=lambda: go(view=st.session_state["mark_view"]),
    )
    # While she types, nothing above the grid may move it.
    if view != "grid":
        show(tag("div", figures, css="counts"), waiting, tag("ul", notices, css="quiet notices"))
    if report.present or view == "grid":
        _VIEWS[view](report, class_id)
    else:
        show(t("marking.no_answers"), css="quiet")
