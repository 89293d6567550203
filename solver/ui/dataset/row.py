"""One row: its gold tree, its nearest training problems, and the way to Step by step."""

import streamlit as st

from solver.core.canonical import bind
from solver.core.expression import Expression, Number
from solver.core.messages import SuanshuError
from solver.core.printer import write_school
from solver.core.problem import Problem
from solver.language.reader import read_problem
from solver.research.browsing.index import Index
from solver.research.data.catalogue import DATASETS, SAMPLE
from solver.research.data.datasets import is_installed
from solver.research.data.figures import stated_numbers
from solver.research.data.rows import Row
from solver.research.data.templates import tie
from solver.ui.chips import text_with_chips
from solver.ui.dataset.indexes import open_index, progress
from solver.ui.language import chosen_language, t
from solver.ui.markup import Html, show, tag
from solver.ui.page import STEPS_PAGE
from solver.ui.sources import source_named, source_title
from solver.ui.tree import draw_expression

_NEIGHBOURS = 4


def show_row(index: Index, position: int, finding: str) -> None:
    row, fields = index.row(position), index.table().slice(position, 1).to_pylist()[0]
    try:
        problem = read_problem(row.text)
    except SuanshuError:
        problem = Problem(text=row.text, quantities=())
    facts = [t(f"dataset.split_{fields['split']}")] * index.source.is_divided
    facts += [t("dataset.grade", grade=row.grade)] * (row.grade is not None)
    equation = None if row.equation is None else _over_quantities(row.equation, problem)
    show(
        tag("div", tag("b", row.id), (tag("span", fact, css="quiet") for fact in facts), css="facts"),
        tag("p", text_with_chips(problem, is_edited=False), css="question"),
        tag("div", _gold(row, equation, fields["template"]), css="gold"),
        [tag("p", finding, css="doubts")] if finding else [],
    )
    if equation is not None:
        with st.container(horizontal_alignment="center"):
            st.graphviz_chart(draw_expression(equation, problem), width="content")
    st.page_link(
        STEPS_PAGE,
        label=t("dataset.open_steps"),
        icon=":material/account_tree:",
        query_params={"text": row.text} | chosen_language(),
    )
    _nearest(index, position, row.text)


def _over_quantities(equation: Expression, problem: Problem) -> Expression:
    """A data set's equation has the numbers as stated, and an answer key's has them converted."""
    stated = [Number(each.value, each.written, place) for place, each in enumerate(problem.quantities)]
    numbers = [*stated, *problem.numbers()]
    return bind(equation, [n for n in numbers if problem.quantities[n.quantity or 0].kind != "incidental"])


def _gold(row: Row, equation: Expression | None, template: str | None) -> list[Html]:
    lines = {
        t("dataset.column_expression"): row.written_program or t("dataset.not_given")
        if equation is None
        else write_school(equation),
        t("dataset.column_answer"): row.written_answer or t("dataset.not_given"),
        t("dataset.by_template"): template,
    }
    return [
        cell
        for name, value in lines.items()
        if value
        for cell in (tag("span", name, css="quiet"), tag("span", value, css="equation"))
    ]


def _nearest(own: Index, position: int, text: str) -> None:
    here = own.source.name
    names = [here, *(name for name in (SAMPLE, *DATASETS) if name != here and is_installed(name))]
    heading, choosing = st.columns([3, 2], vertical_alignment="center")
    name = choosing.selectbox(
        t("dataset.nearest_in"),
        names,
        format_func={name: source_title(name) for name in names}.__getitem__,
        key=f"dataset_nearest_{here}",
        label_visibility="collapsed",
        disabled=len(names) == 1,
    )
    index = own if name == here else open_index(source_named(name))
    has_training = index.where("split", "train").any()
    heading.html(tag("div", t("dataset.nearest" if has_training else "dataset.nearest_any"), css="caption"))
    with progress(t("dataset.cutting")) as on_progress:
        neighbours = index.nearest(text, _NEIGHBOURS, position if index is own else None, on_progress)
    cards = [neighbour_html(index.row(place), similarity) for place, similarity in neighbours]
    show(cards or tag("span", t("dataset.no_neighbours"), css="quiet"))


def neighbour_html(row: Row, similarity: float, dataset: str = "") -> Html:
    gold = [write_school(tie(row.equation, stated_numbers(row.text)))] if row.equation else []
    gold += [t("dataset.answer", answer=row.written_answer)] if row.answers else []
    facts = [f"{dataset} {row.id}".strip(), t("dataset.similarity", similarity=f"{similarity:.2f}"), *gold]
    return tag(
        "div",
        tag("div", row.text),
        tag("small", (tag("span", fact) for fact in facts), css="facts quiet"),
        css="neighbour",
    )
