"""Writing each step's question in the background, so that the key appears without waiting for them."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count

import streamlit as st

from solver.classroom.key import AnswerKey, Entry
from solver.classroom.practice.offers import load_asker
from solver.classroom.practice.step_questions import label_entries, unlabelled, with_labels
from solver.core.messages import SuanshuError, message
from solver.ui.language import t
from solver.ui.markup import show
from solver.ui.models import pipeline_for
from solver.ui.solve.redrawing import save
from solver.ui.solve.state import change_key, current_key, paper_id, view

# A session has one batch in hand at a time, so one that is closed costs nothing more.
_WORKER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="labelling")
_BATCH = 10
_SECONDS_BETWEEN_LOOKS = 0.6


def show_labelling(key: AnswerKey, uids: Sequence[str]) -> None:
    """The switch, and the work in hand. The entries on show, `uids`, go first."""
    shown = [index for index, entry in enumerate(key.entries) if entry.uid in uids]
    waiting = unlabelled(key)
    if not waiting and not any(entry.labels for entry in key.entries):
        return
    st.session_state["shows_labels"] = key.shows_labels
    st.toggle(
        t("solve.show_labels"),
        key="shows_labels",
        on_change=lambda: save(
            lambda key: key.model_copy(update={"shows_labels": st.session_state["shows_labels"]}),
            message("solve.did_show_labels"),
        ),
    )
    if not (waiting and key.shows_labels):
        return
    if fault := st.session_state.get("labelling_fault"):
        show(t("practice.no_labels", reason=fault), css="quiet")
        return
    looks = count()
    is_new = st.session_state.get("labelling_paper") != paper_id()
    st.session_state["labelling_paper"] = paper_id()

    @st.fragment(run_every=_SECONDS_BETWEEN_LOOKS)
    def watch() -> None:
        if look := next(looks):  # The first is part of the whole page's run, which has just collected.
            collect_labels()
        now = current_key() or key
        left = unlabelled(now)
        has_news = not left or any(index in waiting and index not in left for index in shown)
        # Drawing the page again would wipe an editor's error message.
        if "labelling_fault" in st.session_state or (has_news and not view("edit")):
            st.rerun()
        if left and (look or not is_new):  # The writer would hold up the first drawing of the key.
            _start(
                [now.entries[index] for index in sorted(left, key=lambda index: index not in shown)[:_BATCH]]
            )
        if left:
            show(t("solve.labelling", count=len(left)), css="quiet")

    watch()


def collect_labels() -> None:
    job: Future[tuple[Entry, ...]] | None = st.session_state.get("labelling_job")
    if job is None or not job.done():
        return
    del st.session_state["labelling_job"]
    try:
        change_key(lambda key: with_labels(key, job.result()), None)
    except SuanshuError as error:
        st.session_state["labelling_fault"] = error.message


def _start(entries: list[Entry]) -> None:
    if "labelling_job" in st.session_state:
        return
    try:
        pipeline = pipeline_for()
    except SuanshuError as error:
        st.session_state["labelling_fault"] = error.message
    else:
        st.session_state["labelling_job"] = _WORKER.submit(
            lambda: label_entries(load_asker(pipeline), entries)
        )
