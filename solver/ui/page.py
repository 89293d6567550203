"""What every page starts with: its title, the style, the navigation and the language."""

from typing import Literal

import streamlit as st

from solver.core.messages import LANGUAGES
from solver.core.paths import ASSETS
from solver.ui.language import LANGUAGE_NAMES, chosen_language, current_language, t

PageName = Literal["solve", "more_questions", "step_by_step", "dataset", "failures", "models"]
PAGE_ICONS: dict[PageName, str] = {
    "solve": "edit_note",
    "more_questions": "playlist_add",
    "step_by_step": "account_tree",
    "dataset": "table_rows",
    "failures": "troubleshoot",
    "models": "neurology",
}


def script(name: PageName) -> str:
    return f"pages/{name}.py"


SOLVE_PAGE, STEPS_PAGE = script("solve"), script("step_by_step")


def set_up_page(name: PageName) -> None:
    st.set_page_config(f"{t(f'page.{name}')} · {t('page.name')}", str(ASSETS / "icon.svg"), layout="wide")
    st.html(ASSETS / "style.css")
    if (own_style := ASSETS / "styles" / f"{name}.css").exists():
        st.html(own_style)
    st.html(f'<style>body {{ --choose-file: "{t("page.choose_file")}"; }}</style>')
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.html(f'<div class="brand">{t("page.name")}</div>', width="content")
        for page, icon in PAGE_ICONS.items():
            with st.container(width="content", key="link_here" if page == name else f"link_{page}"):
                st.page_link(
                    script(page),
                    label=t(f"page.{page}"),
                    icon=f":material/{icon}:",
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
