"""The Solve page: the text box, the examples and the upload."""

import streamlit as st

from solver.explaining.answer_key import AnswerKey
from solver.messages import SuanshuError
from solver.reading.worksheet import Worksheet
from solver.review import make_key
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.solve.key_list import show_key
from solver.ui.solve.state import check_size, current_key, store_key
from solver.uploads import open_file, open_text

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
                t("solve.solve"), key="solve", type="primary", width=120, on_click=_request, args=("text",)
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
        show(tag("small", t("solve.file_kinds")), css="quiet")


def _request(source: str) -> None:
    st.session_state["request"] = source


def _use_example(text: str) -> None:
    st.session_state["sheet_text"] = text
    _request("text")


def _carry_out_request() -> None:
    request, file = st.session_state.pop("request", None), st.session_state.get("sheet_file")
    if request == "text" and (text := st.session_state["sheet_text"]).strip():
        _solve(open_text(text))
    elif request and file:
        file.seek(0)
        source = open_file(file.name, file)
        if isinstance(source, AnswerKey):
            _replace_key(source)
        else:
            _solve(source)
    elif request == "text":
        raise SuanshuError("input.empty")


def _solve(sheet: Worksheet) -> None:
    check_size(len(sheet.questions))
    with st.empty():
        pipeline = pipeline_for()

        def show_progress(done: int, total: int) -> None:
            if done % _PROGRESS_FROM == 0:
                st.progress(done / total, t("solve.progress", done=done, total=total))

        _replace_key(make_key(pipeline, sheet, current_key(), show_progress))
        st.empty()


def _replace_key(key: AnswerKey) -> None:
    earlier = current_key()
    store_key(key)
    kept = {entry.origins for entry in key.entries if entry.is_touched}
    if earlier and any(entry.is_touched and entry.origins not in kept for entry in earlier.entries):
        st.session_state["displaced_key"] = earlier
    st.session_state["only_to_check"] = False
