"""The grid that she types in, and the heat map."""

import streamlit as st

from solver.classroom.marking.columns import columns_of
from solver.classroom.marking.report import SIGNS, Cell, Report, write_points, write_rate
from solver.language.answers import LONGEST_ANSWER
from solver.ui.language import current_language, t
from solver.ui.mark.state import change_class
from solver.ui.markup import Html, browser_script, show, tag


def show_grid(report: Report, class_id: str) -> None:
    name = f"grid_{class_id}"

    def heard() -> None:
        edits = st.session_state[name].get("edits") or {}
        cells = {
            pupil: {
                uid: text[: LONGEST_ANSWER + 1].encode(errors="replace").decode()
                for uid, text in texts.items()
            }
            for pupil, texts in edits.get("cells", {}).items()
        }
        if change_class(class_id, lambda answers, key: answers.typed(cells, columns_of(key))):
            st.session_state[f"saved_{name}"] = edits.get("ticket")

    rows = [
        {
            "id": pupil.id,
            "texts": {"": pupil.name} | pupil.answers,
            "marks": {c.column.uid: c.mark for c in result.cells},
        }
        for pupil, result in zip(report.answers.pupils, report.pupils, strict=True)
    ]
    columns = [
        {"uid": "", "name": t("marking.name"), "hint": ""},
        *(
            {"uid": each.uid, "name": each.name, "hint": f"{each.question} → {each.answer}"}
            for each in report.paper_columns
        ),
    ]
    data = {
        "columns": columns,
        "rows": rows,
        "saved": st.session_state.get(f"saved_{name}"),
        "hint": t("marking.grid_hint"),
    }
    browser_script("grid")(key=name, data=data, on_edits_change=heard)


def show_heat_map(report: Report) -> None:
    corner = (tag("th", t("marking.name"), scope="col"), tag("th", t("marking.score"), scope="col"))
    names = (
        tag("th", (tag("div", part) for part in each.name.split(".", 1)), scope="col", title=each.question)
        for each in report.columns
    )
    rates = (
        tag(
            "td",
            write_rate(item.error_rate).rstrip("%"),
            style=f"--weight: {float(item.error_rate or 0):.2f}",
        )
        for item in report.items
    )
    head = [
        tag("tr", corner, names),
        tag("tr", tag("th", f"{t('marking.error_rate')} %"), tag("td"), rates, css="rates"),
    ]
    rows = (
        tag(
            "tr",
            tag("th", pupil.name, scope="row"),
            tag("td", "–" if pupil.is_absent else write_points(pupil.score), css="score"),
            map(_cell, pupil.cells),
        )
        for pupil in report.pupils
    )
    show(
        (tag("span", f"{sign} {t(f'marking.{mark}')}", css=f"mark {mark}") for mark, sign in SIGNS.items()),
        css="facts",
    )
    show(tag("table", tag("thead", head), tag("tbody", rows), css="heat-map"), css="framed")


def _cell(cell: Cell) -> Html:
    hint = f"{cell.column.name}: {cell.given[:200]}\n{cell.note(current_language())}".strip()
    return tag("td", SIGNS[cell.mark], css=f"mark {cell.mark}" + " ruled" * cell.is_ruled, title=hint)
