"""The interface language."""

import streamlit as st

from solver.core.messages import LANGUAGES, Language, translate

LANGUAGE_NAMES: dict[Language, str] = {"zh-Hant": "繁體中文", "zh-Hans": "简体中文", "en": "English"}


def language_for(locale: str | None) -> Language:
    parts = (locale or "").lower().replace("_", "-").split("-")
    if parts[0] not in ("zh", "yue"):
        return "en"
    is_traditional = "hans" not in parts and not {"hant", "tw", "hk", "mo", "yue"}.isdisjoint(parts)
    return "zh-Hant" if is_traditional else "zh-Hans"


def current_language() -> Language:
    """The user's choice; before there is one, the link's, or else the browser's."""
    if "language" not in st.session_state:
        linked = st.query_params.get("lang")
        st.session_state["language"] = linked if linked in LANGUAGES else language_for(st.context.locale)
    language: Language = st.session_state["language"]
    return language


def chosen_language() -> dict[str, str]:
    """As a link's parameter, where the browser alone wouldn't bring it back after a reload."""
    language = current_language()
    return {} if language == language_for(st.context.locale) else {"lang": language}


def t(key: str, /, **details: object) -> str:
    return translate(key, current_language(), **details)
