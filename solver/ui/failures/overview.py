"""The headline figures, the classes and the slices."""

from collections.abc import Sequence
from math import ceil

import streamlit as st

from solver.research.evaluation.metrics import interval, write_share
from solver.research.evaluation.report import Report
from solver.research.failures.analysis import Analysis, Measure
from solver.research.failures.classes import RIGHT_CLASSES, WRONG_CLASSES
from solver.research.failures.slices import slice_by
from solver.research.failures.study import Study
from solver.ui.failures import address
from solver.ui.failures.bars import show_bars, show_title
from solver.ui.failures.svg import Bar
from solver.ui.failures.words import name_facet, write_count, write_interval
from solver.ui.language import t
from solver.ui.markup import Html, show, tag

_FIGURES = ("solve", "value", "strict", "operator", "number_selection", "right_when_confident")
_SLICES = ("operators", "length", "grade", "template", "constant", "status")
_SLICES_ACROSS = 3


def show_figures(report: Report) -> None:
    counts = report.counts()
    tiles = [
        figure(t(f"failures.figure_{name}"), *counts[name], meaning=t(f"failures.meaning_{name}"))
        for name in _FIGURES
        if name in counts
    ]
    show(tag("div", tiles, css="figures"), tag("small", t("failures.figures_key"), css="quiet"))


def figure(title: str, count: int, total: int, meaning: str = "") -> Html:
    spread = f"{write_interval(count, total)} · " if total else ""
    return tag(
        "div",
        tag("span", title),
        tag("strong", write_share(count, total)),
        tag("small", spread + write_count(count, total), css="quiet"),
        css="figure",
        title=meaning,
    )


def show_classes(analysis: Analysis) -> None:
    wrong, right = analysis.class_counts(WRONG_CLASSES), analysis.class_counts(RIGHT_CLASSES)
    misses, hits = st.columns([2, 1], gap="large")
    with misses:
        longest = max(wrong.values(), default=1)
        bars = [Bar(name, count / longest, f"{count:,}", colour="red") for name, count in wrong.items()]
        show_title(t("failures.wrong_answers", count=f"{sum(wrong.values()):,}"), "class", bars)
        half = ceil(len(bars) / 2)
        for column, part in zip(st.columns(2), (bars[:half], bars[half:]), strict=True):
            with column:
                show_bars("class", part)
    with hits:
        longest = max(right.values(), default=1)
        bars = [
            Bar(name, count / longest, f"{count:,}", colour="amber" if name == "lucky" else "accent")
            for name, count in right.items()
        ]
        show_title(t("failures.right_answers", count=f"{sum(right.values()):,}"), "class", bars)
        show_bars("class", bars)
    if in_beam := sum(not f.result.answer_is_right and f.gold_rank is not None for *_, f in analysis.cases):
        st.button(
            t("failures.in_beam", count=f"{in_beam:,}", total=f"{sum(wrong.values()):,}"),
            key="in_beam",
            type="tertiary",
            icon=":material/filter_alt:",
            on_click=address.toggle,
            args=("beam", "any"),
        )


def choose_measure(measures: Sequence[Measure]) -> None:
    address.choose(
        st.radio,
        "measure",
        t("failures.measure"),
        measures,
        lambda measure: t(f"failures.figure_{measure}"),
        horizontal=True,
        label_visibility="collapsed",
    )


def show_slices(study: Study) -> None:
    choose_measure(study.analysis.measures)
    with st.spinner(t("failures.counting_templates"), show_time=True):
        charts = {
            name: slice_by(study.analysis.cases, study.facet(name), study.measure)
            for name in (*study.own_facets(), *_SLICES)
        }
    names = [name for name in charts if charts[name]]
    for start in range(0, len(names), _SLICES_ACROSS):
        for column, name in zip(st.columns(_SLICES_ACROSS, gap="medium"), names[start:], strict=False):
            bars = [
                Bar(
                    group,
                    right / total,
                    write_share(right, total),
                    f"{right:,}/{total:,} · {write_interval(right, total)}",
                    interval(right, total),
                )
                for group, right, total in charts[name]
            ]
            with column:
                show_title(name_facet(name), name, bars)
                show_bars(name, bars)
    show(tag("small", t("failures.slices_key"), css="quiet"))
