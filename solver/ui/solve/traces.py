"""The decode behind an entry of a key."""

import streamlit as st

from solver.classroom.key import Entry
from solver.core.messages import SuanshuError, message
from solver.core.printer import write_plain
from solver.core.program import Program
from solver.models.trace import Trace
from solver.ui.markup import show_error
from solver.ui.models import pipeline_for
from solver.ui.page import STEPS_PAGE
from solver.ui.steps.state import Place, open_trace


def trace_behind(entry: Entry, model: str) -> Trace:
    """A saved key holds no traces. Decoding again will do, but only if it finds the saved equation."""
    if entry.trace:
        return entry.trace
    pipeline, problem = pipeline_for(model), entry.computed.problem
    if problem is not None:
        trace = pipeline.trace([pipeline.read(problem.text, problem.quantities)])[0]
        plain, saved = trace.formulation().plain, entry.computed.program
        if plain and [write_plain(plain)] == [each.expression for each in entry.alternatives[:1]]:
            return trace
        if not plain and trace.program() == (saved or Program(outputs=())):
            return trace
    raise SuanshuError("solve.model_changed")


def open_entry(entry: Entry, model: str) -> Place:
    place = open_trace(trace_behind(entry, model))
    place.note = message("steps.before_correction") if entry.correction else None
    return place


def go_to_steps(entry: Entry, model: str) -> None:
    try:
        place = open_entry(entry, model)
    except SuanshuError as error:
        show_error(error)
    else:
        st.switch_page(STEPS_PAGE, query_params=place.parameters())
