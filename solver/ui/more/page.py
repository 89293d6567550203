"""The More questions page: the text box and the examples."""

from functools import partial

import streamlit as st

from solver.classroom.editing import make_key
from solver.classroom.files import open_text
from solver.classroom.practice.papers import sharing_a_stem
from solver.classroom.practice.shelf import Shelf
from solver.core.messages import SuanshuError, message
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import plain, show, show_error, tag
from solver.ui.models import pipeline_for
from solver.ui.more.shelf import filled, show_shelf
from solver.ui.more.state import current_shelf, go_to_shelf, open_problem, save, shelves
from solver.ui.solve.state import linked_entry
from solver.ui.turns import TakingTurns
from solver.ui.typing_watch import watch_typing

_BOX = "story_text"
_EARLIER, _NAME_LENGTH = 30, 16
_EXAMPLES = ("shopping", "journey")
_BARE_STORY = {
    "zh-Hans": "文具店有彩笔48盒，上午卖出15盒，下午卖出21盒。",
    "zh-Hant": "文具店有彩色筆48盒，上午賣出15盒，下午賣出21盒。",
}
_MAX_QUESTIONS = 200


def show_more_questions_page() -> None:
    show(tag("h1", t("more.title")), tag("p", t("more.lead"), css="quiet"), css="intro")
    shelf = None
    inputs, outcome = st.container(), st.container(key="outcome")
    with outcome:
        try:
            if linked := linked_entry():
                open_problem(*linked)
            shelf = current_shelf()
            with inputs:
                _inputs(shelf)
            _carry_out_request(shelf)
            shelf = shelf and filled(shelf)
        except SuanshuError as error:
            st.session_state["more_fault"] = error
        if fault := st.session_state.pop("more_fault", None):
            show_error(fault)
    if shelf:
        show_shelf(shelf)
        _ways_back(shelf)


def _inputs(shelf: Shelf | None) -> None:
    text = "" if shelf is None else shelf.text if shelf.draft is None else shelf.draft
    # Only with text that didn't come from the box, or she would lose what she has typed since.
    if _BOX not in st.session_state or st.session_state.get("story_holds") != text:
        st.session_state.update({_BOX: text, "story_holds": text})
    st.text_area(
        t("more.text"),
        key=_BOX,
        placeholder=t("solve.placeholder"),
        height=100,
        on_change=lambda: _keep_text(st.session_state[_BOX]),
    )
    language = current_language()
    texts = {t(f"examples.{name}"): examples(language)[name] for name in _EXAMPLES}
    texts[t("more.example_story")] = _BARE_STORY.get(language, _BARE_STORY["zh-Hans"])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(t("more.write"), key="write", type="primary", shortcut="Ctrl+Enter", on_click=_request)
        st.html(tag("span", t("solve.examples"), css="quiet"), width="content")
        for number, (title, example) in enumerate(texts.items()):
            st.button(title, key=f"example_{number}", on_click=_request, args=(example,), size="small")
        watch_typing([_BOX], lambda typed: _keep_text(typed.get(_BOX, st.session_state[_BOX])))
        _earlier(shelf)


def _keep_text(text: str) -> None:
    if text == st.session_state.get("story_holds"):
        return
    st.session_state["story_holds"] = text
    try:
        if shelf := current_shelf():
            save(shelf, lambda old: old.model_copy(update={"draft": None if text == old.text else text}))
        else:
            go_to_shelf(shelves().start(text).id)
    except SuanshuError as error:
        st.session_state["more_fault"] = error


def _request(example: str | None = None) -> None:
    st.session_state["story_request"] = example or st.session_state[_BOX]


def _carry_out_request(shelf: Shelf | None) -> None:
    """A click elsewhere stops the run, so the request stays until it is met. The last shelf is kept."""
    if (text := st.session_state.get("story_request")) is None:
        return
    try:
        if not text.strip():
            raise SuanshuError("input.empty")
        if not shelf or text != shelf.text:
            sheet = open_text(text, _MAX_QUESTIONS)
            key = make_key(TakingTurns(pipeline_for()), sheet, script=current_language())
            count = len(list(sharing_a_stem(key.entries)))
            open_problem(key, 0, text, message("more.first_only", count=count) if count > 1 else None)
            go_to_shelf(st.session_state["shelf"])
        if shelf and shelf.draft == text:
            shelves().change(shelf.id, lambda old: old.model_copy(update={"draft": None}))
    except SuanshuError:
        st.session_state["story_request"] = None
        raise
    st.session_state["story_request"] = None
    st.rerun()


def _name(shelf: Shelf) -> str:
    text = " ".join((shelf.text if shelf.draft is None else shelf.draft).split())
    return text[:_NAME_LENGTH] + "…" * (len(text) > _NAME_LENGTH)


def _earlier(shelf: Shelf | None) -> None:
    st.space("stretch")
    panel = st.popover(
        t("more.earlier"), icon=":material/history:", type="tertiary", key="earlier", on_change="rerun"
    )
    if not panel.open:
        return

    def reopen(name: str) -> None:
        st.session_state["earlier"] = False
        go_to_shelf(name)

    others = [
        each for each in shelves().latest(_EARLIER) if _name(each) and not (shelf and each.id == shelf.id)
    ]
    with panel:
        for each in others:
            st.button(
                plain(_name(each)), f"reopen_{each.id}", on_click=reopen, args=(each.id,), type="tertiary"
            )
        if not others:
            show(t("more.none_earlier"), css="quiet")


def _ways_back(shelf: Shelf) -> None:
    """They stay in view, under the list."""
    earlier = shelves().find(shelf.came_from)
    buttons = (
        {"undo": (t("solve.undo", what=shelf.undoes), partial(shelves().undo, shelf.id))}
        if shelf.undoes
        else {}
    )
    if earlier and earlier.is_touched:
        buttons["go_back"] = t("more.undo_to", text=_name(earlier)), partial(go_to_shelf, earlier.id)
    if buttons:
        with st.bottom, st.container(horizontal=True, horizontal_alignment="right", key="foot"):
            for name, (words, act) in buttons.items():
                st.button(plain(words), name, on_click=act, icon=":material/undo:", size="small")
