"""The tabs under the player. Only the open one is drawn, so that moving a step stays quick."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from solver.classroom.key import Entry
from solver.ui.clicks import pressed
from solver.ui.decode_view import DecodeView
from solver.ui.language import current_language, t
from solver.ui.markup import percent, show, tag
from solver.ui.solve.worked import working_html
from solver.ui.steps.charts import attention_text, overview
from solver.ui.steps.reranking import show_reranking
from solver.ui.steps.saved import save_place
from solver.ui.steps.state import Panel, Place, write_address
from solver.ui.steps.what_if import show_what_if
from solver.ui.steps.wordings import show_wordings
from solver.ui.steps.words import show_contests


def show_panels(place: Place, view: DecodeView) -> None:
    panels: dict[Panel, Callable[[Place, DecodeView], None]] = {
        "words": show_contests,
        "wordings": show_wordings,
        "what_if": show_what_if,
        "candidates": _candidates,
        "overview": _overview,
        "encoder": _encoder_attention,
        "similar": _similar,
        "working": _working,
        "share": _share,
    }
    names, key = {t(f"steps.tab_{name}"): name for name in panels}, f"panel_{current_language()}"

    def turn() -> None:
        place.panel = names[st.session_state[key]]
        write_address(place)

    st.session_state[key] = t(f"steps.tab_{place.panel}")
    tabs = st.tabs(list(names), key=key, on_change=turn)
    with tabs[list(panels).index(place.panel)]:
        panels[place.panel](place, view)


def _overview(place: Place, view: DecodeView) -> None:
    show(t("steps.overview_key"), css="quiet")
    show(overview(view, "front", place.step), overview(view, "back", place.step), css="side-by-side")


def _similar(place: Place, _: DecodeView) -> None:
    from solver.ui.steps.similar import show_similar  # brings pyarrow and the data sets' readers

    show_similar(place)


def _working(place: Place, _: DecodeView) -> None:
    if place.solution and place.solution.answers:
        show(t("steps.working_key"), css="quiet")
        show(working_html(Entry(computed=place.solution), place.layout), css="card alone")
    else:
        show(t("steps.no_working"), css="quiet")


def _candidates(place: Place, on_show: DecodeView) -> None:
    trace = on_show.trace
    show(t("steps.candidates_key", width=trace.beam_width), css="quiet")
    for index, candidate in enumerate(trace.candidates):
        view = DecodeView(trace, index, place.answer_of(index))
        with st.container(horizontal=True, vertical_alignment="center"):
            is_open = index == place.candidate
            if pressed(
                t("steps.on_show" if is_open else "steps.open"),
                key=f"candidate_{index}",
                disabled=is_open,
                width=96,
            ):
                place.go(index, place.step)
                write_address(place)
                st.session_state["wants_step_in_view"] = True
                st.rerun()
            steps = (view.step_equation(time) for time in range(len(view.steps) - 1))
            odds = tag("b", f"{index + 1}.　{percent(view.probability)}")
            members = " ".join(map(percent, candidate.member_probabilities))
            notes = [t("steps.members", odds=members)] * bool(members)
            notes += [t("steps.gives_answer")] * (index == trace.chosen and place.gave_answer)
            show(
                odds,
                view.equation(),
                tag("small", steps),
                tag("small", " · ".join(notes), css="quiet"),
                css="candidate",
            )
    show_reranking(place, trace)


def _encoder_attention(_: Place, view: DecodeView) -> None:
    trace = view.trace
    rows = [(tag("b", t("steps.unknown")), trace.unknown_attention)]
    rows += zip((chip.html() for chip in view.chips), trace.number_attention or (), strict=False)
    show(
        t("steps.encoder_key" if trace.number_attention is not None else "steps.no_self_attention"),
        css="quiet",
    )
    show(
        (part for name, weights in rows for part in (tag("div", name), attention_text(view, weights))),
        css="readers",
    )


def show_link(place: Place) -> None:
    show(t("steps.link_key"), css="quiet")
    st.code(f"{st.context.url or ''}?{urlencode(place.parameters())}", language=None, wrap_lines=True)


def _share(place: Place, _: DecodeView) -> None:
    show_link(place)
    show(t("steps.trace_key"), css="quiet")
    st.download_button(
        t("steps.download"),
        lambda: save_place(place),
        "trace.json",
        "application/json",
        on_click="ignore",
        icon=":material/download:",
    )
