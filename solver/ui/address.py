"""Reading a choice from a page's address."""

from collections.abc import Sequence
from typing import TypeVar

import streamlit as st

Option = TypeVar("Option", bound=str)


def one_of(name: str, options: Sequence[Option]) -> Option:
    """The address's choice, if it is on offer, or else the first."""
    return next((option for option in options if option == st.query_params.get(name)), options[0])
