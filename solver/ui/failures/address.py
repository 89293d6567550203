"""The page's address is its state: each choice and each filter is one parameter."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from solver.research.failures.study import is_filter
from solver.ui.address import Option, one_of


def choose(
    widget: Callable[..., object],
    name: str,
    label: str,
    options: Sequence[Option],
    title: Callable[[Option], str] = str,
    **looks: Any,
) -> Option:
    """A widget that shows a parameter and sets it. The option "" leaves the parameter out."""
    key, choice = f"failures_{name}", one_of(name, options)
    st.session_state[key] = choice
    widget(
        label,
        options,
        format_func=title,
        key=key,
        on_change=lambda: put(name, st.session_state[key]),
        **looks,
    )
    return choice


def put(name: str, value: str | None) -> None:
    if value:
        st.query_params[name] = value
    else:
        st.query_params.pop(name, None)
    if is_filter(name) or name == "split":
        st.query_params.pop("case", None)
    if is_filter(name) or name in ("split", "case"):
        st.query_params.pop("edit", None)
    if name == "against" and not value:
        st.query_params.pop("change", None)


def toggle(name: str, group: str) -> None:
    put(name, None if st.query_params.get(name) == group else group)


def filters() -> dict[str, str]:
    return {
        name: st.query_params[name] for name in st.query_params if is_filter(name) and st.query_params[name]
    }


def clear_filters() -> None:
    for name in filters():
        put(name, None)
