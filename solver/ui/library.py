"""Whose library a session uses."""

import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from solver.classroom.library import Library, library_path
from solver.core.messages import Message, SuanshuError, message

_THIS_COMPUTER = ("localhost", "127.0.0.1")
_SIGNS_OF_A_PROXY = ("forwarded", "x-forwarded-for", "x-real-ip", "via")


def library() -> Library:
    """It isn't tied to the session's thread, so background work may be handed it."""
    headers = st.context.headers
    if headers or "library" not in st.session_state:  # There are none once the browser has left.
        path = path_for({name.lower(): headers[name] for name in headers}, st.context.url)
        if "library" not in st.session_state or st.session_state["library_path"] != path:
            _open(path)
    held: Library = st.session_state["library"]
    return held


def why_not_kept() -> list[Message]:
    """Empty where her work is kept."""
    library()
    reasons: list[Message] = st.session_state["why_not_kept"]
    return reasons


def _open(path: Path | None) -> None:
    """She can still solve and hand out a paper where the file can't be used."""
    try:
        opened, reasons = Library(path), [] if path else [message("library.not_kept")]
    except SuanshuError as error:
        opened, reasons = Library(None), [error.message, message("library.in_memory")]
    st.session_state.update(library=opened, library_path=path, why_not_kept=reasons)


def path_for(headers: Mapping[str, str], address: str | None) -> Path | None:
    """None where the visitor could be anyone: her work then stays in her session.

    A proxy hands on whatever headers it isn't told to set, so one names the user only where the server's
    own settings say so. A proxy's requests come from this computer too, but without a local page's Origin.
    """
    if not headers and address is None:  # There is no server, as under Streamlit's AppTest.
        return library_path()
    if header := os.environ.get("SUANSHU_USER_HEADER"):
        user = headers.get(header.lower())
        return library_path(user) if user else None
    is_local = all(urlsplit(url or "").hostname in _THIS_COMPUTER for url in (headers.get("origin"), address))
    return library_path() if is_local and headers.keys().isdisjoint(_SIGNS_OF_A_PROXY) else None
