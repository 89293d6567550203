"""Bar charts made of buttons, so that a bar filters the cases, from the keyboard too."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st

from solver.research.evaluation.digests import digest
from solver.ui.failures import address
from solver.ui.failures.svg import SVG, Bar, bars_svg
from solver.ui.failures.words import name_group
from solver.ui.markup import plain, show


def _key(name: str) -> str:
    """It goes into the style sheet, so it is never a user's text."""
    return "bar_" + (name if re.fullmatch(r"[\w-]+", name, re.ASCII) else digest([name])[:16])


def show_title(title: str, facet: str, bars: Sequence[Bar]) -> None:
    """With a button that saves the chart."""
    lines = [(name_group(facet, bar.group), bar) for bar in bars]
    with st.container(horizontal=True, vertical_alignment="center"):
        show(title, css="caption")
        if bars:
            st.download_button(
                "SVG",
                partial(bars_svg, title, lines),
                "chart.svg",
                SVG,
                key=f"svg_{_key(facet + title)}",
                type="tertiary",
                icon=":material/download:",
                on_click="ignore",
            )


def show_bars(facet: str, bars: Sequence[Bar]) -> None:
    rules = []
    with st.container(gap="xxsmall"):
        for bar in bars:
            key, (low, high) = _key(f"{facet}_{bar.group}"), bar.interval
            rules.append(
                f".st-key-{key} {{ --length: {bar.length:.2%}; --low: {low:.2%}; --high: {high:.2%};"
                f" --tone: var(--{bar.colour}); }}"
            )
            detail = f" *{plain(bar.detail)}*" if bar.detail else ""
            st.button(
                f"{plain(name_group(facet, bar.group))}{detail} **{plain(bar.figure)}**",
                key=key,
                type="primary" if address.filters().get(facet) == bar.group else "secondary",
                width="stretch",
                on_click=address.toggle,
                args=(facet, bar.group),
            )
    st.html(f"<style>{' '.join(rules)}</style>")
