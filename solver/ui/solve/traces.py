"""The way from an entry of a key to Step by step."""

from contextlib import suppress

import streamlit as st

from solver.classroom.key import Entry
from solver.core.messages import SuanshuError, message
from solver.core.solution import Layout, Solution
from solver.language.reader import read_problem
from solver.ui.page import STEPS_PAGE
from solver.ui.steps.address import Address
from solver.ui.steps.state import Place, place_at, put_on_show


def open_entry(entry: Entry, model: str, layout: Layout | None = None) -> Place:
    """A saved key holds no traces. Solving again will do, but only if it comes to the saved solution."""
    saved, problem = entry.computed, entry.computed.problem
    is_changed = entry.edited and problem and problem.quantities != read_problem(problem.text).quantities
    address = Address.of_item(saved.question, model, problem.quantities if problem and is_changed else None)
    place = Place(address, saved, entry.trace, own_layout=layout)
    place.note = message("steps.before_correction") if entry.correction else None
    if not entry.trace:
        again = None
        with suppress(SuanshuError):
            again = place_at(address)
        if again and again.solution and _agree(again.solution, saved):
            place.trace, place.readings = again.trace, again.readings
        elif saved.source == "model":
            is_variant = entry.generated == "variant"
            place.note = message("steps.from_original" if is_variant else "steps.model_changed")
    place.go(None, 0)
    return put_on_show(place)


def _agree(first: Solution, second: Solution) -> bool:
    return (first.answers, first.program) == (second.answers, second.program)


def go_to_steps(entry: Entry, model: str) -> None:
    st.switch_page(STEPS_PAGE, query_params=open_entry(entry, model).parameters())
