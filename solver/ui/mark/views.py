"""The report by what is left to check, by item and by pupil."""

from collections.abc import Callable, Mapping

import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey, Entry
from solver.classroom.marking.columns import Column, question_of
from solver.classroom.marking.report import (
    ItemResult,
    Report,
    same_answers_together,
    write_points,
    write_rate,
)
from solver.classroom.marking.retries import retry_of
from solver.core.messages import Message, message
from solver.ui.class_view import offer_class_view
from solver.ui.editor import show_editor, show_quick_answers
from solver.ui.language import current_language, t
from solver.ui.mark.rulings import names_of, question_html, show_answer
from solver.ui.mark.state import faults_on_the_page, go, place
from solver.ui.markup import Html, show, tag
from solver.ui.solve.state import change_key, paper_id

_ITEMS_AT_ONCE, _ANSWERS_AT_ONCE = 6, 25


def show_to_check(report: Report, class_id: str) -> None:
    waiting = [item for item in report.items if any(cell.mark == "check" for cell in item.cells)]
    if not waiting:
        show(t("marking.nothing_to_check"), css="quiet")
    for item in waiting[:_ITEMS_AT_ONCE]:
        with st.container(border=True, gap="xsmall"):
            show(question_html(item.column))
            if item.column.entry.needs_review:
                _confirming(report.key, item)
                continue
            groups = same_answers_together([cell for cell in item.cells if cell.mark == "check"])
            for cells in groups[:_ANSWERS_AT_ONCE]:
                show_answer(cells, class_id)
    if waiting[_ITEMS_AT_ONCE:]:
        show(t("marking.more_to_check", count=len(waiting) - _ITEMS_AT_ONCE), css="quiet")


def _save_key(change: Callable[[AnswerKey], AnswerKey], action: Message) -> None:
    with faults_on_the_page():
        change_key(change, action)


def _confirming(key: AnswerKey, item: ItemResult) -> None:
    """What most of the class wrote is a help in judging the key."""
    column, uid = item.column, item.column.uid
    common = same_answers_together([cell for cell in item.cells if cell.given])[:5]
    doubts = (doubt.render(current_language()) for doubt in column.entry.solution.doubts[:1])
    show(tag("p", " ".join([t("marking.confirm_first"), *doubts]), css="doubts"))
    show((tag("span", tag("b", cells[0].given[:40]), f" ×{len(cells)}") for cells in common), css="facts")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        show_quick_answers(key, uid, _save_key)
        if column.entry.solution.answers:
            action = message("editor.did_accept", item=column.name)
            accepting = (lambda key: editing.accept(key, key.index_of(uid)), action)
            st.button(
                t("solve.accept"),
                f"accept_{uid}",
                icon=":material/check:",
                size="small",
                on_click=_save_key,
                args=accepting,
            )
        _edit_button(uid)
    if place("editing") == uid:
        show_editor(key, uid, change_key, paper=paper_id() or "")


def _edit_button(uid: str) -> None:
    is_open = place("editing") == uid
    st.button(
        t("solve.close" if is_open else "marking.change_key"),
        f"edit_{uid}",
        icon=":material/close:" if is_open else ":material/edit:",
        size="small",
        on_click=lambda: go(editing=None if is_open else uid),
    )


def _choose(name: str, label: str, options: Mapping[str, str], first: str | None) -> str | None:
    """The choice is kept in the address."""
    chosen = place(name) if place(name) in options else first
    st.session_state[f"choose_{name}"] = chosen
    st.selectbox(
        label,
        list(options),
        None,
        options.__getitem__,
        f"choose_{name}",
        placeholder=label,
        label_visibility="collapsed",
        width=360,
        on_change=lambda: go(**{name: st.session_state[f"choose_{name}"]}),
    )
    return chosen


def show_items(report: Report, class_id: str) -> None:
    items = {item.column.uid: item for item in report.items}
    options = {uid: f"{item.column.name}  {item.column.question[:30]}" for uid, item in items.items()}
    with st.container(horizontal=True, vertical_alignment="center"):
        uid = _choose("item", t("marking.overrule"), options, None)
        if missed := tuple(item.column.entry for item in report.items if item.error_rate):
            with st.container(width="content"):
                offer_class_view(lambda: report.key.model_copy(update={"entries": missed}), "missed")
    if uid:
        with st.container(border=True, gap="xsmall"):
            show(question_html(items[uid].column))
            groups = same_answers_together(items[uid].cells)
            for cells in groups[:_ANSWERS_AT_ONCE]:
                show_answer(cells, class_id)
            if groups[_ANSWERS_AT_ONCE:]:
                show(t("marking.more_answers", count=len(groups) - _ANSWERS_AT_ONCE), css="quiet")
            _edit_button(uid)
            if place("editing") == uid:
                show_editor(report.key, uid, change_key, paper=paper_id() or "")
    show(map(_item_html, sorted(report.items, key=lambda item: -(item.error_rate or 0))))


def _item_html(item: ItemResult) -> Html:
    rate = tag(
        "div",
        write_rate(item.error_rate),
        css="rate",
        title=t("marking.error_rate"),
        style=f"--weight: {float(item.error_rate or 0):.2f}",
    )
    groups = (
        tag(
            "li",
            t("marking.group", count=len(cells), mistake=said),
            " ",
            tag("small", names_of(cells), css="quiet"),
        )
        for said, cells in item.mistakes()
    )
    return tag("div", rate, tag("div", question_html(item.column), tag("ul", groups)), css="item-result")


def show_pupils(report: Report, class_id: str) -> None:
    pupils, total = {pupil.id: pupil for pupil in report.pupils}, write_points(report.total)
    options = {each.id: f"{each.name}  {write_points(each.score)} / {total}" for each in report.pupils}
    with st.container(horizontal=True, vertical_alignment="center"):
        pupil = pupils[_choose("pupil", t("marking.pupil"), options, report.pupils[0].id) or ""]
        shows_right = st.toggle(t("marking.show_right"), key="shows_right")
    if not (cells := [cell for cell in pupil.cells if shows_right or cell.mark != "right" or cell.is_ruled]):
        show(t("marking.none_missed"), css="quiet")
    for cell in cells:
        with st.container(border=True, gap="xsmall"):
            show(question_html(cell.column))
            show_answer([cell], class_id, with_names=False)
            if cell.is_missed and (retry := _retry(cell.column)):
                show(f"{t('marking.try_again')} {retry}", css="quiet")


def _retry(column: Column) -> str:
    kept: dict[str, tuple[Entry, str]] = st.session_state.setdefault("retries", {})
    if column.uid not in kept or kept[column.uid][0] != column.entry:
        retry = retry_of(column.entry)
        kept[column.uid] = (
            column.entry,
            f"{question_of(retry)} → {retry.solution.written_answer}" if retry else "",
        )
    return kept[column.uid][1]
