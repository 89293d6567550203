"""Lengths, operator counts, templates and frequent words. A click on a bar lists its rows."""

from collections.abc import Callable, Sequence
from math import ceil

import plotly.graph_objects as go
import streamlit as st

from solver.research.browsing.index import Index
from solver.research.browsing.summary import length_bars, operator_bars, tally
from solver.research.browsing.words import Mask
from solver.ui.dataset.address import change, listed
from solver.ui.dataset.indexes import progress
from solver.ui.language import t
from solver.ui.markup import show, tag
from solver.ui.plots import label, show_plot

Bars = Sequence[tuple[str, int]]

_RANKED = 15
_MOST_TICKS = 10


def show_charts(index: Index, among: Mask) -> None:
    lengths, operators = st.columns(2, gap="large")
    templates, words = st.columns(2, gap="large")
    with lengths:
        _chart("lengths", t("dataset.chart_lengths"), t("dataset.note_lengths"), length_bars(index, among))
    with operators:
        counts = operator_bars(index, among)
        _chart(
            "operators",
            t("dataset.chart_operators"),
            t("dataset.note_click"),
            [(bar, rows.total()) for bar, rows in counts.items()],
            lambda bar: change(view="", operations=list(map(str, counts[bar]))),
        )
    with templates:
        found = tally(index, "template", among)
        note = t("dataset.note_templates", count=f"{len(found):,}", once=f"{list(found.values()).count(1):,}")
        _ranking("template", t("dataset.chart_templates"), note, found.most_common(_RANKED))
    with words:
        with progress(t("dataset.cutting")) as on_progress:
            frequent = index.words(on_progress).frequent(among, _RANKED)
        _ranking("word", t("dataset.chart_words"), t("dataset.note_words"), frequent)


def _ranking(by: str, title: str, note: str, bars: Bars) -> None:
    def narrow(bar: str) -> None:
        """The search and the other filters stay, so the rows listed are those that the bar counts."""
        change(view="", **{by: [*listed(by), bar] if by == "word" else bar})

    _chart(by, title, note, bars, narrow, lying=True)


def _chart(
    name: str,
    title: str,
    note: str,
    bars: Bars,
    on_click: Callable[[str], None] | None = None,
    lying: bool = False,
) -> None:
    show(
        tag("div", title, css="section"),
        tag("small", note if bars else t("dataset.nothing_to_chart"), css="quiet"),
    )
    if not bars:
        return
    names, counts, key = (
        [label(bar) for bar, _ in bars],
        [count for _, count in bars],
        f"dataset_chart_{name}",
    )
    hover = [label(t("dataset.bar", name=bar, count=f"{count:,}")) for bar, count in bars]
    figure = go.Figure(go.Bar(hovertext=hover, hoverinfo="text"))
    categories = {"type": "category", "fixedrange": True, "automargin": True}
    if lying:
        figure.update_traces(
            x=counts,
            y=names,
            orientation="h",
            texttemplate="%{x:,}",
            textposition="outside",
            cliponaxis=False,
        )
        figure.update_yaxes(autorange="reversed", dtick=1, **categories)
        figure.update_xaxes(visible=False, range=[0, max(counts) * 1.12])
    else:
        figure.update_traces(x=names, y=counts)
        figure.update_xaxes(dtick=ceil(len(bars) / _MOST_TICKS), tickangle=0, **categories)

    def on_select() -> None:
        if on_click and (points := st.session_state[key]["selection"]["points"]):
            on_click(bars[points[0]["point_index"]][0])

    height = 30 + 26 * len(bars) if lying else 230
    show_plot(figure, key, height, on_select=on_select if on_click else "ignore", selection_mode="points")
