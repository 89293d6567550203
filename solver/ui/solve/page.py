"""The Solve page: the text box, the examples and the upload."""

import streamlit as st

from solver.classroom.library.papers import File, SavedPaper, Source
from solver.core.limits import MEGABYTE
from solver.core.messages import SuanshuError
from solver.papers.files import MAX_FILE_BYTES, as_one_file
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.library import library
from solver.ui.markup import plain, scroll_to, show, show_error, tag
from solver.ui.models import model_names
from solver.ui.more.second_paper import brought_up_to_date
from solver.ui.papers.recent import show_recent
from solver.ui.solve.key_list import show_key
from solver.ui.solve.labelling import collect_labels
from solver.ui.solve.opening import open_source
from solver.ui.solve.photos import show_camera
from solver.ui.solve.state import current_paper, keep_address, paper_id, show_paper
from solver.ui.typing_watch import watch_typing

_BOX = "sheet_text"


def show_solve_page() -> None:
    collect_labels()
    paper = _open()
    key = paper and paper.key
    with st.container(key="intro_away" if key else "intro"):
        if not key:
            show(tag("h1", t("solve.title")), tag("p", t("solve.lead"), css="quiet"), css="intro")
    _fill_box(paper)
    _inputs(paper)
    with st.container(key="outcome"):
        try:
            _carry_out_request(paper)
        except SuanshuError as error:
            st.session_state["solve_fault"] = error
        if fault := st.session_state.pop("solve_fault", None):
            st.session_state["refused_uploads"] = st.session_state.get("uploads", ())
            show_error(fault)
            scroll_to("outcome")
    if key:
        show_key(key)
    else:
        show_recent(but=paper and paper.id)


def _open() -> SavedPaper | None:
    try:
        keep_address()
        return brought_up_to_date(library().papers.open(paper)) if (paper := paper_id()) else None
    except SuanshuError as error:
        st.session_state["solve_fault"] = error
        st.session_state.pop("foot_fault", None)
        show_paper(None)
        return None


def _text_of(paper: SavedPaper | None) -> str:
    return "" if paper is None else paper.text if paper.draft is None else paper.draft


def _fill_box(paper: SavedPaper | None) -> None:
    """Only with text that didn't come from the box, or she would lose what she has typed since."""
    text = _text_of(paper)
    if _BOX not in st.session_state or st.session_state.get("box_holds") != text:
        st.session_state.update({_BOX: text, "box_holds": text})


def _keep_text(text: str) -> None:
    paper, seen = current_paper(), st.session_state.get("box_holds")
    if text == seen:
        return
    try:
        if paper:
            library().papers.keep_draft(paper.id, None if text == paper.text else text, seen)
        else:
            show_paper(library().papers.start(text))
        st.session_state.update(box_holds=text, refused_file=None)
    except SuanshuError as error:
        st.session_state["solve_fault"] = error


def _inputs(paper: SavedPaper | None) -> None:
    typing, uploading = st.columns([3, 1])
    with typing:
        st.text_area(
            t("solve.text"),
            key=_BOX,
            placeholder=t("solve.placeholder"),
            height=150,
            on_change=lambda: _keep_text(st.session_state[_BOX]),
        )
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="solve_row"):
            st.button(t("solve.solve"), key="solve", type="primary", shortcut="Ctrl+Enter", on_click=_solve)
            if paper and paper.key:
                st.button(
                    t("solve.new"), key="new_paper", icon=":material/add:", on_click=show_paper, args=(None,)
                )
            st.html(tag("span", t("solve.examples"), css="quiet examples"), width="content")
            for name, text in examples(current_language()).items():
                st.button(
                    t(f"examples.{name}"),
                    key=f"example_{name}",
                    on_click=_request,
                    args=(Source(text),),
                    size="small",
                )
            watch_typing([_BOX], lambda typed: _keep_text(typed.get(_BOX, st.session_state[_BOX])))
    with uploading:
        _uploader()


def _uploader() -> None:
    name = f"file_{st.session_state.get('files_opened', 0)}"

    def chosen() -> None:
        # What was refused stays in the uploader, and is no page of what she chooses next.
        held, refused = st.session_state[name], st.session_state.get("refused_uploads", ())
        new = [file for file in held if file.file_id not in refused] or held
        st.session_state["uploads"] = [file.file_id for file in held]
        # A picker gives its files in any order, and a camera numbers its photos as they were taken.
        files = [File(file.name, file.getvalue()) for file in new]
        _request_files(sorted(files, key=lambda file: (len(file.name), file.name)))

    with st.container(key="sheet_file"):
        # No list of types: our own message for a .doc says what to do, and Streamlit's doesn't.
        st.file_uploader(
            t("solve.file"),
            key=name,
            on_change=chosen,
            accept_multiple_files=True,
            max_upload_size=MAX_FILE_BYTES // MEGABYTE,
        )
    # The browser refuses a large file without telling the server, so the style sheet shows this.
    show(
        tag("small", t("solve.file_kinds"), css="quiet"),
        tag("p", t("solve.file_too_large"), css="doubts too-large"),
    )
    show_camera(_request_files)
    if len(names := model_names()) > 1:
        with st.popover(t("steps.model"), type="tertiary", icon=":material/tune:"):
            st.radio(t("solve.model"), names, format_func=plain, key="sheet_model", persist_state="session")


def _request(source: Source | None) -> None:
    st.session_state["request"] = source


def _request_files(files: list[File]) -> None:
    try:
        source = Source(file=File(*as_one_file(files))) if files else None
    except SuanshuError as error:
        st.session_state["solve_fault"], source = error, None
    st.session_state["refused_file"] = source
    _request(source)


def _solve() -> None:
    """What she gave last: a file that she has just chosen, the box's text, or the paper's own file."""
    text, paper = st.session_state[_BOX], current_paper()
    file = library().papers.original(paper.id) if paper and not text.strip() else None
    _request(st.session_state.get("refused_file") or (Source(file=file) if file else Source(text)))


def _carry_out_request(paper: SavedPaper | None) -> None:
    """A click elsewhere stops the run, so the request stays until it has been met or refused."""
    if (source := st.session_state.get("request")) is None:
        return
    try:
        open_source(source, paper)
    except SuanshuError:
        _request(None)
        raise
    st.session_state.update(request=None, refused_file=None, shows_results=True)
    st.session_state["files_opened"] = st.session_state.get("files_opened", 0) + bool(source.file)
    st.rerun()
