"""Backing up the library, and restoring it."""

from base64 import b64decode
from datetime import date
from functools import partial
from tempfile import TemporaryFile
from typing import IO

import streamlit as st

from solver.classroom.library.backup import LARGEST_BACKUP, back_up, restore
from solver.core.limits import MEGABYTE
from solver.core.messages import Message, SuanshuError, message
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import browser_script, plain_message, show, show_error
from solver.ui.papers.recent import name_of, retitle


def show_backups() -> None:
    with st.expander(t("papers.backup"), key="backups", icon=":material/backup:"):
        saving, restoring = st.columns(2, gap="large")
        with saving:
            st.download_button(
                t("papers.back_up"),
                partial(back_up, library().database),
                f"{t('papers.backup_name')}-{date.today()}.zip",
                "application/zip",
                key="back_up",
                icon=":material/download:",
                on_click="ignore",
            )
            show(t("papers.backup_key"), css="quiet")
        with restoring:
            _receive()
            show(t("papers.restore_key"), css="quiet")
        outcome = st.session_state.pop("restored", None)
        if isinstance(outcome, SuanshuError):
            show_error(outcome)
        elif outcome:
            st.success(plain_message(outcome), icon=":material/done_all:")


@st.fragment
def _receive() -> None:
    """The server takes no upload larger than a paper, so a backup comes a piece at a time."""
    browser_script("pieces")(
        key="backup",
        data=f"{st.session_state.get('backup_wanted', '0:0')} {t('papers.restore')}",
        on_piece_change=_take_piece,
    )


def _take_piece() -> None:
    piece = st.session_state["backup"]["piece"]
    try:
        if piece["size"] > LARGEST_BACKUP:
            raise SuanshuError("papers.backup_too_large", limit=f"{LARGEST_BACKUP // MEGABYTE:,}")
        if piece["start"] == 0 or "backup_file" not in st.session_state:
            st.session_state["backup_file"] = TemporaryFile()  # noqa: SIM115 (it outlives this run)
        file = st.session_state["backup_file"]
        if piece["start"] == file.tell():
            file.write(b64decode(piece["content"]))
        if file.tell() < piece["size"]:
            st.session_state["backup_wanted"] = f"{piece['id']}:{file.tell()}"
            return
        with st.session_state.pop("backup_file"):
            st.session_state["restored"] = _restore(file)
    except SuanshuError as error:
        st.session_state["restored"] = error
    st.session_state["backup_wanted"] = f"{piece['id']}:done"
    st.rerun()


def _restore(file: IO[bytes]) -> Message:
    restored = restore(library().database, file)
    for copy in filter(None, map(library().index.find, restored.copies)):
        retitle(copy.id, t("papers.from_backup", title=name_of(copy)))
    return message("papers.restored", added=len(restored.added), present=restored.present)
