"""The views of the whole decode, under the player."""

from urllib.parse import urlencode

import streamlit as st

from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import percent, show, tag
from solver.ui.steps.charts import attention_text, overview
from solver.ui.steps.reranking import show_reranking
from solver.ui.steps.state import Place, write_address
from solver.ui.steps.what_if import show_what_if


def show_panels(place: Place, view: DecodeView) -> None:
    names = ("overview", "what_if", "candidates", "encoder", "share")
    whole, what_if, candidates, encoder, share = st.tabs(
        [t(f"steps.tab_{name}") for name in names], key="panel"
    )
    with whole:
        show(t("steps.overview_key"), css="quiet")
        show(overview(view, "front", place.step), overview(view, "back", place.step), css="side-by-side")
    with what_if:
        show_what_if(place, view)
    with candidates:
        _candidates(place)
        show_reranking(place)
    with encoder:
        _encoder_attention(view)
    with share:
        _share(place)


def _candidates(place: Place) -> None:
    show(t("steps.candidates_key", width=place.trace.beam_width), css="quiet")
    for index in range(len(place.trace.candidates)):
        view = DecodeView(place.trace, index)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_open = index == place.candidate
            if st.button(
                t("steps.on_show" if is_open else "steps.open"),
                key=f"candidate_{index}",
                disabled=is_open,
                width=96,
            ):
                place.go(index, 0)
                write_address(place)
                st.rerun()
            steps = (view.step_equation(time) for time in range(len(view.steps) - 1))
            odds = tag("b", f"{index + 1}.　{percent(view.probability)}")
            members = " ".join(map(percent, place.trace.candidates[index].member_probabilities))
            notes = [t("steps.members", odds=members)] * bool(members)
            notes += [t("steps.gives_answer")] * (index == place.trace.chosen)
            show(
                odds,
                view.equation(),
                tag("small", steps),
                tag("small", " · ".join(notes), css="quiet"),
                css="candidate",
            )


def _encoder_attention(view: DecodeView) -> None:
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


def _share(place: Place) -> None:
    show(t("steps.link_key"), css="quiet")
    st.code(f"{st.context.url or ''}?{urlencode(place.parameters())}", language=None, wrap_lines=True)
    st.download_button(
        t("steps.download"),
        place.trace.to_json,
        "trace.json",
        "application/json",
        on_click="ignore",
        icon=":material/download:",
    )
