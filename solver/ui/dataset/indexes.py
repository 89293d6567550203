"""Each set's index, and the progress of building it."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from solver.research.browsing.index import Index
from solver.research.browsing.tables import OnProgress
from solver.research.data.datasets import Source
from solver.ui.language import t
from solver.ui.sources import UPLOAD


def open_index(source: Source) -> Index:
    index = _own_index(source) if source.name == UPLOAD else _shared_index(source.digest, source)
    with progress(t("dataset.indexing")) as on_progress, st.spinner(t("dataset.preparing"), show_time=True):
        index.table(on_progress)
    return index


@contextmanager
def progress(task: str) -> Iterator[OnProgress]:
    bar = st.empty()

    def show_progress(done: int, total: int) -> None:
        bar.progress(done / total, t("dataset.progress", task=task, done=f"{done:,}", total=f"{total:,}"))

    yield show_progress
    bar.empty()


def _own_index(source: Source) -> Index:
    index: Index | None = st.session_state.get("upload_index")
    if index is None or index.source is not source:
        index = st.session_state["upload_index"] = Index(source)
    return index


@st.cache_resource(show_spinner=False, max_entries=4)
def _shared_index(digest: str, _source: Source) -> Index:
    return Index(_source)
