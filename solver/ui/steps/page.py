"""The Step by step page: which item to show, Solve's answer to it, and then the player."""

from typing import get_args

import streamlit as st

from solver.core.messages import SuanshuError
from solver.ui.address import one_of
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import show_error
from solver.ui.models import model_names
from solver.ui.solve.state import linked_entry
from solver.ui.solve.traces import open_entry
from solver.ui.steps.address import Address
from solver.ui.steps.headline import show_headline
from solver.ui.steps.player import show_player
from solver.ui.steps.saved import open_saved
from solver.ui.steps.state import Panel, Place, current_place, go_to, place_at, put_on_show

_QUOTED = 60


def show_steps_page() -> None:
    form = st.container()
    try:
        place = _place_asked_for()
    except SuanshuError as error:
        place = None
        show_error(error)
    if place and st.session_state.get("steps_form_is_for") is not place:
        st.session_state.update(steps_text=place.address.text, steps_model=place.address.model)
    st.session_state["steps_form_is_for"] = place
    with form:
        _problem_form(place)
    if place:
        _pick_question(place)
        show_headline(place)
        show_player(place)


def _place_asked_for() -> Place:
    """The trace just uploaded, or a card's, or the one that the address names, or the last, or an example."""
    parameters, place = st.query_params.to_dict(), current_place()
    if upload := st.session_state.pop("uploaded_trace", None):
        return put_on_show(open_saved(upload))
    if linked := linked_entry():
        key, index = linked
        return open_entry(key.entries[index], key.model, key.layout)
    if "text" in parameters:
        st.session_state.setdefault("steps_text", parameters["text"])
        address = Address.from_parameters(parameters, model_names()[0])
        if place is None or place.address != address:
            place = put_on_show(place_at(address))
        place.go(_position(parameters.get("candidate", "")), _position(parameters.get("step", "")) or 0)
        place.panel, place.other_wording = one_of("tab", get_args(Panel)), parameters.get("other", "")
    if place is None:
        text = next(iter(examples(current_language()).values()))
        place = put_on_show(place_at(Address(text=text, model=model_names()[0])))
    return place


def _position(parameter: str) -> int | None:
    return int(parameter[:4]) - 1 if parameter.isdecimal() else None


def _problem_form(place: Place | None) -> None:
    # A trace may be of a model that isn't here, and the box names it all the same.
    names = list(dict.fromkeys([*model_names(), *([place.address.model] if place else [])]))
    with st.container(horizontal=True, vertical_alignment="bottom", key="steps_top"):
        with st.form("steps_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_area(
                t("steps.problem"),
                key="steps_text",
                height="content",
                persist_state="session",
                label_visibility="collapsed",
            )
            if len(names) > 1:
                st.selectbox(
                    t("steps.model"),
                    names,
                    key="steps_model",
                    width=150,
                    persist_state="session",
                    label_visibility="collapsed",
                )
            st.form_submit_button(t("steps.decode"), key="decode", on_click=_decode_typed_text, args=(place,))
        with st.popover(t("steps.open_trace"), icon=":material/upload_file:"):
            st.file_uploader(t("steps.trace_file"), "json", key="trace_file", on_change=_take_upload)


def _decode_typed_text(place: Place | None) -> None:
    """An item that is only put to another model keeps its heading, options and numbers."""
    text, model = st.session_state["steps_text"], st.session_state.get("steps_model", model_names()[0])
    address = Address(text=text, model=model)
    if place and place.address.text == text:
        address = place.address.changed(model=model, forced=(), reranking=True, by_model=False)
    st.session_state["place"] = None
    go_to(address, place)


def _take_upload() -> None:
    if file := st.session_state["trace_file"]:
        st.session_state["uploaded_trace"] = file.getvalue() or b" "


def _pick_question(place: Place) -> None:
    def pick() -> None:
        go_to(place.address.changed(question=st.session_state["steps_question"], forced=()), place)

    if (count := len(place.questions)) > 1:
        st.session_state["steps_question"] = min(place.address.question, count - 1)
        names = [f"{n}. {item.text[-_QUOTED:]}" for n, item in enumerate(place.questions, 1)]
        label = t("steps.which_question", count=count)
        st.selectbox(label, range(count), format_func=names.__getitem__, key="steps_question", on_change=pick)
