"""Table 3 as a chart: the generator's accuracy by count of operators, ours beside the thesis's."""

import plotly.graph_objects as go

from solver.research.training.reproduction.estimates import Estimate, counted_share, share
from solver.research.training.reproduction.published import BY_OPERATOR_COUNT
from solver.research.training.reproduction.results import Results
from solver.research.training.reproduction.tables import name_length, operator_counts
from solver.ui.language import t
from solver.ui.model_cards.curves import LEGEND
from solver.ui.plots import ACCENT, GREY


def length_figure(results: Results) -> go.Figure:
    counts, marks = operator_counts(results), results.marks("generator", "literal")
    theirs = {count: counted_share(right, rows) for count, (rows, right) in enumerate(BY_OPERATOR_COUNT)}
    ours = {count: share(marks[:, counts == count]) for count in theirs if count in counts}
    dots = [
        _dots(t("reproduction.column_thesis"), theirs, GREY, "diamond"),
        _dots(t("reproduction.column_literal"), ours, ACCENT, "circle"),
    ]
    figure = go.Figure(dots, {"legend": LEGEND, "scattermode": "group", "scattergap": 0.7})
    figure.update_xaxes(type="category", title=t("reproduction.column_operators"))
    return figure.update_yaxes(tickformat=".0%", hoverformat=".1%")


def _dots(name: str, shares: dict[int, Estimate], colour: str, symbol: str) -> go.Scatter:
    return go.Scatter(
        x=[name_length(count) for count in shares],
        y=[each.value for each in shares.values()],
        error_y={
            "array": [each.high - each.value for each in shares.values()],
            "arrayminus": [each.value - each.low for each in shares.values()],
            "width": 0,
        },
        name=name,
        mode="markers",
        cliponaxis=False,
        marker={"color": colour, "size": 9, "symbol": symbol},
    )
