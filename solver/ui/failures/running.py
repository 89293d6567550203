"""Getting a model's predictions: from the session, from the disk, or by running it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from solver.research.data.catalogue import DATASETS
from solver.research.data.datasets import Source
from solver.research.failures.analysis import Analysis, Predictor
from solver.research.failures.parts import part_rows
from solver.ui.language import t
from solver.ui.markup import plain, show

_MOST_ROWS_UNASKED = 1200
_KEPT_IN_SESSION = 4

Value = TypeVar("Value")


def remembered(key: tuple[str, ...], compute: Callable[[], Value | None]) -> Value | None:
    """In the session, which keeps the last few."""
    kept: dict[tuple[str, ...], Value] = st.session_state.setdefault("failures_kept", {})
    if (value := kept.pop(key, None) or compute()) is not None:
        kept[key] = value
    for old in list(kept)[:-_KEPT_IN_SESSION]:
        del kept[old]
    return value


def analysis_of(model: str, source: Source, part: str) -> Analysis | None:
    """None while a long run waits for the user's word."""
    predictor = Predictor(model, owner=source.owner)
    key = (predictor.digest, source.digest, part)

    def run() -> Analysis | None:
        if source.name in DATASETS and (shared := _shared_analysis(key, predictor, source, part)):
            return shared
        rows = part_rows(source, part)
        if not may_run(model, predictor.rows_to_predict(rows)):
            return None
        with predicting(model, len(rows)) as on_rows:
            return predictor.analyse(rows, on_rows)

    return remembered(key, run)


@st.cache_resource(show_spinner=False, max_entries=2, validate=bool)
def _shared_analysis(
    key: tuple[str, ...], _predictor: Predictor, _source: Source, _part: str
) -> Analysis | None:
    """A public set's, read from the disk once for all sessions. None until every row is predicted."""
    rows = part_rows(_source, _part)
    return None if _predictor.rows_to_predict(rows) else _predictor.analyse(rows)


@contextmanager
def predicting(model: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives the function that moves a progress bar to the rows that are done."""
    bar = st.empty()

    def show_progress(done: int) -> None:
        words = t("failures.predicting", model=model, done=f"{done:,}", total=f"{total:,}")
        bar.progress(done / max(total, 1), plain(words))

    show_progress(0)
    try:
        yield show_progress
    finally:
        bar.empty()


def may_run(model: str, waiting: int, job: str = "run") -> bool:
    """A long run waits for the user's word."""
    if waiting <= _MOST_ROWS_UNASKED:
        return True
    place = st.empty()
    with place.container(border=True):
        show(t("failures.long_run", model=model, count=f"{waiting:,}"))
        is_wanted = st.button(
            t("failures.run"), key=f"{job}_{model}", type="primary", icon=":material/play_arrow:"
        )
    if is_wanted:
        place.empty()
    return is_wanted
