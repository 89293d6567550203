"""Force another choice at the current step, and see the model decode on from there."""

import streamlit as st

from solver.core.messages import SuanshuError
from solver.core.printer import SCHOOL_SIGNS
from solver.models.trace import Choice
from solver.ui.clicks import pressed
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import percent, show, show_error, tag
from solver.ui.steps.state import Place, go_to, place_at

_FREE = -1


def show_what_if(place: Place, view: DecodeView) -> None:
    show(t("steps.what_if_key", step=place.step + 1), css="quiet")
    choice = _ask_for_choice(place, view)
    if choice == Choice(operator=view.steps[place.step].operator):
        return
    prefix = tuple(step.choice for step in view.steps[: place.step])
    address = place.address.changed(forced=(*prefix, choice))
    try:
        other = place.kept(address, lambda: place_at(address))
    except SuanshuError as error:
        show_error(error)
        return
    assert other.trace
    original, forced = st.columns(2, border=True)
    with original:
        _summary(t("steps.original"), view, place.step)
    with forced:
        _summary(
            t("steps.tab_what_if"),
            DecodeView(other.trace, None, other.answer_of(other.candidate)),
            place.step,
        )
        if pressed(t("steps.open_what_if"), key="open_what_if", icon=":material/account_tree:"):
            go_to(address, place, place.step)
            st.session_state["wants_step_in_view"] = True
            st.rerun()


def _ask_for_choice(place: Place, view: DecodeView) -> Choice:
    # A choice made for one step of one decode means nothing at another.
    scope = hash((place.address, place.candidate, place.step))
    operator = st.segmented_control(
        t("steps.operator"),
        view.trace.operators,
        default=view.steps[place.step].operator,
        format_func=SCHOOL_SIGNS.__getitem__,
        required=True,
        key=f"what_if_operator_{scope}",
    )
    names = {_FREE: t("steps.model_chooses")} | dict(
        enumerate(map(str, view.chips[: view.pool_size(place.step)]))
    )
    front, back = (
        column.selectbox(
            t(f"steps.{side}"),
            names,
            format_func=names.__getitem__,
            key=f"what_if_{side}_{scope}",
            disabled=side == "back" and operator == "=",
        )
        for column, side in zip(st.columns(2), ("front", "back"), strict=True)
    )
    return Choice(
        operator=operator,
        front=None if front == _FREE else front,
        back=None if back == _FREE or operator == "=" else back,
    )


def _summary(title: str, view: DecodeView, forced_step: int) -> None:
    steps = [
        tag("li", view.step_equation(time), " ◀" * (time == forced_step)) for time in range(len(view.steps))
    ]
    show(
        tag("div", f"{title}　{percent(view.probability)}", css="caption"),
        view.equation(),
        tag("ol", steps),
        css="summary",
    )
    st.graphviz_chart(view.tree(), alt=title)
