"""The Solve page: the text box, the examples and the upload."""

import streamlit as st

from solver.classroom.editing import make_key
from solver.classroom.files import open_file, open_text
from solver.classroom.key import AnswerKey
from solver.core.messages import SuanshuError
from solver.core.paper import Paper
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import plain, show, show_error, tag
from solver.ui.models import model_names, pipeline_for
from solver.ui.solve.key_list import show_key
from solver.ui.solve.labelling import collect_labels
from solver.ui.solve.state import MAX_QUESTIONS, current_key, replace_key
from solver.ui.turns import TOO_FEW_TO_WAIT, TakingTurns

_PROGRESS_FROM = 20


def show_solve_page() -> None:
    show(tag("h1", t("solve.title")), tag("p", t("solve.lead"), css="quiet"), css="intro")
    _inputs()
    try:
        _carry_out_request()
    except SuanshuError as error:
        show_error(error)
    else:
        st.empty()  # keeps the list in the same place, and so its open panels open
    collect_labels()
    if key := current_key():
        show_key(key)


def _inputs() -> None:
    typing, uploading = st.columns([3, 1])
    with typing:
        st.text_area(
            t("solve.text"),
            key="sheet_text",
            placeholder=t("solve.placeholder"),
            height=150,
            persist_state="session",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                t("solve.solve"),
                key="solve",
                type="primary",
                shortcut="Ctrl+Enter",
                on_click=_request,
                args=("text",),
            )
            st.html(tag("span", t("solve.examples"), css="quiet"), width="content")
            for name, text in examples(current_language()).items():
                st.button(
                    t(f"examples.{name}"),
                    key=f"example_{name}",
                    on_click=_use_example,
                    args=(text,),
                    size="small",
                )
    with uploading:
        # No list of types: our own message for a .doc or a photo says what to do, and Streamlit's doesn't.
        st.file_uploader(t("solve.file"), key="sheet_file", on_change=_request, args=("file",))
        # The browser refuses a large file without telling the server, so the style sheet shows this.
        show(
            tag("small", t("solve.file_kinds"), css="quiet"),
            tag("p", t("solve.file_too_large"), css="doubts too-large"),
        )
        if len(names := model_names()) > 1:
            with st.popover(t("steps.model"), type="tertiary", icon=":material/tune:"):
                st.radio(
                    t("solve.model"), names, format_func=plain, key="sheet_model", persist_state="session"
                )


def _request(source: str) -> None:
    st.session_state["request"] = source


def _use_example(text: str) -> None:
    st.session_state.update(overwritten_text=st.session_state["sheet_text"], sheet_text=text)
    _request("text")


def _carry_out_request() -> None:
    request, file = st.session_state.pop("request", None), st.session_state.get("sheet_file")
    if request == "text" and (text := st.session_state["sheet_text"]).strip():
        _solve(open_text(text, MAX_QUESTIONS))
    elif file and (request == "file" or (request and not current_key())):
        file.seek(0)
        source = open_file(file.name, file, MAX_QUESTIONS)
        if isinstance(source, AnswerKey):
            replace_key(source)
        else:
            _solve(source)
    elif request == "text" and not file:
        raise SuanshuError("input.empty")


def _solve(sheet: Paper) -> None:
    with st.empty():
        pipeline = TakingTurns(pipeline_for(st.session_state.get("sheet_model")))

        def show_progress(done: int, total: int) -> None:
            if done % _PROGRESS_FROM == 0:
                st.progress(done / total, t("solve.progress", done=done, total=total))

        if len(sheet.items) > TOO_FEW_TO_WAIT:
            show_progress(0, len(sheet.items))
        replace_key(make_key(pipeline, sheet, current_key(), show_progress))
        st.empty()
