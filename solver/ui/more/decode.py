"""For researchers: how one question was written, word by word."""

from collections.abc import Sequence

import plotly.graph_objects as go
import streamlit as st

from solver.core.printer import SCHOOL_SIGNS
from solver.models.writer.trace import WordChance, WritingStep, WritingTrace
from solver.ui.language import t
from solver.ui.markup import Html, percent, show, tag
from solver.ui.plots import ACCENT, AMBER, GREY, label, show_plot

_LABELS, _A_WORD = 120, 18
"""Pixels."""


def show_decode(trace: WritingTrace, target: str, name: str) -> None:
    show(
        t(
            "more.decode_summary",
            model=trace.model,
            target=target,
            probability=percent(trace.probability),
        ),
        css="quiet",
    )
    _word_by_word(trace, name)
    if trace.self_attention is None or trace.gates is None:
        show(t("more.no_self_attention"), css="quiet")
        return
    # Each word needs room for its label, so on a phone the charts scroll.
    side = _LABELS + _A_WORD * len(trace.words)
    with st.container(width="content", key="scrolls"):
        show(t("more.self_attention"), css="caption")
        show_plot(
            _self_attention(trace.words, trace.self_attention), f"self_attention_{name}", side, width=side
        )
        show(t("more.gate"), css="caption")
        show_plot(_gates(trace.words, trace.gates), f"gates_{name}", 190, width=side)


@st.fragment
def _word_by_word(trace: WritingTrace, name: str) -> None:
    number = _controls(len(trace.steps), f"word_{name}")
    step = trace.steps[number - 1]
    written = (
        tag(
            "span",
            _spelt(each.chosen),
            css="now" if place == number else "quiet later" if place > number else "",
        )
        for place, each in enumerate(trace.steps, 1)
    )
    chances = t(
        "more.word_chances", generated=percent(step.chosen.generated), copied=percent(step.chosen.copied)
    )
    heading = tag("b", t("more.word_of", step=number, total=len(trace.steps)))
    show(tag("div", heading, tag("span", written, css="written")), tag("p", chances), css="narration")
    show(
        tag("div", t("more.passage"), css="caption"),
        _passage(trace, step),
        tag("small", t("more.passage_key"), css="quiet"),
    )
    here, throughout = st.columns(2, gap="large")
    with here:
        show(t("more.likeliest"), css="caption")
        show_plot(_chances(step.likeliest), f"likeliest_{name}", 230)
    with throughout:
        show(t("more.each_word"), css="caption")
        show_plot(_chances([each.chosen for each in trace.steps], number - 1), f"each_word_{name}", 230)


def _controls(total: int, key: str) -> int:
    """The word's number, from 1."""
    number: int = st.session_state.setdefault(key, 1)

    def move(by: int) -> None:
        st.session_state[key] = min(max(st.session_state[key] + by, 1), total)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            t("steps.previous"),
            key="previous_word",
            icon=":material/chevron_left:",
            disabled=number == 1,
            on_click=move,
            args=(-1,),
        )
        st.button(
            t("steps.next"),
            key="next_word",
            icon=":material/chevron_right:",
            icon_position="right",
            disabled=number == total,
            on_click=move,
            args=(1,),
        )
        if total > 1:
            st.slider(t("more.word"), 1, total, key=key, label_visibility="collapsed")
    return number


def _spelt(chance: WordChance) -> str:
    return chance.word or t("more.end")


def _name_role(role: str) -> str:
    """`*:front` is the front number of a multiplication."""
    operator, _, side = role.rpartition(":")
    return f"{SCHOOL_SIGNS.get(operator, '')} {t(f'steps.{side}')}".strip() if role else ""


def _passage(trace: WritingTrace, step: WritingStep) -> Html:
    strongest = max(step.attention, default=0.0) or 1.0
    words = [
        tag(
            "span",
            tag(
                "span",
                word,
                css="source" if place == step.copied_from else "",
                style=f"--weight:{weight / strongest:.3f}",
            ),
            tag("small", _name_role(role)),
            css="word target" if place == trace.story_length else "word",
            title=percent(weight),
        )
        for place, (word, role, weight) in enumerate(
            zip(trace.words, trace.tags, step.attention, strict=False)
        )
    ]
    return tag("div", words, css="passage")


def _word_axis(words: Sequence[str]) -> dict[str, object]:
    """By position, since a category axis would merge the words that repeat."""
    return {
        "tickvals": list(range(len(words))),
        "ticktext": [label(word) for word in words],
        "showgrid": False,
        "zeroline": False,
    }


def _chances(chances: Sequence[WordChance], current: int | None = None) -> go.Figure:
    opacity = [1.0 if current in (None, place) else 0.5 for place in range(len(chances))]
    parts = (
        (t("more.generated"), ACCENT, [each.generated for each in chances]),
        (t("more.copied"), AMBER, [each.copied for each in chances]),
    )
    bars = [
        go.Bar(y=values, name=title, marker={"color": colour, "opacity": opacity}, hovertemplate="%{y:.1%}")
        for title, colour, values in parts
    ]
    return go.Figure(bars).update_layout(
        barmode="stack",
        xaxis=_word_axis([_spelt(each) for each in chances]),
        yaxis={"range": [0, 1.02], "tickformat": ".0%"},
        legend={"orientation": "h", "y": 1.2, "traceorder": "normal"},
    )


def _self_attention(words: Sequence[str], weights: Sequence[Sequence[float]]) -> go.Figure:
    pairs = [[f"{label(row)} → {label(column)}" for column in words] for row in words]
    colours = [[0, "rgba(31,160,136,0.04)"], [1, ACCENT]]
    cells = go.Heatmap(
        z=weights,
        text=pairs,
        colorscale=colours,
        zmin=0,
        xgap=1,
        ygap=1,
        hovertemplate="%{text}: %{z:.1%}<extra></extra>",
    )
    return go.Figure(cells).update_layout(
        xaxis=_word_axis(words), yaxis=_word_axis(words) | {"autorange": "reversed"}
    )


def _gates(words: Sequence[str], gates: Sequence[float]) -> go.Figure:
    bars = go.Bar(y=gates, marker_color=GREY, hovertemplate="%{y:.1%}<extra></extra>")
    return go.Figure(bars).update_layout(
        xaxis=_word_axis(words), yaxis={"range": [0, 1], "tickformat": ".0%"}
    )
