"""The downloads."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from solver.classroom.exports import MEDIA_TYPES
from solver.classroom.exports.handout import KeyStyle
from solver.classroom.exports.in_place import in_place_format
from solver.classroom.files import Copy, answered_file, has_labels, key_file, sheet_language
from solver.classroom.key import AnswerKey
from solver.classroom.library.papers import File, SavedPaper
from solver.classroom.practice.offers import load_asker
from solver.classroom.practice.step_questions import label_key, unlabelled
from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import show
from solver.ui.models import pipeline_for

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline

_GROUPS: dict[str, tuple[Copy, KeyStyle, tuple[str, ...]]] = {
    "key": ("key", "worked", ("docx", "html", "xlsx", "csv")),
    "short": ("key", "short", ("docx", "html")),
    "pupils": ("pupils", "worked", ("docx", "html")),
    "guided": ("guided", "worked", ("docx", "html")),
    "class": ("key", "class", ("html",)),
    "saved": ("key", "worked", ("json",)),
}
_MEDIA_TYPES = MEDIA_TYPES | {"json": "application/json", "pdf": "application/pdf"}
_NOTICEABLE_WAIT = 15


def show_hand_out(key: AnswerKey, name: str = "", paper: SavedPaper | None = None) -> None:
    """`name` goes before each file's own. If `paper` came as a Word file or a PDF, that is offered first."""

    def button(group: str, file_format: str, content: Callable[[], bytes]) -> None:
        st.download_button(
            t("class_view.save" if group == "class" else f"solve.format_{file_format}"),
            content,
            "-".join(filter(None, (name, f"{t(f'solve.file_{group}')}.{file_format}"))),
            _MEDIA_TYPES[file_format],
            key=f"download_{group}_{file_format}",
            on_click="ignore",
            type="primary" if group == "in_place" else "secondary",
        )

    waiting = len(unlabelled(key))
    panel = st.popover(
        t("solve.download"),
        icon=":material/download:",
        type="primary",
        key="hand_out",
        disabled=not key.entries,
    )
    with panel, st.container(key="downloads"):
        pipeline = None
        with suppress(SuanshuError):  # A saved key is handed out even where no model loads.
            pipeline = pipeline_for() if waiting else None
        if unreviewed := sum(entry.needs_review for entry in key.entries):
            show(t("solve.still_marked", count=unreviewed), css="doubts")
        if paper and (own_format := in_place_format(paper.file_name or "")):
            show(t("solve.group_in_place"), css="caption")
            button(
                "in_place", own_format, partial(_answered, key, partial(library().papers.original, paper.id))
            )
        for group, (copy, style, formats) in _GROUPS.items():
            show(t(f"solve.group_{group}"), css="caption")
            with st.container(horizontal=True):
                for file_format in formats:
                    button(group, file_format, partial(_file, key, file_format, copy, style, pipeline))
        if waiting > _NOTICEABLE_WAIT and key.shows_labels:
            show(t("solve.labels_pending", count=waiting), css="quiet")


def _file(
    key: AnswerKey, file_format: str, copy: Copy, style: KeyStyle, pipeline: "Pipeline | None"
) -> bytes:
    # Saving never waits: the questions that are missing are written when the file is opened.
    if pipeline and file_format != "json" and style != "short" and has_labels(key, copy):
        with suppress(SuanshuError):
            key = label_key(load_asker(pipeline), key)
    return key_file(key, file_format, sheet_language(key), copy, style)


def _answered(key: AnswerKey, fetch: Callable[[], File | None]) -> bytes:
    if (original := fetch()) is None:  # Deleted in another tab.
        raise SuanshuError("exports.in_place_needs_paper")
    return answered_file(key, sheet_language(key), *original)
