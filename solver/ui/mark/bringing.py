"""Taking in a class: pasted, from a file, or as an empty grid to fill."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from solver.classroom.exports import MEDIA_TYPES
from solver.classroom.files import file_stem, sheet_language
from solver.classroom.key import AnswerKey
from solver.classroom.marking.classes import ClassAnswers
from solver.classroom.marking.grids import read_classes
from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError
from solver.papers.files import MAX_FILE_BYTES
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.mark.state import classes, faults_on_the_page, show_class
from solver.ui.markup import show, tag
from solver.ui.solve.state import paper_id
from solver.ui.typing_watch import watch_typing

_DRAFT = "pasted class"


def show_bringing(key: AnswerKey) -> None:
    paper = paper_id() or ""
    box, count = f"pasted_{paper}_{st.session_state.get('classes_taken', 0)}", len(classes().ids())
    name = t("marking.class_number", number=count + 1)

    def keep(text: str) -> None:
        with suppress(SuanshuError):  # Marking it will say so.
            library().store.put(_DRAFT, "", text.encode(errors="replace"), paper=paper)

    def pasted() -> None:
        with faults_on_the_page():
            if not (text := st.session_state[box]).strip():
                raise SuanshuError("marking.nothing_pasted")
            _take(read_classes(f"{name}.txt", text.encode("utf-8-sig", "replace"), key))
            library().store.delete(_DRAFT, paper=paper)

    def chosen() -> None:
        with faults_on_the_page():
            if file := st.session_state[f"file_{box}"]:
                _take(read_classes(file.name, file.getvalue(), key))

    def empty() -> None:
        with faults_on_the_page():
            _take([ClassAnswers(name=name)], "grid")

    pasting, uploading = st.columns([3, 1])
    with pasting:
        if box not in st.session_state:
            st.session_state[box] = (library().store.get(_DRAFT, paper=paper) or b"").decode()
        st.text_area(
            t("marking.paste"),
            key=box,
            placeholder=t("marking.paste_hint"),
            height=180,
            on_change=lambda: keep(st.session_state[box]),
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.button(t("marking.mark_them"), "mark_them", type="primary", on_click=pasted)
            st.button(t("marking.type_here"), "type_here", icon=":material/keyboard:", on_click=empty)
            show_empty_grid(key)
            watch_typing([box], lambda typed: keep(typed.get(box, st.session_state.get(box, ""))))
    with uploading:
        with st.container(key="sheet_file"):
            st.file_uploader(
                t("marking.file"),
                key=f"file_{box}",
                on_change=chosen,
                max_upload_size=MAX_FILE_BYTES // MEGABYTE,
            )
        show(
            tag("small", t("marking.file_kinds"), css="quiet"),
            tag("p", t("solve.file_too_large"), css="doubts too-large"),
        )


def show_empty_grid(key: AnswerKey, names: Sequence[str] = ()) -> None:
    st.download_button(
        t("marking.empty_grid"),
        partial(_empty_grid, key, names),
        "-".join(filter(None, (file_stem(key), f"{t('marking.empty_grid')}.xlsx"))),
        MEDIA_TYPES["xlsx"],
        key="download_empty_grid",
        icon=":material/table:",
        on_click="ignore",
    )


def _empty_grid(key: AnswerKey, names: Sequence[str]) -> bytes:
    from solver.classroom.marking.workbook import write_empty_grid  # XlsxWriter is slow to import

    return write_empty_grid(key, sheet_language(key), names)


def _take(found: Sequence[ClassAnswers], view: str | None = None) -> None:
    """Always as new classes, so that nothing that she has typed or ruled is replaced."""
    added = [classes().add(each) for each in found]
    st.session_state["classes_taken"] = st.session_state.get("classes_taken", 0) + 1
    show_class(added[0], view)
