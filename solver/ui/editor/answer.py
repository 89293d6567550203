"""The editor's tabs for the answer and for the steps' questions."""

from functools import partial
from typing import get_args

import streamlit as st

from solver.classroom import editing
from solver.classroom.editing.fields import Fields, fields_of, pick, quick_answers, revise
from solver.classroom.key import AnswerKey
from solver.core.messages import message
from solver.core.program import Finish
from solver.core.solution import Working
from solver.language.answers import compare
from solver.ui.editor.target import Apply, Target, item_name
from solver.ui.language import current_language, t
from solver.ui.markup import percent, plain, show, tag

_FINISHES: tuple[Finish, ...] = get_args(Finish)
_LONGEST_LABEL = 200


def show_quick_answers(key: AnswerKey, uid: str, apply: Apply) -> bool:
    """A button for each possible answer, where there are only a few. Returns whether there are any."""
    entry = key.entries[key.index_of(uid)]
    answers, solution = quick_answers(entry, key.layout), entry.solution

    def choose(answer: str) -> None:
        action = message("editor.did_answer", item=item_name(key, uid))
        apply(lambda key: pick(key, key.index_of(uid), answer), action)

    for place, answer in enumerate(answers):
        st.button(
            plain(answer),
            key=f"quick_{uid}_{place}",
            type="primary" if compare(solution.answers, answer, solution.question) else "secondary",
            on_click=choose,
            args=(answer,),
            size="small",
        )
    return bool(answers)


def show_answer(target: Target) -> None:
    entry, saved = target.entry, fields_of(target.entry, target.key.layout)

    def field(name: str) -> tuple[str, str]:
        return t(f"editor.{name}"), target.start(name, getattr(saved, name))

    def save(as_written: bool = False) -> None:
        fields = Fields(*(st.session_state[target.widget(name)] for name in Fields._fields))
        finish = st.session_state.get(target.widget("finish"), entry.finish)

        def change(key: AnswerKey, index: int) -> AnswerKey:
            revised = revise(key, index, fields, finish)
            return editing.accept(revised, index) if as_written else revised

        target.send("answer", "answer", change)

    disagreements = entry.correction.doubts if entry.correction and entry.needs_review else ()
    with st.form(target.widget("answer_form"), border=False):
        with st.container(horizontal=True):
            st.text_input(*field("answer"), key=target.widget("answer"), autocomplete="off", width=260)
            st.text_input(*field("sentence"), key=target.widget("sentence"), autocomplete="off")
        st.text_area(
            *field("working"),
            key=target.widget("working"),
            placeholder=t("editor.working_hint"),
            height="content",
        )
        target.show_fault("answer")
        if disagreements:
            show(
                tag(
                    "ul", (tag("li", each.render(current_language())) for each in disagreements), css="doubts"
                )
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.form_submit_button(t("editor.save"), key=target.widget("save"), type="primary", on_click=save)
            if disagreements:
                st.form_submit_button(
                    t("editor.keep_mine"), key=target.widget("keep_mine"), on_click=save, args=(True,)
                )
            if entry.solution.problem or entry.finish != "auto":
                names = {finish: t(f"editor.finish_{finish}") for finish in _FINISHES}
                st.selectbox(
                    t("editor.finish"),
                    names,
                    _FINISHES.index(entry.finish),
                    format_func=names.__getitem__,
                    key=target.widget("finish"),
                    width=230,
                )
    _candidates(target)


def _candidates(target: Target) -> None:
    if not target.entry.alternatives:
        return
    show(t("editor.candidates"), css="quiet")
    with st.container(horizontal=True):
        for rank, each in enumerate(target.entry.alternatives):
            st.button(
                plain(f"{each.school}＝{each.value}　({percent(each.probability)})"),
                key=target.widget(f"pick_{rank}"),
                on_click=target.send,
                args=("answer", "answer", partial(editing.correct, typed=each.expression)),
                size="small",
            )


def show_step_questions(target: Target) -> None:
    lines = target.entry.solution.workings.get(target.key.layout, Working()).steps
    if not lines:
        show(t("editor.no_steps_to_label"), css="quiet")
        return
    show(t("editor.labels_key"), css="quiet")
    written = {label.line: label.question for label in target.entry.labels or ()}
    # These start afresh when the questions arrive or are removed.
    names = [f"step_{place}_{len(written)}" for place in range(len(lines))]

    def save(names: list[str]) -> None:
        questions = [st.session_state[target.widget(name)] for name in names]
        target.send("labels", "labels", partial(editing.relabel, questions=questions))

    with st.form(target.widget("labels_form"), border=False):
        for place, (name, line) in enumerate(zip(names, lines, strict=True)):
            start = target.start(name, written.get(place, ""))
            st.text_input(plain(line), start, max_chars=_LONGEST_LABEL, key=target.widget(name))
        target.show_fault("labels")
        with st.container(horizontal=True):
            for button, fields in (("use_labels", names), ("remove_labels", [])):
                st.form_submit_button(
                    t(f"editor.{button}"),
                    key=target.widget(button),
                    type="primary" if fields else "secondary",
                    on_click=save,
                    args=(fields,),
                )
