"""The thesis's claims and tables beside our results, or beside those that the user opens."""

import streamlit as st

from solver.core.messages import SuanshuError
from solver.research.training.reproduction import tables
from solver.research.training.reproduction.cells import Cell, Table, name_finding, say
from solver.research.training.reproduction.results import (
    RESULTS_FILE,
    VARIANTS,
    Results,
    load_results,
    read_results,
)
from solver.ui.language import current_language, t
from solver.ui.markup import Html, plain, show, show_error, tag
from solver.ui.model_cards.curves import Curve, show_curves
from solver.ui.model_cards.lengths import length_figure
from solver.ui.plots import show_plot


def show_reproduction() -> None:
    """The user's file is kept in the session, where it outlives the uploader and a change of language."""
    own = st.session_state.get("own_results")
    with st.container(horizontal=True, vertical_alignment="center", key="runs"):
        heading, download = st.container(), st.container(width="content")
        with st.popover(t("models.open_results"), icon=":material/upload_file:"):
            show(t("models.rerun"), css="quiet small")
            st.file_uploader(RESULTS_FILE, "json", key="results_file", on_change=_take_upload)
        if own:
            st.button(t("models.shipped_results"), key="shipped_results", on_click=_forget_upload)
    if refusal := st.session_state.pop("results_refusal", None):
        show_error(refusal)
    try:
        name, results = own or (None, load_results())
    except SuanshuError as error:
        show_error(error)
        return

    language = current_language()
    if name:
        st.info(plain(t("models.own_results", file=name)), icon=":material/description:")
    with heading:
        show(tables.describe_runs(results).render(language))
    download.download_button(
        t("models.download"),
        tables.report(results, language),
        "reproduction.md",
        "text/markdown",
        on_click="ignore",
        icon=":material/download:",
    )
    _show_results(results)


def _take_upload() -> None:
    if file := st.session_state["results_file"]:
        try:
            results = read_results(file.getvalue())
            if not results.seeds:
                raise SuanshuError("models.unfinished", done=len(results.runs), total=len(VARIANTS))
            st.session_state["own_results"] = file.name, results
        except SuanshuError as error:
            st.session_state["results_refusal"] = error


def _forget_upload() -> None:
    del st.session_state["own_results"]


def _show_results(results: Results) -> None:
    _show_table(tables.claims_table(results))
    _show_table(tables.accuracy_table(results))
    _show_table(tables.ablation_table(results))
    _show_table(tables.length_table(results))
    show_plot(length_figure(results), "accuracy_by_length")

    runs = [run for variant in reversed(VARIANTS) for run in results.runs_of(variant)]
    hardware = ", ".join(dict.fromkeys(run.hardware for run in runs))
    show(
        tag("h2", t("models.curves")),
        tag("p", t("models.kept", hardware=hardware), css="quiet"),
        css="figures",
    )
    curves = [Curve(tables.name_variant(run.variant).render(current_language()), run.curves) for run in runs]
    show_curves(curves, t("models.accuracy"), stacked=False)


def _show_table(table: Table) -> None:
    language = current_language()
    headings = tag("tr", (tag("th", heading.render(language), scope="col") for heading in table.headings))
    rows = (
        tag("tr", tag("th", say(name.text, language), scope="row"), map(_cell, cells))
        for name, *cells in table.rows
    )
    show(
        tag("h2", table.title.render(language)),
        tag("div", tag("table", tag("thead", headings), tag("tbody", rows)), css="scrolls"),
        tag("ul", (tag("li", note.render(language)) for note in table.notes), css="quiet small"),
        css="figures",
    )


def _cell(cell: Cell) -> Html:
    language = current_language()
    parts = [tag("span", say(cell.text, language), css="figure")]
    if cell.finding:
        parts.append(
            tag("span", name_finding(cell.finding).render(language), css=f"verdict {cell.finding.verdict}")
        )
    return tag("td", parts, [tag("small", cell.margin, css="quiet")] if cell.margin else [])
