"""Uploads that stay in the user's library, so that a reload or a restart loses none."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from solver.core.messages import SuanshuError
from solver.ui.language import t
from solver.ui.library import library
from solver.ui.markup import plain, show_error


class KeptFiles(NamedTuple):
    name: str
    """Of the library's area, and of the address's parameter that says which file is in use."""
    on_change: Callable[[], None]
    """Called when another file comes into use, or a file has new content."""

    def chosen(self) -> str | None:
        """The address's file, or else the latest. None where she has no such file."""
        names = library().store.names(self.name)
        wanted = st.query_params.get(self.name) or next(iter(names), None)
        return wanted if wanted in names else None

    def content(self, file_name: str) -> bytes:
        return library().store.get(self.name, file_name) or b""

    def pick(self, label: str, key: str, check: Callable[[str, bytes], object] | None = None) -> str | None:
        """A file that `check` refuses isn't kept, and the earlier one stays in use."""
        state = st.session_state
        # No list of types: our own message says what to do with another kind of file.
        file = st.file_uploader(label, key=key)
        if file and state.get(f"{key}_taken") != file.file_id:
            state[f"{key}_fault"] = self._take(file.name, file.getvalue(), check)
            state[f"{key}_taken"] = file.file_id
        if file and state[f"{key}_fault"]:
            show_error(state[f"{key}_fault"])
        names, chosen = library().store.names(self.name), self.chosen()
        if chosen is None and (linked := st.query_params.get(self.name)):
            st.warning(plain(t("sources.no_such_file", name=linked)), icon=":material/info:")
        elif chosen and st.query_params.get(self.name) != chosen:
            st.query_params[self.name] = chosen
        if names:
            self._choose_among(names, chosen, f"{key}_kept")
        return chosen

    def _take(
        self, file_name: str, content: bytes, check: Callable[[str, bytes], object] | None
    ) -> SuanshuError | None:
        try:
            if check:
                check(file_name, content)
            # The first file leaves a link's other parameters alone, since it may be the one that they need.
            replaces_one = self.chosen() is not None
            library().store.put(self.name, file_name, content)
        except SuanshuError as error:
            return error
        if replaces_one:
            self.on_change()
        st.query_params[self.name] = file_name
        return None

    def _choose_among(self, names: list[str], chosen: str | None, key: str) -> None:
        st.session_state[key] = chosen
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(
                t("sources.kept_files"),
                names,
                index=0 if chosen else None,
                placeholder="",
                key=key,
                on_change=lambda: self._use(st.session_state[key]),
                width=320,
            )
            if chosen:
                with st.popover(t("sources.remove"), icon=":material/delete:", type="tertiary"):
                    confirm = plain(t("sources.remove_file", name=chosen))
                    st.button(confirm, key=f"{key}_remove", on_click=self._remove, args=(chosen,))

    def _use(self, file_name: str | None) -> None:
        self.on_change()
        st.query_params.pop(self.name, None)
        if file_name:
            st.query_params[self.name] = file_name

    def _remove(self, file_name: str) -> None:
        library().store.delete(self.name, file_name)
        self._use(None)
