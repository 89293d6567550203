"""The Dataset page: pick the data, narrow it, and see its rows, its charts or its audit."""

from functools import partial

import streamlit as st

from solver.core.messages import SuanshuError
from solver.research.browsing.export import MOST_WORKBOOK_ROWS, ROW_MEDIA_TYPES, export_rows
from solver.research.browsing.index import Index
from solver.research.browsing.query import Query, select
from solver.research.browsing.words import Mask
from solver.ui.address import one_of
from solver.ui.dataset.address import query_in_address, switch
from solver.ui.dataset.audit import show_audit
from solver.ui.dataset.charts import show_charts
from solver.ui.dataset.filters import clear_filters, show_filters
from solver.ui.dataset.indexes import open_index, progress
from solver.ui.dataset.listing import show_listing
from solver.ui.language import t
from solver.ui.markup import show, show_error, tag
from solver.ui.sources import pick_source

_VIEWS = ("rows", "charts", "audit")


def show_dataset_page() -> None:
    show(tag("h1", t("dataset.title")), css="intro")
    if source := pick_source("dataset"):
        with st.container():
            index = open_index(source)
        query = query_in_address()
        show_filters(index, query)
        try:
            _show_found(index, query)
        except SuanshuError as error:
            show_error(error)


def _show_found(index: Index, query: Query) -> None:
    with progress(t("dataset.cutting")) as on_progress:
        found = select(index, query, on_progress)
    view = one_of("view", _VIEWS)
    toolbar = st.container(horizontal=True, vertical_alignment="center", key="dataset_toolbar")
    with toolbar:
        switch("view", t("dataset.view"), {name: t(f"dataset.view_{name}") for name in _VIEWS})
        count = t("dataset.count", count=f"{found.sum():,}", total=f"{len(index):,}")
        st.html(tag("b", count, css="row-count"), width="content")
        if query._replace(by="any") != Query():
            st.button(t("dataset.clear"), key="dataset_clear", type="tertiary", on_click=clear_filters)
        st.space("stretch")
        exporting = st.container(width="content")
    if not found.any():
        st.info(t("dataset.no_match"), icon=":material/search_off:")
    elif view == "audit":
        listed = show_audit(index, found)
        with exporting:
            _offer_export(index, listed)
    else:
        with exporting:
            _offer_export(index, found)
        (show_charts if view == "charts" else show_listing)(index, found)


def _offer_export(index: Index, rows: Mask) -> None:
    count = int(rows.sum())
    with st.popover(t("dataset.export"), icon=":material/download:", disabled=not count):
        show(t("dataset.export_note", count=f"{count:,}"), css="quiet")
        with st.container(horizontal=True):
            for row_format, media_type in ROW_MEDIA_TYPES.items():
                if row_format != "xlsx" or count <= MOST_WORKBOOK_ROWS:
                    st.download_button(
                        {"xlsx": "Excel"}.get(row_format, row_format.upper()),
                        partial(export_rows, index, rows, row_format),
                        f"{index.source.name}-rows.{row_format}",
                        media_type,
                        key=f"dataset_export_{row_format}",
                        on_click="ignore",
                    )
