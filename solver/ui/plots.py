"""Plotly charts in the app's colours and fonts."""

from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

ACCENT, AMBER, RED, GREY = "#1fa088", "#f5a623", "#e5484d", "#8a939b"


def label(text: str) -> str:
    """Plotly reads tags in a label."""
    return escape(text, quote=False)


def show_plot(figure: go.Figure, key: str, height: int = 260, **options: Any) -> Any:
    """`options` go to `st.plotly_chart`, whose result this returns."""
    fonts = st.get_option("theme.font")
    figure.update_layout(
        font_family=fonts,
        hoverlabel_font_family=fonts,
        height=height,
        margin={"l": 0, "r": 0, "t": 10, "b": 0},
        colorway=[ACCENT, AMBER, GREY, RED],
        dragmode=False,
    )
    saving = {"format": "svg", "filename": key, "width": None, "height": None}
    config = {"modeBarButtons": [["toImage"]], "toImageButtonOptions": saving, "displaylogo": False}
    return st.plotly_chart(figure, key=key, config=config, **options)
