"""Hearing of text as it is typed, so that a reload in mid-sentence loses none of it."""

from collections.abc import Callable, Sequence

import streamlit as st

from solver.ui.markup import browser_script


@st.fragment
def watch_typing(fields: Sequence[str], keep: Callable[[dict[str, str]], None]) -> None:
    """`fields` are widgets' keys, of letters, digits and underscores. `keep` is given their texts."""
    name = f"typing_{fields[0]}"

    def heard() -> None:
        typed = st.session_state[name].get("typed") or {}
        keep({field: typed[field] for field in fields if isinstance(typed.get(field), str)})

    browser_script("typing")(key=name, data=" ".join(fields), on_typed_change=heard)
