"""Correcting one question: its answer, its numbers, or its text and where it ends."""

from collections.abc import Callable
from typing import get_args

import pandas as pd
import streamlit as st

from solver.classroom import editing
from solver.classroom.key import AnswerKey
from solver.classroom.retyped import QuantityRow, as_rows, from_rows
from solver.core.messages import SuanshuError
from solver.core.program import Finish
from solver.core.solution import Working
from solver.ui.language import t
from solver.ui.markup import percent, plain, show, show_error
from solver.ui.models import pipeline_for
from solver.ui.solve.state import change_key

_FINISHES: tuple[Finish, ...] = get_args(Finish)
_LONGEST_LABEL = 200


def show_editor(key: AnswerKey, index: int) -> None:
    # Widgets start afresh when the question under them changes, and keep what was typed until then.
    scope = f"{index}_{hash(key.entries[index].solution.model_dump_json())}"
    answer, numbers, text, labels = st.tabs(
        [t(f"solve.tab_{name}") for name in ("answer", "numbers", "text", "labels")]
    )
    with answer:
        _answer(key, index, scope)
    with numbers:
        _numbers(key, index, scope)
    with text:
        _text(key, index, scope)
    with labels:
        _labels(key, index, scope)


def _apply(change: Callable[[AnswerKey], AnswerKey]) -> None:
    try:
        change_key(change)
    except SuanshuError as error:
        show_error(error)
    else:
        st.rerun()


def _answer(key: AnswerKey, index: int, scope: str) -> None:
    entry = key.entries[index]
    with st.form(f"answer_{scope}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            t("solve.expression"),
            entry.typed or entry.solution.expression or "",
            key=f"expression_{scope}",
            placeholder="50-3×12",
        )
        names = {finish: t(f"solve.finish_{finish}") for finish in _FINISHES}
        finish = st.selectbox(
            t("solve.finish"),
            names,
            _FINISHES.index(entry.finish),
            format_func=names.__getitem__,
            key=f"finish_{scope}",
            width=220,
        )
        chosen = typed if st.form_submit_button(t("solve.use_expression"), type="primary") else None
    if entry.alternatives:
        show(t("solve.candidates"), css="quiet")
    with st.container(horizontal=True):
        for rank, alternative in enumerate(entry.alternatives):
            label = f"{alternative.school}＝{alternative.value}　({percent(alternative.probability)})"
            if st.button(plain(label), key=f"pick_{index}_{rank}"):
                chosen = alternative.expression
    if chosen is not None:
        _apply(lambda key: editing.correct(key, index, chosen, finish))


def _numbers(key: AnswerKey, index: int, scope: str) -> None:
    problem = key.entries[index].computed.problem
    if problem is None:
        show(t("solve.no_numbers_to_edit"), css="quiet")
        return
    show(t("solve.numbers_key"), css="quiet")
    types = {"written": "string", "value": "string", "unit": "string", "used": "boolean", "start": "Int64"}
    with st.form(f"numbers_{scope}", border=False):
        table = st.data_editor(
            pd.DataFrame(as_rows(problem), columns=list(types)).astype(types),
            key=f"quantities_{scope}",
            num_rows="dynamic",
            hide_index=True,
            column_config={
                **{
                    name: st.column_config.TextColumn(t(f"solve.column_{name}"))
                    for name in ("written", "value", "unit")
                },
                "used": st.column_config.CheckboxColumn(t("solve.column_used"), default=True),
                "start": None,
            },
        )
        if st.form_submit_button(t("solve.use_numbers"), type="primary"):
            filled = table.fillna({"written": "", "value": "", "unit": "", "used": True, "start": -1})
            rows = [
                QuantityRow(row.written, row.value.strip(), row.unit.strip(), bool(row.used), int(row.start))
                for row in filled.itertuples()
            ]
            _apply(lambda key: editing.reread(pipeline_for(), key, index, from_rows(problem, rows)))


def _text(key: AnswerKey, index: int, scope: str) -> None:
    body = key.entries[index].computed.question.body
    text = st.text_area(t("solve.question_text"), body, key=f"body_{scope}", persist_state="session")
    with st.container(horizontal=True):
        rewrites = st.button(t("solve.use_text"), key="rewrite", type="primary")
        joins = st.button(t("solve.join"), key="join", disabled=index + 1 == len(key.entries))
        removes = st.button(t("solve.remove"), key="remove")
    if rewrites:
        _apply(lambda key: editing.rewrite(pipeline_for(), key, index, text))
    elif joins:
        _apply(lambda key: editing.join_with_next(pipeline_for(), key, index, text))
    elif removes:
        _apply(lambda key: editing.remove(key, index))


def _labels(key: AnswerKey, index: int, scope: str) -> None:
    entry = key.entries[index]
    lines = entry.solution.workings.get(key.layout, Working()).steps
    if not lines:
        show(t("solve.no_steps_to_label"), css="quiet")
        return
    show(t("solve.labels_key"), css="quiet")
    written = {label.line: label.question for label in entry.labels or ()}
    with st.form(f"labels_{scope}", border=False):
        questions = [
            st.text_input(
                plain(line),
                written.get(place, ""),
                max_chars=_LONGEST_LABEL,
                key=f"label_{place}_{scope}",
            )
            for place, line in enumerate(lines)
        ]
        with st.container(horizontal=True):
            saves = st.form_submit_button(t("solve.use_labels"), key="use_labels", type="primary")
            clears = st.form_submit_button(t("solve.remove_labels"), key="remove_labels")
    if saves or clears:
        _apply(lambda key: editing.relabel(key, index, questions if saves else ()))
