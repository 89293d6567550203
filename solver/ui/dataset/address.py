"""The page's state lives in its address, and each widget shows one parameter."""

from collections.abc import Callable

import streamlit as st

from solver.research.browsing.query import SEARCHES, Query
from solver.ui.address import Option, one_of

FILTERS = ("split", "grade", "operations", "operator", "constant", "kind", "template", "word")


def query_in_address() -> Query:
    return Query(
        search=st.query_params.get("q", ""),
        by=one_of("by", SEARCHES),
        splits=listed("split"),
        grades=tuple(map(int, listed("grade"))),
        operator_counts=tuple(map(int, listed("operations"))),
        operators=listed("operator"),
        constants=listed("constant"),
        kinds=listed("kind"),
        templates=listed("template"),
        words=listed("word"),
    )


def listed(name: str) -> tuple[str, ...]:
    values = dict.fromkeys(filter(None, st.query_params.get_all(name)))
    is_count = name in ("grade", "operations")
    return tuple(value for value in values if not is_count or (value.isdecimal() and len(value) < 4))


def change(**parameters: str | list[str]) -> None:
    """An empty value takes its parameter out. Any other change makes the chosen row a thing of the past."""
    kept: dict[str, str | list[str]] = {name: st.query_params.get_all(name) for name in st.query_params}
    st.query_params.from_dict(
        {name: value for name, value in (kept | {"row": ""} | parameters).items() if value}
    )


def bind(name: str, value: object, default: str = "") -> tuple[str, Callable[[], None]]:
    """The key and the callback of a widget that shows this value of a parameter.

    Streamlit's own binding would put the translated labels in the address.
    """
    key = f"dataset_{name}"
    st.session_state[key] = value
    return key, lambda: change(**{name: "" if st.session_state[key] == default else st.session_state[key]})


def switch(name: str, label: str, labels: dict[Option, str]) -> None:
    """A row of buttons for a parameter. The first is the default."""
    options = list(labels)
    key, on_change = bind(name, one_of(name, options), default=options[0])
    st.segmented_control(
        label,
        options,
        format_func=labels.__getitem__,
        required=True,
        key=key,
        on_change=on_change,
        label_visibility="collapsed",
    )
