"""The downloads."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from solver.classroom.exports import MEDIA_TYPES
from solver.classroom.files import Copy, has_labels, key_file, sheet_language
from solver.classroom.key import AnswerKey
from solver.classroom.practice.offers import load_asker
from solver.classroom.practice.step_questions import label_key, unlabelled
from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.markup import show
from solver.ui.models import pipeline_for

if TYPE_CHECKING:
    from solver.solving.pipeline import Pipeline

_GROUPS: dict[str, tuple[Copy, tuple[str, ...]]] = {
    "key": ("key", ("docx", "html", "xlsx", "csv")),
    "pupils": ("pupils", ("docx", "html")),
    "guided": ("guided", ("docx", "html")),
    "saved": ("key", ("json",)),
}
_MEDIA_TYPES = MEDIA_TYPES | {"json": "application/json"}
_NOTICEABLE_WAIT = 15


def show_hand_out(key: AnswerKey, name: str = "") -> None:
    """`name` goes before each file's own, so that paper B's don't take the place of paper A's."""
    waiting = len(unlabelled(key))
    with st.popover(
        t("solve.download"),
        icon=":material/download:",
        type="primary",
        key="hand_out",
        disabled=not key.entries,
    ):
        pipeline = None
        with suppress(SuanshuError):  # A saved key is handed out even where no model loads.
            pipeline = pipeline_for() if waiting else None
        if unreviewed := sum(entry.needs_review for entry in key.entries):
            show(t("solve.still_marked", count=unreviewed), css="doubts")
        for group, (copy, formats) in _GROUPS.items():
            show(t(f"solve.group_{group}"), css="caption")
            with st.container(horizontal=True):
                for file_format in formats:
                    st.download_button(
                        t(f"solve.format_{file_format}"),
                        partial(_file, key, file_format, copy, pipeline),
                        "-".join(filter(None, (name, f"{t(f'solve.file_{group}')}.{file_format}"))),
                        _MEDIA_TYPES[file_format],
                        key=f"download_{group}_{file_format}",
                        on_click="ignore",
                    )
        if waiting > _NOTICEABLE_WAIT and key.shows_labels:
            show(t("solve.labels_pending", count=waiting), css="quiet")


def _file(key: AnswerKey, file_format: str, copy: Copy, pipeline: "Pipeline | None") -> bytes:
    # Saving never waits: the questions that are missing are written when the file is opened.
    if pipeline and file_format != "json" and has_labels(key, copy):
        with suppress(SuanshuError):
            key = label_key(load_asker(pipeline), key)
    return key_file(key, file_format, sheet_language(key), copy)
