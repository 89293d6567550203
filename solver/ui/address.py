"""Reading a choice from a page's address, and coming back to it."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

Option = TypeVar("Option", bound=str)
ON_EVERY_PAGE = ("lang", "paper")


def one_of(name: str, options: Sequence[Option]) -> Option:
    """The address's choice, if it is on offer, or else the first."""
    return next((option for option in options if option == st.query_params.get(name)), options[0])


def keep_place(page: str) -> None:
    """Note the page's address. The header's links carry none, so they lead back to the one last noted."""
    parameters = {
        name: st.query_params.get_all(name) for name in st.query_params if name not in ON_EVERY_PAGE
    }
    if parameters:
        st.session_state[f"place_on_{page}"] = parameters
    elif earlier := st.session_state.get(f"place_on_{page}"):
        st.query_params.update(earlier)


def forget_place(page: str) -> None:
    st.session_state.pop(f"place_on_{page}", None)
