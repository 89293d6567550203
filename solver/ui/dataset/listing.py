"""A table of rows, with the chosen one beside it."""

from collections.abc import Callable
from math import ceil

import numpy as np
import pyarrow as pa
import streamlit as st
from numpy.typing import NDArray

from solver.research.browsing.index import Index
from solver.research.browsing.query import SORTS, ordered
from solver.research.browsing.words import Mask
from solver.research.data.rows import SPLITS
from solver.ui.dataset.address import change
from solver.ui.dataset.row import show_row
from solver.ui.language import t
from solver.ui.markup import plain

Positions = NDArray[np.intp]
Explain = Callable[[int], str]
"""What the audit has to say of the row at a position. The table has room for its first line."""

_ROWS_A_PAGE = 200
_ROWS_IN_VIEW = 11


def show_listing(index: Index, among: Mask, explain: Explain | None = None) -> None:
    sort = st.query_params.get("sort", "")
    positions = ordered(index, among, sort.removeprefix("-"), descending=sort.startswith("-"))
    chosen = _chosen(index, positions)
    page, place = divmod(int(np.argmax(positions == chosen)), _ROWS_A_PAGE)
    is_listed = chosen is not None and bool(among[chosen])
    listing, detail = st.columns([3, 2], gap="medium")
    with listing:
        _table(
            index, positions[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE], [place] * is_listed, explain
        )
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
        if not is_listed:
            key = "dataset.no_such_row" if chosen is None else "dataset.row_not_listed"
            st.warning(plain(t(key, id=st.query_params["row"])), icon=":material/info:")
        if chosen is not None:
            show_row(index, chosen, explain(chosen) if explain and is_listed else "")


def _chosen(index: Index, positions: Positions) -> int | None:
    """The row that the address names, or else the first. Two splits may each have a row with that id."""
    if not (row_id := st.query_params.get("row")):
        return int(positions[0])
    named = np.flatnonzero(index.where("id", row_id))
    preferred = [st.session_state.get("dataset_clicked"), *np.intersect1d(named, positions), *named]
    return next((int(position) for position in preferred if position is not None and position in named), None)


def _sort_by(column: str) -> None:
    """Up, then down, then the set's own order."""
    if column in SORTS:
        change(sort={column: f"-{column}", f"-{column}": ""}.get(st.query_params.get("sort", ""), column))


def _choose(index: Index, position: int) -> None:
    st.session_state["dataset_clicked"] = position
    change(row=index.row(position).id)


def _table(index: Index, positions: Positions, selected: list[int], explain: Explain | None) -> None:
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
    sort = st.query_params.get("sort", "")
    arrows = {sort.removeprefix("-"): " ↓" if sort.startswith("-") else " ↑"}
    # A table keeps its selection by key, and that belongs to one page of rows.
    key = f"dataset_table_{hash((index.source.digest, sort, positions.tobytes()))}"

    def on_select() -> None:
        selection = st.session_state[key]["selection"]
        if selection["columns"]:
            _sort_by(selection["columns"][0])
        elif clicked := [row for row, _ in selection["cells"]] or selection["rows"]:
            _choose(index, positions[clicked[0]])

    st.session_state[key] = {"selection": {"rows": selected, "columns": [], "cells": []}}
    st.dataframe(
        pa.table(columns),
        key=key,
        on_select=on_select,
        # Choosing columns turns off the table's own sorting, which would cover one page of rows, as text.
        selection_mode=["single-row", "single-cell", "single-column"],
        hide_index=True,
        height=min(len(positions), _ROWS_IN_VIEW) * 66 + 38,
        row_height=66,
        placeholder="",
        column_config={
            name: st.column_config.TextColumn(
                t(f"dataset.column_{name}") + arrows.get(name, ""), width=widths[name]
            )
            for name in columns
        },
    )
