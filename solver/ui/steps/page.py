"""The Step by step page: which problem to decode, and then the player."""

import streamlit as st

from solver.core.messages import SuanshuError, message
from solver.core.numbers import write_exact
from solver.models.trace import Trace
from solver.papers.sheets import split_problem
from solver.ui.decode_view import DecodeView
from solver.ui.examples import examples
from solver.ui.language import current_language, t
from solver.ui.markup import percent, plain, show, show_error, tag
from solver.ui.models import model_names
from solver.ui.solve.state import linked_entry
from solver.ui.solve.traces import open_entry
from solver.ui.steps.address import Address
from solver.ui.steps.player import show_player
from solver.ui.steps.reranking import say_why_overruled
from solver.ui.steps.state import Place, current_place, decode_at, open_trace, write_parameters


def show_steps_page() -> None:
    form = st.container()
    try:
        place = _place_asked_for()
    except SuanshuError as error:
        place = None
        show_error(error)
    if (
        place
        and st.session_state.get("steps_text_is_for") is not place
        and not st.session_state.pop("keeps_text", False)
    ):
        st.session_state["steps_text"] = place.address.text
    st.session_state["steps_text_is_for"] = place
    with form:
        _problem_form(place)
    if place:
        _headline(place)
        if place.note:
            st.info(place.note.render(current_language()), icon=":material/info:")
        if place.trace.chosen and place.candidate == place.trace.chosen:
            st.info(plain(say_why_overruled(place.trace)), icon=":material/swap_vert:")
        show_player(place)


def _place_asked_for() -> Place:
    """The trace just uploaded, or a card's, or the one that the address names, or the last, or an example."""
    parameters, place = st.query_params.to_dict(), current_place()
    if upload := st.session_state.pop("uploaded_trace", None):
        return open_trace(Trace.from_json(upload))
    if linked := linked_entry():
        key, index = linked
        return open_entry(key.entries[index], key.model)
    if "text" in parameters:
        st.session_state.setdefault("steps_text", parameters["text"])
        address = Address.from_parameters(parameters, model_names()[0])
        if place is None or place.address != address:
            place = open_trace(decode_at(address), address=address)
            place.note = st.session_state.pop("steps_note", None)
        candidate = _position(parameters.get("candidate", ""), place.trace.chosen)
        place.go(candidate, _position(parameters.get("step", ""), 0))
    if place is None:
        text = next(iter(examples(current_language()).values()))
        place = open_trace(decode_at(Address(text=text, model=model_names()[0])))
    return place


def _position(parameter: str, default: int) -> int:
    return int(parameter[:4]) - 1 if parameter.isdecimal() else default


def _problem_form(place: Place | None) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.form("steps_form", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input(
                t("steps.problem"), key="steps_text", persist_state="session", label_visibility="collapsed"
            )
            names = model_names()
            if len(names) > 1:
                index = names.index(place.trace.model) if place and place.trace.model in names else 0
                st.selectbox(
                    t("steps.model"), names, index, key="steps_model", width=180, label_visibility="collapsed"
                )
            st.form_submit_button(t("steps.decode"), key="decode", on_click=_decode_typed_text)
        with st.popover(t("steps.open_trace"), icon=":material/upload_file:"):
            st.file_uploader(t("steps.trace_file"), "json", key="trace_file", on_change=_take_upload)


def _decode_typed_text() -> None:
    questions = split_problem(st.session_state["steps_text"])
    note = message("steps.first_question", count=len(questions)) if len(questions) > 1 else None
    st.session_state.update(place=None, steps_note=note, keeps_text=note is not None)
    model = st.session_state.get("steps_model", model_names()[0])
    write_parameters(Address(text=questions[0].body, model=model).parameters())


def _take_upload() -> None:
    if file := st.session_state["trace_file"]:
        st.session_state["uploaded_trace"] = file.getvalue() or b" "


def _headline(place: Place) -> None:
    view = DecodeView(place.trace, place.candidate)
    facts = t(
        "steps.headline",
        rank=place.candidate + 1,
        total=len(place.trace.candidates),
        odds=percent(view.probability),
        model=place.trace.model,
    )
    problem = place.trace.problem
    notes = [facts, *[t("steps.second_pass")] * place.trace.is_second_pass] + [
        f"{problem.text[q.start : q.end]}{q.unit}＝{write_exact(q.working_value)}{q.working_unit}"
        for q in problem.quantities
        if q.conversion
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        show(view.equation(), tag("span", " · ".join(notes), css="quiet"), css="headline")
        if place.trace.forced and st.button(t("steps.unforce"), key="unforce", icon=":material/undo:"):
            write_parameters(place.address.model_copy(update={"forced": ()}).parameters())
            st.rerun()
