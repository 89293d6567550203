"""Tagging a case, and saving and loading the tags. Each change goes to the user's library at once."""

from collections.abc import Callable

import streamlit as st

from solver.core.messages import SuanshuError
from solver.research.data.rows import Row
from solver.research.evaluation.digests import digest
from solver.research.failures.study import Study
from solver.research.failures.tags import Tags
from solver.ui.failures.words import name_cause
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import show_error
from solver.ui.typing_watch import watch_typing

_AREA = "tags"
_LONGEST_NOTE = 20_000


def current_tags() -> Tags:
    return _read(library().store.get(_AREA))


def _read(content: bytes | None) -> Tags:
    return Tags.from_json(content) if content else Tags()


def _change(change: Callable[[Tags], Tags]) -> None:
    library().store.update(_AREA, "", lambda content: change(_read(content)).to_json().encode())


def row_key(row: Row) -> str:
    """For a row's widgets. It is the same after a restart, so an open page's typing still finds its row."""
    return digest([row.id, row.text])[:16]


def show_tag_editor(tags: Tags, row: Row) -> None:
    # A key for each row, so that a note that is committed by a click on another case stays with its own.
    causes, note = (f"tag_{field}_{row_key(row)}" for field in ("causes", "note"))
    state, seen = st.session_state, tags.of(row)

    def keep(typed: str | None = None) -> None:
        """`typed` is a note that she is still writing. The next change starts from this one."""
        nonlocal seen
        text = (state[note] if typed is None else typed)[:_LONGEST_NOTE]
        try:
            _change(lambda latest: latest.with_change(row, seen, state[causes], text))
            seen = seen.model_copy(update={"note": text.strip()})
        except SuanshuError as error:
            state[f"{note}_fault"] = error

    # What couldn't be saved stays in its box.
    if fault := state.pop(f"{note}_fault", None):
        show_error(fault)
    else:
        state.update({causes: list(seen.causes), note: seen.note})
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
    right.text_area(t("failures.note"), key=note, on_change=keep, height="content", max_chars=_LONGEST_NOTE)
    watch_typing([note], lambda typed: keep(typed[note]) if typed else None)


def show_tags_file(study: Study) -> None:
    store = library().store
    with st.popover(t("failures.tags", count=len(study.tags)), icon=":material/sell:", key="tags_menu"):
        st.download_button(
            t("failures.save_tags"),
            lambda: _read(store.get(_AREA)).to_json(),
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
            loaded = state["failures_loaded_tags"] = Tags.from_json(file.getvalue())
            _change(lambda latest: latest.merged(loaded))
        except SuanshuError as error:
            state["failures_loaded_tags"] = error
