"""Bar charts made of buttons, so that a bar filters the cases, from the keyboard too."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import streamlit as st

from solver.ui.failures import address
from solver.ui.failures.words import name_group
from solver.ui.markup import plain


class Bar(NamedTuple):
    group: str
    """It goes into the style sheet, so it is never a user's text."""
    length: float
    figure: str
    detail: str = ""
    interval: tuple[float, float] = (0, 0)
    colour: Literal["accent", "amber", "red"] = "accent"


def show_bars(facet: str, bars: Sequence[Bar]) -> None:
    rules = []
    with st.container(gap="xxsmall"):
        for bar in bars:
            key, (low, high) = f"bar_{facet}_{bar.group}", bar.interval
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
