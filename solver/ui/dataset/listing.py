"""A table of rows, with the chosen one beside it."""

from collections.abc import Callable
from math import ceil

import numpy as np
import pyarrow as pa
import streamlit as st
from numpy.typing import NDArray

from solver.research.browsing.index import Index
from solver.research.browsing.words import Mask
from solver.research.data.rows import SPLITS
from solver.ui.dataset.address import change
from solver.ui.dataset.row import show_row
from solver.ui.language import t

Positions = NDArray[np.intp]
Explain = Callable[[int], str]
"""What the audit has to say of the row at a position. The table has room for its first line."""

_ROWS_A_PAGE = 200
_ROWS_IN_VIEW = 11


def show_listing(index: Index, among: Mask, explain: Explain | None = None) -> None:
    positions = np.flatnonzero(among)
    chosen = _chosen(index, among)
    page, place = divmod(int(np.searchsorted(positions, chosen)), _ROWS_A_PAGE)
    listing, detail = st.columns([3, 2], gap="medium")
    with listing:
        _table(index, positions[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE], place, explain)
        if len(positions) > _ROWS_A_PAGE:
            st.session_state["dataset_page"] = page + 1
            st.pagination(
                ceil(len(positions) / _ROWS_A_PAGE),
                key="dataset_page",
                on_change=lambda: _choose(
                    index, positions[(st.session_state["dataset_page"] - 1) * _ROWS_A_PAGE]
                ),
            )
    with detail, st.container(border=True, key="dataset_row"):
        show_row(index, chosen, explain(chosen) if explain else "")


def _chosen(index: Index, among: Mask) -> int:
    """The row that the address names, or the first. Two splits may each have a row with that id."""
    named = np.flatnonzero(among & index.where("id", st.query_params.get("row", "")))
    clicked = st.session_state.get("dataset_clicked", -1)
    return int(clicked if clicked in named else named[0] if len(named) else among.argmax())


def _choose(index: Index, position: int) -> None:
    st.session_state["dataset_clicked"] = position
    change(row=index.row(position).id)


def _table(index: Index, positions: Positions, place: int, explain: Explain | None) -> None:
    rows = index.table().take(positions)
    split_names = {split: t(f"dataset.split_{split}") for split in SPLITS}
    columns = {"id": rows["id"]}
    if index.source.is_divided:
        columns["split"] = [split_names[split] for split in rows["split"].to_pylist()]
    columns["text"] = rows["text"]
    if explain:
        columns["finding"] = [explain(int(position)).partition("\n")[0] for position in positions]
    else:
        columns |= {
            name: rows[name] for name in ("expression", "answer") if rows[name].null_count < len(rows)
        }
    widths = {"id": 66, "split": 76, "text": 328, "expression": 116, "answer": 64, "finding": 180}
    # A table keeps its sorting and its selection by key, and these belong to one page of rows.
    key = f"dataset_table_{hash((index.source.digest, positions.tobytes()))}"

    def on_select() -> None:
        selection = st.session_state[key]["selection"]
        if clicked := [row for row, _ in selection["cells"]] or selection["rows"]:
            _choose(index, positions[clicked[0]])

    st.session_state[key] = {"selection": {"rows": [place], "cells": []}}
    st.dataframe(
        pa.table(columns),
        key=key,
        on_select=on_select,
        selection_mode=["single-row", "single-cell"],
        hide_index=True,
        height=min(len(positions), _ROWS_IN_VIEW) * 66 + 38,
        row_height=66,
        placeholder="",
        column_config={
            name: st.column_config.TextColumn(t(f"dataset.column_{name}"), width=widths[name])
            for name in columns
        },
    )
