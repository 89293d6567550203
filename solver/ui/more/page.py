"""The More questions page: the text box and the examples."""

import streamlit as st

from solver.classroom.editing import make_key
from solver.classroom.files import open_text
from solver.classroom.practice.papers import sharing_a_stem
from solver.core.messages import SuanshuError, message
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.more.shelf import show_shelf
from solver.ui.more.state import current_shelf, open_paper, start_shelf
from solver.ui.solve.state import current_key
from solver.ui.turns import TakingTurns

_EXAMPLES = ("shopping", "journey")
_BARE_STORY = {
    "zh-Hans": "文具店有彩笔48盒，上午卖出15盒，下午卖出21盒。",
    "zh-Hant": "文具店有彩色筆48盒，上午賣出15盒，下午賣出21盒。",
}
_MAX_QUESTIONS = 200


def show_more_questions_page() -> None:
    show(tag("h1", t("more.title")), tag("p", t("more.lead"), css="quiet"), css="intro")
    _inputs()
    try:
        if st.session_state.pop("wants_questions", False):
            _read(st.session_state["story_text"])
    except SuanshuError as error:
        show_error(error)
    else:
        st.empty()  # keeps the list in the same place
    if shelf := current_shelf():
        show_shelf(shelf)


def _inputs() -> None:
    if "story_to_show" in st.session_state:
        st.session_state["story_text"] = st.session_state.pop("story_to_show")
    st.text_area(
        t("more.text"),
        key="story_text",
        placeholder=t("solve.placeholder"),
        height=100,
        persist_state="session",
    )
    language = current_language()
    texts = {t(f"examples.{name}"): examples(language)[name] for name in _EXAMPLES}
    texts[t("more.example_story")] = _BARE_STORY.get(language, _BARE_STORY["zh-Hans"])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("more.write"), key="write", type="primary", shortcut="Ctrl+Enter", on_click=_request)
        st.html(tag("span", t("solve.examples"), css="quiet"), width="content")
        for number, (title, text) in enumerate(texts.items()):
            st.button(title, key=f"example_{number}", on_click=_request, args=(text,), size="small")
        if (key := current_key()) and len(key.entries) > 1:
            st.space("stretch")
            st.button(
                t("more.paper_of_key"),
                key="paper_b",
                icon=":material/casino:",
                on_click=open_paper,
                args=(key,),
            )


def _request(text: str | None = None) -> None:
    st.session_state["wants_questions"] = True
    if text:
        st.session_state["story_text"] = text


def _read(text: str) -> None:
    if not text.strip():
        raise SuanshuError("input.empty")
    key = make_key(TakingTurns(pipeline_for()), open_text(text, _MAX_QUESTIONS))
    first, *others = sharing_a_stem(key.entries)
    start_shelf(key, first).notice = message("more.first_only", count=1 + len(others)) if others else None
