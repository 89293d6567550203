"""Above the steps: Solve's answer, status and reason, and how the steps on show stand to them."""

from collections.abc import Iterator

import streamlit as st

from solver.classroom.key import Entry
from solver.core.numbers import write_exact
from solver.core.paper import Item
from solver.core.problem import Problem
from solver.core.solution import Solution
from solver.language.script import has_chinese
from solver.models.trace import Trace
from solver.solving.story.text import Story
from solver.ui.class_view import offer_solution
from solver.ui.decode_view import DecodeView
from solver.ui.language import t
from solver.ui.markup import Html, percent, plain, plain_message, show, tag
from solver.ui.solve.worked import answer_html
from solver.ui.steps.address import Address
from solver.ui.steps.reranking import say_why_overruled
from solver.ui.steps.state import Place, go_to


def show_headline(place: Place) -> None:
    with st.container(horizontal=True, vertical_alignment="top", key="verdict"):
        if place.solution:
            show(_setting(place.item), answer_html(Entry(computed=place.solution)), css="verdict")
        else:
            show(t("steps.no_status"), css="quiet")
        if place.solution and place.solution.answers:
            with st.container(width="content"):
                offer_solution(place.solution, place.layout)
    # One container, so that the player keeps its place on the page whatever is said here.
    with st.container(gap="small"):
        if place.note:
            st.info(plain_message(place.note), icon=":material/info:")
        if place.trace:
            _of_the_decode(place, place.trace)
        elif place.solution:
            _of_the_rules(place, place.solution)


def _setting(item: Item) -> list[Html]:
    """What the item has from its paper, and its text doesn't show."""
    facts = [*dict.fromkeys(filter(None, [item.section, *item.instructions]))]
    facts += [t("dataset.grade", grade=item.grade)] * (item.grade is not None)
    facts += [choice.written for choice in item.choices]
    return [tag("div", (tag("span", fact) for fact in facts), css="facts quiet")] if facts else []


def _of_the_decode(place: Place, trace: Trace) -> None:
    view = DecodeView(trace, place.candidate, place.answer_of(place.candidate))
    facts = t(
        "steps.headline",
        rank=place.candidate + 1,
        total=len(trace.candidates),
        odds=percent(view.probability),
        model=trace.model,
    )
    notes = [facts, *[t("steps.second_pass")] * trace.is_second_pass, *conversion_notes(trace.problem)]
    is_aside = place.solution is not None and not place.shows_answer
    with st.container(horizontal=True, vertical_alignment="center"):
        show(
            [tag("b", t(f"steps.aside_{_why_aside(place, trace)}"))] if is_aside else [],
            view.equation(),
            tag("span", " · ".join(notes), css="quiet"),
            css="headline" + " aside" * is_aside,
        )
        if is_aside:
            own = place.address.changed(forced=(), reranking=True, by_model=False)
            st.button(
                t("steps.to_answer"), "unforce", on_click=_leave, args=(place, own), icon=":material/undo:"
            )
    if trace.chosen and place.candidate == trace.chosen:
        st.info(plain(say_why_overruled(trace)), icon=":material/swap_vert:")


def _leave(place: Place, address: Address) -> None:
    if not place.gave_answer:
        st.session_state["place"] = None
    go_to(address, place, place.step)


def _why_aside(place: Place, trace: Trace) -> str:
    if trace.forced:
        return "forced"
    if place.gave_answer:
        return "candidate"
    return "unused" if place.address.reranking else "unranked"


def conversion_notes(problem: Problem) -> Iterator[str]:
    """`8时30分＝510分钟`, for each number that the pool holds in another unit than the text's."""
    story = Story(problem)
    for index, quantity in enumerate(problem.quantities):
        if quantity.kind == "compound" or quantity.working_value != quantity.value:
            stated = story.quote_quantity(index)
            if quantity.kind == "compound":
                stated = problem.text[quantity.start : quantity.end]
            yield f"{stated}＝{write_exact(quantity.working_value)}{quantity.working_unit}"


def _of_the_rules(place: Place, solution: Solution) -> None:
    if place.readings:
        show(t("steps.by_rule_and_model"), css="headline")
    elif not solution.answers:
        show(t("steps.not_decoded"), css="headline")
    elif solution.source == "rule":
        with st.container(horizontal=True, vertical_alignment="center"):
            show(t("steps.by_rule"), css="headline")
            if has_chinese(solution.question.body) and any(map(str.isdigit, solution.question.body)):
                own = Address.of_item(place.item, place.address.model).changed(by_model=True)
                st.button(t("steps.ask_model"), "ask_model", on_click=go_to, args=(own, place))
    for number, (part, _) in enumerate(place.readings):
        with st.container(horizontal=True, vertical_alignment="center"):
            own = Address.of_item(part.question, place.address.model).changed(by_model=True)
            st.button(t("steps.open"), f"reading_{number}", on_click=go_to, args=(own, place), width=96)
            show(part.question.body, "　", tag("b", part.written_answer))
