"""The open case: where it parts from the gold tree, its tag, and an edit of it."""

import re
from urllib.parse import quote

import streamlit as st

from solver.core.messages import SuanshuError
from solver.core.printer import write_school
from solver.language.script import has_chinese
from solver.research.failures.analysis import Case
from solver.research.failures.editing import Edited, solve_edited
from solver.research.failures.study import Study
from solver.ui.chips import text_with_chips
from solver.ui.failures.case_view import CaseView, Drawing, Side, side, status_mark
from solver.ui.failures.svg import SVG, tree_svg
from solver.ui.failures.tagging import row_key, show_tag_editor
from solver.ui.failures.web_page import write_web_page
from solver.ui.language import chosen_language, current_language, t
from solver.ui.markup import show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.page import STEPS_PAGE
from solver.ui.steps.address import Address
from solver.ui.tree import chips_for


def show_case(study: Study, case: Case) -> None:
    view, divergence = CaseView(study, case), case.finding.divergence
    show(view.heading(), view.parting() or "")
    with st.container(horizontal=True, vertical_alignment="center"):
        # Step by step takes word problems, and no bare sums.
        if (text := case.finding.decoded_text) and has_chinese(text):
            label = t("failures.open_step", step=divergence.step + 1) if divergence else t("failures.open")
            _link_to_steps(label, text, study.model, divergence.step if divergence else 0)
        _offer_files(view)
    _show_sides(*view.sides())
    show_tag_editor(study.tags, case.row)
    with st.expander(t("failures.edit"), "edit" in st.query_params, icon=":material/edit:"):
        _show_editor(view)


def _offer_files(view: CaseView) -> None:
    """They are made once the menu is open, because that click also brings a note that was just typed."""
    menu = st.popover(
        t("failures.save"), icon=":material/download:", type="tertiary", key="save_menu", on_change="rerun"
    )
    if not menu.open:
        return
    stem = f"case-{re.sub(r'[^0-9A-Za-z-]+', '_', view.row.id)[:40]}"
    files = {"case": (write_web_page(view), f"{stem}.html", "text/html")}
    for name, (_, drawing) in zip(("gold", "model"), view.sides(), strict=True):
        if drawing:
            files[name] = (tree_svg(drawing).encode(), f"{stem}-{name}.svg", SVG)
    for name, file in files.items():
        menu.download_button(
            t(f"failures.save_{name}"), *file, key=f"save_{name}", on_click="ignore", width="stretch"
        )


def _show_sides(*sides: Side) -> None:
    for column, (heading, drawing) in zip(st.columns(len(sides)), sides, strict=True):
        with column:
            show(heading)
            if drawing:
                # As an image, since `st.html` drops SVG.
                source = f"data:{SVG};charset=utf-8,{quote(tree_svg(drawing))}"
                show(tag("img", src=source, alt=write_school(drawing.tree)), css="drawn-tree")


def _link_to_steps(label: str, text: str, model: str, step: int = 0) -> None:
    parameters = (
        Address(text=text, model=model, by_model=True).parameters()
        | {"step": str(step + 1)}
        | chosen_language()
    )
    st.page_link(STEPS_PAGE, label=label, icon=":material/account_tree:", query_params=parameters)


def _show_editor(view: CaseView) -> None:
    """The edit is part of the address, so a reload decodes it again."""
    model, row = view.study.model, view.row
    key = f"edit_{row_key(row)}"
    text = st.query_params.get("edit", "") if st.query_params.get("case") == row.id else ""

    def submit() -> None:
        st.query_params.update(case=row.id, edit=st.session_state[key])

    with st.form(f"form_{key}", border=False):
        st.text_area(t("failures.edited_text"), text or row.text, key=key, label_visibility="collapsed")
        st.form_submit_button(t("failures.decode_edit"), key="decode_edit", type="primary", on_click=submit)
    if not text:
        return
    owner, edited = st.session_state.get("failures_edit", (None, None))
    try:
        if owner != (model, key, text):
            edited = solve_edited(pipeline_for(model), view.finding, text)
            st.session_state["failures_edit"] = (model, key, text), edited
    except SuanshuError as error:
        show_error(error)
    else:
        _show_edited(view, edited)


def _show_edited(view: CaseView, edited: Edited) -> None:
    solution, trace, drawing = edited.solution, edited.trace, None
    findings = []
    if edited.keeps_method is not None:
        findings.append(t("failures.same_method" if edited.keeps_method else "failures.new_method"))
    if edited.follows_gold is not None:
        findings.append(t("failures.follows_gold" if edited.follows_gold else "failures.not_gold"))
    if solution.status == "unsolved":
        findings += [doubt.render(current_language()) for doubt in solution.doubts]
    if trace:
        show(tag("p", text_with_chips(trace.problem, False), css="question"))
        if tree := trace.formulation().plain:
            drawing = Drawing(tree, chips_for(tree, trace.problem))
    if findings:
        show((tag("p", finding) for finding in findings), css="narration findings")
    mark = status_mark(solution.status, solution.confidence)
    _show_sides(
        view.model_side(t("failures.before")),
        side(t("failures.after"), drawing, solution.written_answer, mark, written=solution.expression),
    )
    if trace:
        _link_to_steps(t("failures.open_edit"), trace.problem.text, view.study.model)
