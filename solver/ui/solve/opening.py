"""Solving what she brought, into the paper on show or into a new one."""

from io import BytesIO

import streamlit as st

from solver.classroom.editing import continues, make_key
from solver.classroom.files import open_file, open_text
from solver.classroom.key import AnswerKey
from solver.classroom.library.papers import SavedPaper, Source
from solver.core.messages import LANGUAGES, SuanshuError, message
from solver.core.paper import Paper
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.library import library
from solver.ui.models import pipeline_for
from solver.ui.solve.photos import keep_crops
from solver.ui.solve.state import MAX_QUESTIONS, show_paper
from solver.ui.turns import TOO_FEW_TO_WAIT, TakingTurns

_PROGRESS_FROM = 20


def open_source(source: Source, paper: SavedPaper | None) -> None:
    """Only an edit of the paper on show takes its place. Otherwise that paper stays as it was."""
    papers, action = library().papers, message("solve.did_solve")
    read = _read(source)
    if isinstance(read, AnswerKey):
        show_paper(papers.add(read, action, came_from=paper and paper.id).id)
        return
    if paper and _takes(paper, read, source):
        keep_crops(paper.id, read)
        papers.solve(paper.id, action, lambda key: _solve(read, key), source)
        show_paper(paper.id)
        return
    added = papers.add(_solve(read, paper and paper.key), action, source, paper and paper.id)
    keep_crops(added.id, read)
    show_paper(added.id)
    if paper and paper.draft == source.text:
        papers.keep_draft(paper.id, None, paper.draft)


def _read(source: Source) -> Paper | AnswerKey:
    if source.file:
        bar = st.empty()

        def show_page(done: int, total: int) -> None:
            bar.progress(done / total, t("pictures.progress", page=done + 1, total=total))

        try:
            return open_file(source.file.name, BytesIO(source.file.content), MAX_QUESTIONS, show_page)
        finally:
            bar.empty()
    if not source.text.strip():
        raise SuanshuError("input.empty")
    return open_text(source.text, MAX_QUESTIONS)


def _takes(paper: SavedPaper, sheet: Paper, source: Source) -> bool:
    if (has_other_text := paper.draft not in (None, source.text)) or paper.key is None:
        return not has_other_text
    if _is_example(paper.text) and _is_example(source.text):
        return paper.text == source.text or not any(entry.is_touched for entry in paper.key.entries)
    return continues(paper.key, sheet)


def _is_example(text: str) -> bool:
    return any(text in examples(language).values() for language in LANGUAGES)


def _solve(sheet: Paper, earlier: AnswerKey | None) -> AnswerKey:
    with st.empty():
        pipeline = TakingTurns(pipeline_for(st.session_state.get("sheet_model")))

        def show_progress(done: int, total: int) -> None:
            if done % _PROGRESS_FROM == 0:
                st.progress(done / total, t("solve.progress", done=done, total=total))

        if len(sheet.items) > TOO_FEW_TO_WAIT:
            show_progress(0, len(sheet.items))
        key = make_key(pipeline, sheet, earlier, show_progress, current_language())
        st.empty()
    return key
