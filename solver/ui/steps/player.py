"""Previous, next, play and the slider, and the step that they point at."""

import time

import streamlit as st

from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import show, tag
from solver.ui.steps.charts import attention_text, operator_bars, pool_bars
from solver.ui.steps.narration import narrate
from solver.ui.steps.panels import show_panels
from solver.ui.steps.state import Place, write_address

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

    view = DecodeView(place.trace, place.candidate)
    _controls(place)
    heading = tag(
        "div",
        tag("b", t("steps.step_of", step=place.step + 1, total=len(view.steps))),
        view.step_equation(place.step),
    )
    show(heading, tag("p", narrate(view, place.step)), css="narration")
    show(
        attention_text(view, view.steps[place.step].attention),
        tag("small", t("steps.attention_key"), css="quiet"),
    )
    choices, tree = st.columns([3, 2], gap="large")
    with choices:
        show(operator_bars(view, place.step), pool_bars(view, place.step), css="choices")
    with tree:
        show(t("steps.tree"), css="caption")
        st.graphviz_chart(view.tree_after(place.step), alt=t("steps.tree"))
        show(view.constant_names(), css="constant-names quiet")
    show_panels(place, view)


def _controls(place: Place) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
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
