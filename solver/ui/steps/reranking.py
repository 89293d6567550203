"""How the reranker weighed the beam's answers, and the switch that turns it off."""

import streamlit as st

from solver.core.messages import catalogue
from solver.core.printer import write_school
from solver.models.trace import Ranked, Trace
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, percent, show, tag
from solver.ui.steps.state import Place, go_to


def show_reranking(place: Place, trace: Trace) -> None:
    is_on = place.address.reranking
    if is_on and not trace.reranking:
        return
    if st.toggle(t("reranking.switch"), is_on, key=f"reranking_{hash(place.address)}") != is_on:
        go_to(place.address.changed(reranking=not is_on), place, place.step)
        st.rerun()
    if trace.reranking[1:]:
        show(t("reranking.key"), css="quiet")
        show(_scores(trace), css="scrolls")
    elif is_on:
        show(t("reranking.one_answer"), css="quiet")


def say_why_overruled(trace: Trace) -> str:
    chosen = trace.reranking[0]
    likeliest = min(trace.reranking, key=lambda answer: min(answer.candidates))
    if 0 in chosen.candidates:
        return t("reranking.by_method", rank=trace.chosen + 1)
    names = [*chosen.reasons, *likeliest.reasons] or ["probability"]
    feature = max(names, key=lambda name: _part(chosen, name) - _part(likeliest, name))
    favours = abs(_part(chosen, feature)) > abs(_part(likeliest, feature))
    return t(
        "reranking.overruled_for" if favours else "reranking.overruled_against",
        rank=trace.chosen + 1,
        likeliest=write_school(plain)
        if (plain := trace.formulation(0).plain)
        else DecodeView(trace, 0).written(),
        feature=_say(feature),
    )


def _scores(trace: Trace) -> Html:
    answers = trace.reranking
    names = dict.fromkeys(name for answer in answers for name in answer.reasons)
    differing = [name for name in names if len({_part(answer, name) for answer in answers}) > 1]

    def row(title: str, cells: list[str], css: str = "") -> Html:
        return tag("tr", tag("th", title), (tag("td", cell) for cell in cells), css=css)

    rows = [
        row(
            t("reranking.candidates"),
            [", ".join(str(index + 1) for index in each.candidates) for each in answers],
        ),
        *(row(_say(name), [_signed(_part(each, name)) for each in answers]) for name in differing),
        row(
            t("reranking.score"),
            [_signed(sum(_part(each, name) for name in differing)) for each in answers],
            "total",
        ),
        row(t("reranking.share"), [percent(each.probability) for each in answers], "total"),
    ]
    heading = tag(
        "tr", tag("th"), (tag("th", DecodeView(trace, each.candidates[0]).equation()) for each in answers)
    )
    return tag("table", tag("thead", heading), tag("tbody", rows), css="overview reranking")


def _part(answer: Ranked, name: str) -> float:
    return answer.reasons.get(name, 0.0)


def _signed(score: float) -> str:
    return f"{score:+.1f}".replace("-", "−") if round(score, 1) else "·"


def _say(feature: str) -> str:
    """A trace from a file may name a feature that this version doesn't have."""
    return t(f"reranking.feature_{feature}") if f"reranking.feature_{feature}" in catalogue() else feature
