"""Training curves: the validation score and the loss, by epoch."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from solver.research.training.card_files import Epoch
from solver.ui.language import t
from solver.ui.markup import show
from solver.ui.plots import ACCENT, AMBER, GREY, RED, label, show_plot

LEGEND = {"orientation": "h", "y": 1, "yanchor": "bottom"}
_COLOURS = (ACCENT, AMBER, GREY, RED, "#3e8fd8", "#9b6fd3")
_MOST_TICKED_EPOCHS = 12


class Curve(NamedTuple):
    name: str
    """Runs of one name, such as a model's seeds, share a colour and an entry in the legend."""
    epochs: Sequence[Epoch]


def show_curves(curves: Sequence[Curve], score: str, *, stacked: bool) -> None:
    """`score` says what validation measures."""
    places = (st.container(), st.container()) if stacked else st.columns(2, gap="large")
    with places[0]:
        show(score, css="caption")
        show_plot(validation_figure(curves), "validation_curves", 280)
    with places[1]:
        show(t("models.loss"), css="caption")
        show_plot(loss_figure(curves), "loss_curves", 280)


def validation_figure(curves: Sequence[Curve]) -> go.Figure:
    figure = _figure(curves, [[epoch.validation for epoch in epochs] for _, epochs in curves])
    figure.update_yaxes(tickformat=".0%" if _spread(curves) > 0.08 else ".1%", hoverformat=".1%")
    if not _spread(curves):  # Plotly would centre a lone value on an axis from −50% to 150%.
        figure.update_yaxes(range=[0, 1], tickformat=".0%")
    return figure.update_layout(showlegend=len(curves) > 1)


def loss_figure(curves: Sequence[Curve]) -> go.Figure:
    """The summed loss of each run, and for a run alone its parts as well."""
    figure = _figure(curves, [[sum(epoch.losses.values()) for epoch in epochs] for _, epochs in curves])
    epochs = curves[0].epochs
    if len(curves) == 1 and len(epochs[0].losses) > 1:
        for part, colour in zip(epochs[0].losses, cycle(_COLOURS[1:])):
            figure.add_scatter(
                x=[epoch.epoch for epoch in epochs],
                y=[epoch.losses.get(part) for epoch in epochs],
                name=label(_name_loss(part)),
                mode="lines",
                line={"color": colour, "dash": "dot"},
            )
    return figure.update_yaxes(rangemode="tozero", hoverformat=".3f")


def _figure(curves: Sequence[Curve], values: Sequence[list[float]]) -> go.Figure:
    names = [curve.name for curve in curves]
    colours = dict(zip(dict.fromkeys(names), cycle(_COLOURS)))
    figure = go.Figure(layout={"legend": LEGEND, "hovermode": "x unified"})
    for index, ((name, epochs), heights) in enumerate(zip(curves, values, strict=True)):
        figure.add_scatter(
            x=[epoch.epoch for epoch in epochs],
            y=heights,
            name=label(name),
            legendgroup=label(name),
            showlegend=names.index(name) == index,
            mode="lines+markers",
            marker_size=5 if len(epochs) > 1 else 10,
            cliponaxis=False,
            line_color=colours[name],
        )
    is_short = max(map(len, values)) <= _MOST_TICKED_EPOCHS
    return figure.update_xaxes(title=t("models.epoch"), dtick=1 if is_short else None)


def _spread(curves: Sequence[Curve]) -> float:
    scores = [epoch.validation for _, epochs in curves for epoch in epochs]
    return max(scores) - min(scores)


def _name_loss(part: str) -> str:
    return t(f"models.loss_{part}") if part in ("operator", "front", "back", "teacher") else part
