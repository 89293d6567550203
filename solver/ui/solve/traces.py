"""The decode behind an entry of a key."""

from solver.arithmetic.printer import write_plain
from solver.explaining.answer_key import Entry
from solver.messages import SuanshuError
from solver.model.trace import Trace
from solver.ui.models import pipeline_for


def trace_behind(entry: Entry, model: str) -> Trace:
    """A saved key holds no traces. Decoding again will do, but only if it finds the saved equation."""
    if entry.trace:
        return entry.trace
    pipeline, problem = pipeline_for(model), entry.computed.problem
    if problem is not None:
        trace = pipeline.trace([pipeline.read(problem.text, problem.quantities)])[0]
        if write_plain(trace.expression()) == entry.alternatives[0].expression:
            return trace
    raise SuanshuError("solve.model_changed")
