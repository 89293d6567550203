"""The operator confusion matrix, the reliability diagram, and accuracy against coverage."""

from collections.abc import Sequence
from typing import get_args

import plotly.graph_objects as go
import streamlit as st

from solver.core.expression import WHOLE_DIVISIONS, Operator
from solver.core.printer import SCHOOL_SIGNS
from solver.research.evaluation.metrics import interval, write_share
from solver.research.evaluation.report import Report
from solver.research.failures.analysis import Analysis
from solver.research.failures.calibration import Band, calibration_error, coverage, reliability
from solver.ui.failures import address
from solver.ui.failures.words import name_group, write_count, write_interval
from solver.ui.language import t
from solver.ui.markup import show, tag
from solver.ui.plots import ACCENT, AMBER, GREY, RED, label, show_plot

_CELL = 46
_MOST_POINTS = 1000


def show_confusion(analysis: Analysis) -> None:
    if not (counts := analysis.confusion()):
        st.info(t("failures.no_equations"), icon=":material/info:")
        return
    used = {operator for pair in counts for operator in pair}
    signs = [SCHOOL_SIGNS[operator] for operator in (*get_args(Operator), "=") if operator in used]
    worst = max((count for (gold, ours), count in counts.items() if gold != ours), default=1)
    groups = [f"{gold},{ours}" for gold, ours in counts]
    # A heat map's cells can't be selected, so these are square markers.
    cells = go.Scatter(
        x=[SCHOOL_SIGNS[ours] for _, ours in counts],
        y=[SCHOOL_SIGNS[gold] for gold, _ in counts],
        text=[f"{count:,}" for count in counts.values()],
        mode="markers+text",
        textfont_size=14,
        marker={
            "symbol": "square",
            "size": _CELL - 4,
            "color": [ACCENT if gold == ours else RED for gold, ours in counts],
            "opacity": [0.3 if g == o else 0.12 + 0.6 * count / worst for (g, o), count in counts.items()],
            "line": {"width": _outlines("confusion", groups), "color": "black"},
        },
        hovertext=[label(name_group("confusion", group)) for group in groups],
        hovertemplate="%{hovertext}: %{text}<extra></extra>",
    )
    axis = {"type": "category", "categoryarray": signs, "showgrid": False, "fixedrange": True}
    figure = go.Figure(cells)
    figure.update_xaxes(axis, title=t("failures.model_operator"), side="top", range=[-0.5, len(signs) - 0.5])
    figure.update_yaxes(axis, title=t("failures.gold_operator"), range=[len(signs) - 0.5, -0.5])
    figure.update_layout(xaxis_tickfont_size=16, yaxis_tickfont_size=16)
    side = _CELL * len(signs) + 80
    with st.container(horizontal=True, gap="large", vertical_alignment="center"):
        # Its cells have a fixed size, so on a phone it scrolls rather than shrinks.
        with st.container(width="content", key="scrolls"):
            _show_filtering(figure, "confusion", groups, height=side, width=side + 10)
        legend = [tag("p", t("failures.whole_divisions"))] if used & {*WHOLE_DIVISIONS} else []
        show(tag("p", t("failures.confusion_key")), legend, css="quiet aside")


def show_confidence(report: Report) -> None:
    if not (bands := reliability(report.results)):
        st.info(t("failures.no_answers"), icon=":material/info:")
        return
    left, right = st.columns(2, gap="large")
    with left:
        show(t("failures.reliability"), css="caption")
        _show_filtering(_reliability(bands), "confidence", [band.name for band in bands], height=280)
        error = f"{calibration_error(bands):.1%}"
        show(tag("small", t("failures.reliability_key", error=error), css="quiet"))
    with right:
        show(t("failures.coverage"), css="caption")
        show_plot(_coverage(report), "coverage", height=280)
        show(tag("small", t("failures.coverage_key"), css="quiet"))


def _reliability(bands: Sequence[Band]) -> go.Figure:
    shares = [band.right / band.total for band in bands]
    intervals = [interval(band.right, band.total) for band in bands]
    middles = [sum(map(int, band.name.split("-"))) / 200 for band in bands]
    bars = go.Bar(
        x=middles,
        y=shares,
        width=0.092,
        marker={
            "color": ACCENT,
            "opacity": 0.6,
            "line_width": _outlines("confidence", [b.name for b in bands]),
        },
        error_y={
            "array": [high - share for share, (_, high) in zip(shares, intervals, strict=True)],
            "arrayminus": [share - low for share, (low, _) in zip(shares, intervals, strict=True)],
            "color": GREY,
            "thickness": 1.2,
        },
    )
    # A band with no right answer has no bar, so its count can be selected too.
    counts = go.Scatter(
        x=middles,
        y=[1.06] * len(bands),
        text=[f"{band.total:,}" for band in bands],
        mode="markers+text",
        marker={"size": 20, "opacity": 0},
    )
    figure = go.Figure([bars, counts]).update_traces(
        hovertext=[f"{name_group('confidence', b.name)}: {_describe(b.right, b.total)}" for b in bands],
        hoverinfo="text",
    )
    figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line={"color": GREY, "dash": "dot"})
    return _with_shares(figure, t("failures.by_confidence"), [0, 1.12])


def _coverage(report: Report) -> go.Figure:
    rows, cuts = len(report.results), coverage(report.results)
    cuts = cuts[:: -(len(cuts) // _MOST_POINTS + 1)][::-1]
    shares = [cut.right / cut.answered for cut in cuts]
    curve = go.Scatter(
        x=[cut.answered / rows for cut in cuts],
        y=shares,
        mode="lines" if cuts[1:] else "markers",
        hovertext=[f"≥ {cut.confidence:.1%}: {_describe(cut.right, cut.answered)}" for cut in cuts],
        hoverinfo="text",
    )
    figure = go.Figure(curve)
    right, confident = report.counts()["right_when_confident"]
    if confident:
        shares.append(right / confident)
        figure.add_scatter(
            x=[confident / rows],
            y=shares[-1:],
            mode="markers+text",
            text=[t("status.confident")],
            textposition="bottom center",
            marker={"color": AMBER, "size": 11},
            hovertext=[_describe(right, confident)],
            hoverinfo="text",
        )
    return _with_shares(figure, t("failures.share_answered"), [max(0, min(shares) - 0.1), 1.02])


def _with_shares(figure: go.Figure, across: str, heights: list[float]) -> go.Figure:
    figure.update_xaxes(title=across, range=[0, 1.05], tickformat=".0%", fixedrange=True)
    figure.update_yaxes(title=t("failures.figure_solve"), range=heights, tickformat=".0%", fixedrange=True)
    return figure.update_layout(showlegend=False)


def _describe(right: int, total: int) -> str:
    return f"{write_share(right, total)} ({write_interval(right, total)} · {write_count(right, total)})"


def _outlines(facet: str, groups: Sequence[str]) -> list[int]:
    return [3 * (group == address.filters().get(facet)) for group in groups]


def _show_filtering(figure: go.Figure, facet: str, groups: Sequence[str], height: int, **size: int) -> None:
    """Each trace has a point for each group, and a click on one filters by it."""
    # A new key for each state of the filter gives a fresh chart, which has forgotten its own selection.
    key = f"chart_{facet}_{''.join(map(str, _outlines(facet, groups)))}"

    def filter_cases() -> None:
        for point in st.session_state[key].selection.points[:1]:
            address.toggle(facet, groups[point["point_index"]])

    show_plot(figure, key, height, on_select=filter_cases, selection_mode="points", **size)
