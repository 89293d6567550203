"""What every page starts with: its title, the style, the navigation and the language."""

from typing import Literal

import streamlit as st

from solver.core.messages import LANGUAGES
from solver.core.paths import ASSETS
from solver.ui.language import LANGUAGE_NAMES, chosen_language, current_language, t
from solver.ui.library import why_not_kept
from solver.ui.markup import plain_message
from solver.ui.solve.state import paper_link

PageName = Literal[
    "solve", "papers", "more_questions", "mark", "step_by_step", "dataset", "failures", "models"
]
_TEACHERS_PAGES: dict[PageName, str] = {
    "solve": "edit_note",
    "papers": "folder",
    "more_questions": "playlist_add",
    "mark": "grading",
}
_RESEARCH_PAGES: tuple[PageName, ...] = ("step_by_step", "dataset", "failures", "models")
PAGES = (*_TEACHERS_PAGES, *_RESEARCH_PAGES)


def script(name: PageName) -> str:
    return f"pages/{name}.py"


SOLVE_PAGE, STEPS_PAGE = script("solve"), script("step_by_step")


def set_up_page(name: PageName) -> None:
    st.set_page_config(f"{t(f'page.{name}')} · {t('page.name')}", str(ASSETS / "icon.svg"), layout="wide")
    st.html(ASSETS / "style.css")
    if (own_style := ASSETS / "styles" / f"{name}.css").exists():
        st.html(own_style)
    words = f'--choose-file: "{t("page.choose_file")}"; --more-sideways: "{t("page.more_sideways")}";'
    st.html(f"<style>body {{ {words} }}</style>")
    _menu(name)
    with st.container(key="unseen"):
        _run_on_reconnecting()
    if reasons := why_not_kept():
        st.warning(" ".join(map(plain_message, reasons)), icon=":material/warning:")


def _menu(here: PageName) -> None:
    def link(page: PageName, parameters: dict[str, str], icon: str | None = None) -> None:
        with st.container(width="content", key="link_here" if page == here else f"link_{page}"):
            st.page_link(script(page), label=t(f"page.{page}"), icon=icon, query_params=parameters)

    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.html(f'<div class="brand">{t("page.name")}</div>', width="content")
        with st.container(horizontal=True, width="content", key="teacher_links"):
            for page, icon in _TEACHERS_PAGES.items():
                link(page, chosen_language() if page == "papers" else paper_link(), f":material/{icon}:")
        with st.container(
            horizontal=True, vertical_alignment="center", width="content", key="research_links"
        ):
            st.html(f'<div class="menu-group quiet">{t("page.research")}</div>', width="content")
            for page in _RESEARCH_PAGES:
                link(page, chosen_language())
        st.session_state["language_choice"] = current_language()
        st.segmented_control(
            t("page.language"),
            LANGUAGES,
            format_func=LANGUAGE_NAMES.__getitem__,
            required=True,
            key="language_choice",
            on_change=_change_language,
            label_visibility="collapsed",
            size="small",
        )


@st.fragment(run_every=86_400)
def _run_on_reconnecting() -> None:
    """With a timer on it, a page runs again when a restarted server answers, so no first click is lost."""


def _change_language() -> None:
    st.session_state["language"] = st.query_params["lang"] = st.session_state["language_choice"]
