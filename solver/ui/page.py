"""What every page starts with: its title, the style, the navigation and the language."""

from typing import Literal

import streamlit as st

from solver.messages import LANGUAGES
from solver.paths import ASSETS
from solver.ui.language import LANGUAGE_NAMES, chosen_language, current_language, t

SOLVE_PAGE = "pages/solve.py"
STEPS_PAGE = "pages/step_by_step.py"


def set_up_page(name: Literal["solve", "step_by_step"]) -> None:
    st.set_page_config(f"{t(f'page.{name}')} · {t('page.name')}", str(ASSETS / "icon.svg"), layout="wide")
    st.html(ASSETS / "style.css")
    st.html(f'<style>.stApp {{ --choose-file: "{t("page.choose_file")}"; }}</style>')
    with st.container(horizontal=True, vertical_alignment="center", key=f"header_{name}"):
        st.html(f'<div class="brand">{t("page.name")}</div>', width="content")
        with st.container(width="content", key="link_solve"):
            st.page_link(
                SOLVE_PAGE, label=t("page.solve"), icon=":material/edit_note:", query_params=chosen_language()
            )
        with st.container(width="content", key="link_step_by_step"):
            st.page_link(
                STEPS_PAGE,
                label=t("page.step_by_step"),
                icon=":material/account_tree:",
                query_params=chosen_language(),
            )
        st.space("stretch")
        st.session_state["language_choice"] = current_language()
        st.segmented_control(
            t("page.language"),
            LANGUAGES,
            format_func=LANGUAGE_NAMES.__getitem__,
            required=True,
            key="language_choice",
            on_change=_change_language,
            label_visibility="collapsed",
        )


def _change_language() -> None:
    st.session_state["language"] = st.query_params["lang"] = st.session_state["language_choice"]
