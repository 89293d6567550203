"""One answer, with the pupils who gave it and the buttons that overrule its mark."""

from collections.abc import Sequence

import streamlit as st

from solver.classroom.marking.classes import Ruling
from solver.classroom.marking.columns import Column
from solver.classroom.marking.report import SIGNS, Cell, write_points
from solver.ui.language import current_language, t
from solver.ui.mark.state import change_class
from solver.ui.markup import Html, tag

_MOST_NAMES = 12


def question_html(column: Column) -> Html:
    answer = tag("span", t("marking.right_answer", answer=column.answer), css="key-answer")
    return tag("p", tag("b", column.name, css="label"), column.question, " ", answer, css="question")


def names_of(cells: Sequence[Cell]) -> str:
    return "、".join(cell.pupil for cell in cells[:_MOST_NAMES]) + "…" * (len(cells) > _MOST_NAMES)


def show_answer(cells: Sequence[Cell], class_id: str, *, with_names: bool = True) -> None:
    """The cells have one item, text and mark. A ruling is for them all."""
    cell, pupils = cells[0], {each.pupil_id for each in cells}
    name = f"{cell.pupil_id}_{cell.column.uid}"

    def rule(ruling: Ruling | None) -> None:
        change_class(class_id, lambda answers, _: answers.ruled(pupils, cell.column.uid, cell.given, ruling))

    words = [
        tag("span", SIGNS[cell.mark], css=f"mark {cell.mark}", title=t(f"marking.{cell.mark}")),
        tag("b", cell.given or t("marking.blank"), css="given"),
        tag("span", t("marking.ruled") if cell.is_ruled else cell.note(current_language())),
        *[tag("small", f"×{len(cells)} {names_of(cells)}", css="quiet")] * with_names,
    ]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"answer_{name}"):
        st.html(tag("div", words, css="given-line"))
        if cell.mark != "right":
            st.button(
                t("marking.right"),
                f"right_{name}",
                icon=":material/check:",
                size="small",
                on_click=rule,
                args=(Ruling(mark="right"),),
            )
        if cell.mark in ("right", "check"):
            st.button(
                t("marking.wrong"),
                f"wrong_{name}",
                icon=":material/close:",
                size="small",
                on_click=rule,
                args=(Ruling(mark="wrong"),),
            )
        part = (
            f"{t('marking.part_marks')} {write_points(cell.points)}"
            if cell.mark == "wrong" and cell.points
            else ""
        )
        with st.popover(part or t("marking.part_marks"), type="tertiary", key=f"part_{name}"):
            field = f"points_{name}_{cell.points}_{cell.column.points}"
            st.number_input(
                t("marking.total", points=write_points(cell.column.points)),
                0.0,
                float(cell.column.points),
                float(cell.points),
                0.5,
                "%g",
                key=field,
                on_change=lambda: rule(
                    Ruling(mark="right")
                    if st.session_state[field] >= float(cell.column.points)
                    else Ruling(mark="wrong", points=st.session_state[field])
                ),
            )
        if cell.is_ruled:
            st.button(
                t("marking.take_back"),
                f"back_{name}",
                icon=":material/undo:",
                type="tertiary",
                size="small",
                on_click=rule,
                args=(None,),
            )
