"""Tagging a case, and saving and loading the tags. They live in the session."""

import streamlit as st

from solver.core.messages import SuanshuError
from solver.research.data.rows import Row
from solver.research.failures.study import Study
from solver.research.failures.tags import Tags
from solver.ui.failures.words import name_cause
from solver.ui.language import t
from solver.ui.markup import show, show_error, tag


def current_tags() -> Tags:
    tags: Tags = st.session_state.get("failures_tags", Tags())
    return tags


def show_tag_editor(row: Row) -> None:
    tags = current_tags()
    # A key for each row, so that a note that is committed by a click on another case stays with its own.
    causes, note = (f"tag_{field}_{hash((row.id, row.text))}" for field in ("causes", "note"))
    st.session_state.update({causes: list(tags.of(row).causes), note: tags.of(row).note})

    def keep() -> None:
        state = st.session_state
        state["failures_tags"] = current_tags().with_tag(row, state[causes], state[note])

    left, right = st.columns(2)
    left.multiselect(
        t("failures.causes"),
        tags.causes(),
        format_func=name_cause,
        key=causes,
        on_change=keep,
        accept_new_options=True,
        select_all=False,
        placeholder=t("failures.causes_hint"),
    )
    right.text_area(t("failures.note"), key=note, on_change=keep, height="content")
    if tags:
        show(tag("small", t("failures.tags_last"), css="quiet"))


def show_tags_file(study: Study) -> None:
    with st.popover(t("failures.tags", count=len(study.tags)), icon=":material/sell:", key="tags_menu"):
        st.download_button(
            t("failures.save_tags"),
            study.tags.to_json,
            "tags.json",
            "application/json",
            key="save_tags",
            icon=":material/download:",
            on_click="ignore",
            disabled=not study.tags,
        )
        st.file_uploader(t("failures.load_tags"), key="tags_file", on_change=_load)
        loaded = st.session_state.get("failures_loaded_tags")
        if isinstance(loaded, SuanshuError):
            show_error(loaded)
        elif loaded is not None:
            here = loaded.count_among(case.row for case in study.analysis.cases)
            st.success(t("failures.tags_loaded", count=len(loaded), here=here))


def _load() -> None:
    state = st.session_state
    state["failures_loaded_tags"] = None
    if file := state["tags_file"]:
        try:
            state["failures_loaded_tags"] = Tags.from_json(file.getvalue())
        except SuanshuError as error:
            state["failures_loaded_tags"] = error
        else:
            state["failures_tags"] = current_tags().merged(state["failures_loaded_tags"])
