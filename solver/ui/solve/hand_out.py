"""The downloads."""

from functools import partial

import streamlit as st

from solver.downloads import key_file, sheet_language
from solver.explaining.answer_key import AnswerKey
from solver.exporting import MEDIA_TYPES
from solver.ui.language import t
from solver.ui.markup import show

_GROUPS = {"key": ("docx", "html", "xlsx", "csv"), "pupils": ("docx", "html"), "saved": ("json",)}
_MEDIA_TYPES = MEDIA_TYPES | {"json": "application/json"}


def show_hand_out(key: AnswerKey) -> None:
    with st.popover(t("solve.download"), icon=":material/download:", type="primary", key="hand_out"):
        if unreviewed := sum(entry.needs_review for entry in key.entries):
            show(t("solve.still_marked", count=unreviewed), css="doubts")
        for group, formats in _GROUPS.items():
            show(t(f"solve.group_{group}"), css="caption")
            with st.container(horizontal=True):
                for file_format in formats:
                    st.download_button(
                        t(f"solve.format_{file_format}"),
                        partial(key_file, key, file_format, sheet_language(key), group == "pupils"),
                        f"{t(f'solve.file_{group}')}.{file_format}",
                        _MEDIA_TYPES[file_format],
                        key=f"download_{group}_{file_format}",
                        on_click="ignore",
                    )
