"""A button whose click is never lost."""

from typing import Any

import streamlit as st


def pressed(label: str, key: str, **options: Any) -> bool:
    """In place of `if st.button(...)`, which is true for one run alone.

    A timer's tick may share that run, and start the page again before the button is reached.
    """
    note = f"pressed_{key}"
    st.button(label, key, on_click=st.session_state.update, args=({note: True},), **options)
    return bool(st.session_state.pop(note, False))
