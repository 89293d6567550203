"""Previous, next, play and the slider, and the step that they point at."""

import time

import streamlit as st

from solver.classroom.key import Entry
from solver.core.expression import Operation
from solver.core.solution import Solution
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, scroll_to, show, tag
from solver.ui.solve.worked import question_html, working_html
from solver.ui.steps.charts import operator_bars, pool_bars
from solver.ui.steps.narration import narrate
from solver.ui.steps.panels import show_link, show_panels
from solver.ui.steps.stages import stages_of
from solver.ui.steps.state import Place, write_address
from solver.ui.steps.words import shaded_texts
from solver.ui.tree import draw_expression

_SECONDS_A_STEP = 2.5


def show_player(place: Place) -> None:
    st.fragment(_player, run_every=_SECONDS_A_STEP if place.playing else None)(place, place.playing)


def _player(place: Place, has_timer: bool) -> None:
    # Anything else on the page may rerun this too, so the clock decides whether it is time to move.
    if place.playing and time.monotonic() - place.moved_at > 0.8 * _SECONDS_A_STEP:
        _move(place, place.step + 1, keep_playing=True)
    write_address(place)
    if place.playing != has_timer:
        st.rerun()  # only a run of the whole page starts or stops a fragment's timer

    if place.trace:
        _decode_step(place, DecodeView(place.trace, place.candidate, place.answer_of(place.candidate)))
    elif place.solution and place.solution.answers:
        _working_step(place, place.solution)


def _decode_step(place: Place, view: DecodeView) -> None:
    _controls(place)
    _narration(place, view.step_equation(place.step), narrate(view, place.step))
    is_ready = place.has_attribution
    texts = st.html(shaded_texts(place, view, is_ready))
    choices, tree = st.columns([3, 2], gap="large")
    with choices:
        show(operator_bars(view, place.step), pool_bars(view, place.step), css="choices")
    with tree:
        show(t("steps.tree"), css="caption")
        st.graphviz_chart(view.tree_after(place.step), alt=t("steps.tree"))
        show(view.constant_names(), css="constant-names quiet")
    if not is_ready:  # The step is on the page before the networks read it again.
        texts.html(shaded_texts(place, view, is_ready=True))
    show_panels(place, view)
    if st.session_state.pop("wants_step_in_view", False):
        scroll_to("step_controls")


def _working_step(place: Place, solution: Solution) -> None:
    stage = stages_of(solution, place.layout)[place.step]
    _controls(place)
    _narration(place, tag("span", stage.line, css="equation"), t(f"steps.stage_{stage.part}"))
    so_far = Entry(computed=solution.model_copy(update={"workings": {place.layout: stage.so_far}}))
    words, tree = st.columns([3, 2], gap="large")
    with words:
        show(question_html(so_far), working_html(so_far, place.layout), css="card alone")
    outputs = solution.program.outputs if solution.program and not solution.program.equations else ()
    if len(outputs) == 1 and isinstance(outputs[0], Operation):
        with tree:
            show(t("steps.tree"), css="caption")
            st.graphviz_chart(draw_expression(outputs[0], solution.problem), alt=t("steps.tree"))
    with st.expander(t("steps.link")):
        show_link(place)


def _narration(place: Place, line: Html, sentence: str) -> None:
    heading = tag("div", tag("b", t("steps.step_of", step=place.step + 1, total=place.last_step + 1)), line)
    show(heading, tag("p", sentence), css="narration")


def _controls(place: Place) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="step_controls"):
        st.button(
            t("steps.previous"),
            key="previous",
            icon=":material/chevron_left:",
            disabled=place.step == 0,
            on_click=lambda: _move(place, place.step - 1),
        )
        st.button(
            t("steps.pause" if place.playing else "steps.play"),
            key="play",
            icon=":material/pause:" if place.playing else ":material/play_arrow:",
            disabled=place.last_step == 0,
            on_click=_play_or_pause,
            args=(place,),
        )
        st.button(
            t("steps.next"),
            key="next",
            type="primary",
            icon=":material/chevron_right:",
            icon_position="right",
            disabled=place.step == place.last_step,
            on_click=lambda: _move(place, place.step + 1),
        )
        if place.last_step:
            st.session_state["step_slider"] = place.step + 1
            st.slider(
                t("steps.step"),
                1,
                place.last_step + 1,
                key="step_slider",
                on_change=lambda: _move(place, st.session_state["step_slider"] - 1),
                label_visibility="collapsed",
            )


def _move(place: Place, step: int, keep_playing: bool = False) -> None:
    place.go(place.candidate, step)
    place.playing = keep_playing and place.step < place.last_step
    place.moved_at = time.monotonic()
    write_address(place)


def _play_or_pause(place: Place) -> None:
    _move(place, 0 if place.step == place.last_step else place.step, keep_playing=not place.playing)
